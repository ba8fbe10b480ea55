#!/usr/bin/env bash
# OpenMP's barrier and the time between two cores against plain loops, in alternating runs; and what the two suites add to a run.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

# in_turns SUITE KEY LOOP OPTION...: the suite's figure against the loop, which gets the same threads.
in_turns() {
    local suite=$1 key=$2 loop=$3 round file threads
    for ((round = 0; round < 3 * ROUNDS; round++)); do
        file=$WORK/$suite$round/machine.json
        rafter run --suite "$suite" --profile quick "${@:4}" --out "${file%/*}" >/dev/null 2>&1
        threads=$(jq '.figures["openmp.barrier"].threads // 2' "$file")
        echo "$(jq --arg key "$key" '.figures[$key].value' "$file")" \
            "$(OMP_PLACES=cores OMP_PROC_BIND=spread OMP_NUM_THREADS=$threads "$BUILD/tests/bench-threads" "$loop")"
    done >"$WORK/$loop"
    report "$key, in ns" "$(awk '{ print $1 * 1e9 }' "$WORK/$loop" | median)"
    report "the plain loop, in ns" "$(awk '{ print $2 * 1e9 }' "$WORK/$loop" | median)"
    report "distance from the whole loop" "$(distance "$WORK/$loop" 2)" "<=" 0.2
    report "distance from its median batch" "$(distance "$WORK/$loop" 3)" "<=" 0.2
}

# distance FILE COLUMN: of the median ratio between the first column and that one, from 1.
distance() {
    calculate "sqrt(($(awk -v column="$2" '{ print $1 / $column }' "$1" | median) - 1)^2)"
}

estimate_of() {
    rafter run --dry-run "$@" | sed -En 's/.*(estimated time:|nodes?, for) ([0-9.]+) s.*/\2/p' | awk '{ sum += $1 } END { print sum }'
}

echo "OpenMP and cores"
in_turns openmp openmp.barrier barrier
in_turns cores cpu.core_to_core.latency pingpong --threads 2
report "seconds for both suites" "$(seconds_of rafter run --suite cores,openmp --out "$WORK/both")"
report "estimated seconds for a default run" "$(estimate_of --suite roofs,memory,cores,openmp,mpi)" "<=" 90
export HWLOC_SYNTHETIC="pack:2 numa:4(memory=96GB) l3:3(size=32MiB) l2:8(size=1MiB) l1d:1(size=32KiB) core:1 pu:2"
report "estimated seconds for the cores suite on 192 cores" "$(estimate_of --suite cores)" "<=" 10
report "the same for all CPU suites" "$(estimate_of --suite roofs,memory,cores,openmp)" "<=" 180
