#!/usr/bin/env bash
# OpenMP's barrier and the time between two cores against plain loops, in alternating runs; and what the two suites add to a run.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

# in_turns SUITE KEY LOOP OPTION...: reports both medians, and leaves each round's ratio in $WORK/LOOP.
in_turns() {
    local suite=$1 key=$2 loop=$3 round ours plain
    for ((round = 0; round < 3 * ROUNDS; round++)); do
        rafter run --suite "$suite" --profile quick "${@:4}" --out "$WORK/$suite$round" >/dev/null 2>&1
        ours=$(rafter get "$WORK/$suite$round" "$key")
        plain=$(OMP_PLACES=cores OMP_PROC_BIND=spread OMP_NUM_THREADS=$(jq '.figures["openmp.barrier"].threads // 2' \
            "$WORK/$suite$round/machine.json") "$BUILD/tests/bench-threads" "$loop")
        calculate "$ours * 1e9" >>"$WORK/$loop.ours"
        calculate "$plain * 1e9" >>"$WORK/$loop.plain"
        calculate "$ours / $plain" >>"$WORK/$loop"
    done
    report "$key, in ns" "$(median <"$WORK/$loop.ours")"
    report "the plain loop, in ns" "$(median <"$WORK/$loop.plain")"
    report "distance of their median ratio from 1" "$(calculate "sqrt(($(median <"$WORK/$loop") - 1)^2)")" "<=" 0.2
}

estimate_of() {
    rafter run --dry-run "$@" | sed -n 's/.*estimated time: \([0-9]*\) s/\1/p' | awk '{ sum += $1 } END { print sum }'
}

echo "OpenMP and cores"
in_turns openmp openmp.barrier barrier
in_turns cores cpu.core_to_core.latency pingpong --threads 2
report "seconds for both suites" "$(seconds_of rafter run --suite cores,openmp --out "$WORK/both")"
report "estimated seconds for a default run" "$(estimate_of --suite roofs,memory,cores,openmp,mpi)" "<=" 90
export HWLOC_SYNTHETIC="pack:2 numa:4(memory=96GB) l3:3(size=32MiB) l2:8(size=1MiB) l1d:1(size=32KiB) core:1 pu:2"
report "estimated seconds for the cores suite on 192 cores" "$(estimate_of --suite cores)" "<=" 10
report "the same for all CPU suites" "$(estimate_of --suite roofs,memory,cores,openmp)" "<=" 180
