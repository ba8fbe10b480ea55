#!/usr/bin/env bash
# The memory suite against likwid-bench's best stream kernel and 2x19 copy, its own 2-stream copy, and a plain chase.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/bench/likwid.bash
source "$(dirname "$0")/likwid.bash"

likwid_add_many_streams
for round in $(seq "$ROUNDS"); do
    folder=$WORK/run$round
    seconds_of rafter run --suite memory --profile quick --out "$folder" >>"$WORK/seconds"
    triad=$(figure "$folder" cpu.stream.triad value)
    workload=("$(jq -s 'first(.[] | select(.test == "stream" and .kernel == "triad")).size' "$folder/samples/memory.jsonl")"
        "$(figure "$folder" cpu.stream.triad threads)" "$triad" MByte)
    kernel=${kernel:-$(likwid_best 'stream|stream_mem' "${workload[@]}")}
    calculate "$triad / 1e9" >>"$WORK/triad"
    calculate "$triad / $(likwid_rate "$kernel" "${workload[@]}")" >>"$WORK/triad-ratio"
    calculate "$(figure "$folder" cpu.streams19.best value) / 1e9" >>"$WORK/streams"
    calculate "$(figure "$folder" cpu.streams19.best value) / $(figure "$folder" cpu.stream.copy value)" >>"$WORK/streams-ratio"

    plain=$(figure "$folder" cpu.streams19.copy value)
    workload=("$(jq -s 'first(.[] | select(.test == "lattice")).size' "$folder/samples/memory.jsonl")" "${workload[1]}" "$plain" MByte)
    many=${many:-$(likwid_best many "${workload[@]}")}
    calculate "$plain / $(likwid_rate "$many" "${workload[@]}")" >>"$WORK/plain-ratio"

    l2=$(jq '.hardware["cpu.l2.size"]' "$folder/machine.json")
    calculate "$(figure "$folder" cpu.l3.latency value) / $("$BUILD/tests/bench-chase" "$l2")" >>"$WORK/latency-ratio"
done

echo "Memory: medians of $ROUNDS quick runs"
report "STREAM triad, GB/s" "$(median <"$WORK/triad")"
report "triad over likwid-bench $kernel" "$(median <"$WORK/triad-ratio")" ">=" 1
report "best 2x19 copy, GB/s" "$(median <"$WORK/streams")"
report "best 2x19 copy over the best 2-stream copy" "$(median <"$WORK/streams-ratio")" ">=" 0.9
report "plain 2x19 copy over likwid-bench's, as $many" "$(median <"$WORK/plain-ratio")" ">=" 1
report "L3 latency: distance from a chase after sweeps" "$(calculate "sqrt(($(median <"$WORK/latency-ratio") - 1)^2)")" "<=" 0.25
report "seconds for a quick run, at most" "$(sort -g "$WORK/seconds" | tail -n 1)" "<=" 15
report "seconds for a default run" "$(seconds_of rafter run --suite memory --out "$WORK/default")" "<=" 45
