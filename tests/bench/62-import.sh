#!/bin/bash
# The time to import job logs of the largest size, each with every benchmark in it.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"
cd "$WORK"

# cpu_seconds_with LINE BYTES: the benchmarks' output, then that line again and again.
cpu_seconds_with() {
    local TIMEFORMAT='%U + %S'
    cat "$ROOT"/tests/fixtures/import/{stream,babelstream,clpeak,hpl,imb,nccl,osu-latency,osu-collectives}.txt >job.log
    awk -v line="$1" -v bytes="$2" 'BEGIN { for (; bytes > 0; bytes -= length(line) + 1) print line }' >>job.log
    for _ in $(seq "$ROUNDS"); do
        { time rafter import job.log --scope intra -o machine.json >output 2>&1; } 2>seconds
        calculate "$(<seconds)"
    done | median
}

echo "Import"
report "4 MB of a solver's lines (CPU s)" "$(cpu_seconds_with 'step 1234 residual 1.2e-05 time 0.123 s, going on' 4e6)" "<" 1
half=$(cpu_seconds_with x 2e6)
whole=$(cpu_seconds_with x 4e6)
report "two million lines of one letter (CPU s)" "$whole" "<" 3
report "that over one million lines" "$(calculate "$whole / $half")" "<" 2.4
