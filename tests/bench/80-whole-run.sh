#!/usr/bin/env bash
# The time and memory of a default run of every CPU and MPI suite, how closely --time and the estimates are kept, and the time to plan.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

echo "Whole runs"
report "seconds for a default run" "$(seconds_of env time -f %M -o "$WORK/kibibytes" rafter run --suite roofs,memory,cores,openmp,mpi --out "$WORK/default")" "<=" 90
report "its largest process, in GiB" "$(calculate "$(<"$WORK/kibibytes") / 2^20")" "<" 2
for budget in 15 30 60; do
    seconds=$(seconds_of rafter run --suite roofs,memory,cores,openmp,mpi --time "$budget" --out "$WORK/time$budget")
    report "distance from --time $budget" "$(calculate "sqrt(($seconds / $budget - 1)^2)")" "<=" 0.15
done

estimate_of() {
    rafter run --dry-run "$@" | sed -n 's/.*estimated time: \([0-9]*\) s/\1/p' | awk '{ sum += $1 } END { print sum }'
}

for profile in quick default; do
    seconds=$(seconds_of rafter run --suite roofs,memory --profile $profile --out "$WORK/cpu-$profile")
    report "distance from the estimate, $profile CPU suites" \
        "$(calculate "sqrt(($seconds / $(estimate_of --suite roofs,memory --profile $profile) - 1)^2)")" "<=" 0.15
done
export HWLOC_SYNTHETIC="pack:8 numa:4(memory=96GB) l3:8(size=32MiB) l2:8(size=1MiB) l1d:1(size=32KiB) core:1 pu:2"
report "seconds to plan for 4,096 threads" "$(seconds_of rafter run --dry-run --suite roofs,memory --placement spread)" "<" 2
