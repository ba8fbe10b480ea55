#!/usr/bin/env bats
# rafter compare.
load ../support/common

A=$FIXTURES/report/machine.json

# change FILTER: writes b.json, in which scale(KEY; FACTOR) multiplies a figure.
change() {
    jq "def scale(key; factor): .figures[key].value *= factor; $1" "$A" >b.json
}

difference() {
    rafter compare "$A" b.json --json | jq -r --arg key "$1" ".differences[] | select(.key == \$key) | $2"
}

@test "a ratio above 1 means that B is better, for latencies too" {
    change 'scale("cpu.dram.latency"; 0.5) | scale("cpu.dram.bandwidth"; 0.5)'
    [ "$(difference cpu.dram.latency '"\(.ratio) \(.outcome)"')" = "2 better" ]
    [ "$(difference cpu.dram.bandwidth '"\(.ratio) \(.outcome)"')" = "0.5 worse" ]
    rafter compare "$A" b.json | grep -E 'cpu.dram.latency +100 ns +50.0 ns +2.000 .* better'
}

@test "a difference counts only beyond the measured noise" {
    change 'scale("cpu.l1.bandwidth"; 0.9) | scale("cpu.fp64.fma"; 0.9) | scale("cpu.fp32.peak"; 0.9)'
    [ "$(difference cpu.l1.bandwidth .exceeds_noise)" = false ]
    [ "$(difference cpu.fp64.fma .exceeds_noise)" = true ]
    [ "$(difference cpu.fp32.peak .outcome)" = "noise unknown" ]
    near "$(difference cpu.fp64.fma .noise)" 0.03 0.001
}

@test "ranges decide where they are there, and a wide one excuses no large drop" {
    ranged() { jq "def scale(key; factor): .figures[key] |= (.value *= factor | .low = .value * $1 | .high = .value / $1); $2" "$A"; }
    ranged 0.96 'scale("cpu.dram.bandwidth"; 1)' >a.json
    ranged 0.96 'scale("cpu.dram.bandwidth"; 0.97)' >b.json
    [ "$(A=a.json difference cpu.dram.bandwidth .outcome)" = "within noise" ]
    run -3 rafter compare a.json b.json --fail-below 0.99
    [[ $output == *"too noisy to tell  FAILS"* ]]
    ranged 0.96 'scale("cpu.dram.bandwidth"; 0.93)' >b.json
    [ "$(A=a.json difference cpu.dram.bandwidth .outcome)" = worse ]
    ranged 0.5 'scale("cpu.dram.bandwidth"; 0.61)' >b.json
    [ "$(A=a.json difference cpu.dram.bandwidth '"\(.outcome), \(.exceeds_noise)"')" = "too noisy to tell, null" ]
    change '.figures["cpu.dram.bandwidth"] |= (.value *= 0.61 | .spread = 0.45)'
    [ "$(difference cpu.dram.bandwidth .outcome)" = worse ]
}

@test "differing conditions are warned of" {
    [ "$(rafter compare "$A" "$A" --json | jq '.warnings | length')" = 0 ]
    change '.settings["run.profile"] = "full" | .partial = true | .figures["cpu.fp64.fma"].threads = 4
        | .figures["cpu.dram.bandwidth"].counting = "traffic"'
    run -0 rafter compare "$A" b.json
    [[ $output == *"run.profile is quick in A and full in B"* && $output == *"B is a partial run"* ]]
    [[ $output == *"8 in A, 4 in B"* && $output == *"named in A, traffic in B"* ]]
}

@test "--fail-below sets the exit status from rates and times" {
    change 'scale("cpu.dram.latency"; 1.25) | scale("cpu.l1.capacity"; 0.1)'
    refuses 3 "cpu.dram.latency is at 0.800" rafter compare "$A" b.json --fail-below 0.9
    [[ $output == *FAILS* ]]
    rafter compare "$A" b.json --fail-below 0.75
    rafter compare "$A" b.json --fail-below 0.9 --key 'cpu.fp*' --key '*.bandwidth'
    rafter compare "$A" "$A" --fail-below 1
}

@test "a figure that B has lost fails the threshold" {
    change 'del(.figures["cpu.dram.bandwidth"])'
    refuses 3 "cpu.dram.bandwidth has no value in B" rafter compare "$A" b.json --fail-below 0.5
    rafter compare b.json "$A" --fail-below 0.5
    change '.figures["cpu.dram.bandwidth"] += {value: null, verdict: "unresolved"}'
    refuses 3 "cpu.dram.bandwidth has no value in B" rafter compare "$A" b.json --fail-below 0.5
}

@test "bad usage is refused" {
    refuses 2 "needs A B" rafter compare "$A"
    refuses 2 "--fail-below takes a ratio" rafter compare "$A" "$A" --fail-below 90%
    refuses 2 'no key matches "cpu.darm.*"' rafter compare "$A" "$A" --key 'cpu.*' --key 'cpu.darm.*'
    change '.figures |= with_entries(.key |= sub("cpu"; "gpu0"))'
    refuses 2 "no figure in common" rafter compare "$A" b.json
}
