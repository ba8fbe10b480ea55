#!/usr/bin/env bats
# Verdicts and ranges on recorded noisy runs, and how their doubts reach the user.
# shellcheck disable=SC2154,SC2016
load ../support/common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    unpack_zen5
    PATH=$BUILD/bin rafter fit zen5-vm --out zen5 >/dev/null
    PATH=$BUILD/bin rafter fit "$FIXTURES/verdicts/samples-cut-early.jsonl" --out cut >/dev/null
    export ZEN5=$BATS_FILE_TMPDIR/zen5/machine.json CUT=$BATS_FILE_TMPDIR/cut/machine.json
}

# holds MACHINE KEY CONDITION
holds() {
    jq -e --arg key "$2" ".figures[\$key] | debug | $3" "$1"
}

@test "a peak that repeats is stable, and no rate per cycle passes the core's limit" {
    holds "$ZEN5" cpu.fp64.peak '.verdict == "stable" and .per_cycle > 47 and .per_cycle <= 48.1'
    near "$(rafter export "$ZEN5" --to kerncraft | sed -n 's/ *DP: {total: \(.*\)}/\1/p')" 47.6 0.01
}

@test "a roof rises to what the thread sweep sustained, and both states are given" {
    holds "$ZEN5" cpu.dram.bandwidth '.value > 94e9 and .low < 62e9 and .verdict == "noisy"'
    jq -e '.curves["cpu.dram.plateau"].y | min > 94e9' "$ZEN5"
    [[ $(rafter show "$ZEN5" | tr -s ' \n' ' ') == *"changed state"*"DRAM bandwidth"*" GB/s and 94.9 GB/s"* ]]
}

@test "a cache with DRAM's latency is unresolved, and none is larger than the hardware's" {
    refuses 2 "looks like the next level" rafter get "$ZEN5" cpu.l3.latency
    holds "$ZEN5" cpu.l3.capacity '.value <= 34 * 1048576'
}

@test "every judged figure lies in its range, and a stable one's is within 10%" {
    jq -e '[.figures[] | select(.verdict == "stable" or .verdict == "noisy")] | length > 200 and
        all(.low <= .value and .value <= .high and (.verdict == "noisy" or (.low >= 0.9 * .value and .high <= 1.1 * .value)))' "$ZEN5"
    rafter show "$ZEN5" --json | cmp - "$ZEN5"
    rafter show "$ZEN5" --json --set cpu.fp64.peak=1e9 | jq -e '.figures["cpu.fp64.peak"] | has("low") | not'
}

@test "the summary fits one screen" {
    run -0 rafter show "$ZEN5"
    [ "$(wc -l <<<"$output")" -le 32 ]
    [[ $output == *"FP64 peak"*"L3 bandwidth"*"STREAM triad"*"DRAM latency"*"MPI latency"*"MPI bandwidth"* ]]
    run -0 rafter show "$BATS_FILE_TMPDIR/zen5-vm"
    [[ $output == *"MPI bandwidth"* ]]
}

@test "the peak bandwidth of messages is the best measured size's" {
    near "$(rafter get "$ZEN5" mpi.intra.peak.bandwidth)" \
        "$(jq '.curves["mpi.intra.time"] | [.x, .y] | transpose | map(.[0] / .[1]) | max' "$ZEN5")" 1e-6
}

@test "where segments miss, a message takes the measured time, unless --set changes them" {
    holds "$ZEN5" mpi.intra.segments.error.worst '.value > 0.25'
    local bytes seconds
    read -r bytes seconds < <(jq -r '.curves["mpi.intra.time"] | "\((.x[-3] + .x[-2]) / 2) \((.y[-3] + .y[-2]) / 2)"' "$ZEN5")
    rafter predict message "$ZEN5" --size "${bytes%.*}" --json >message.json
    near "$(jq .seconds message.json)" "$seconds" 1e-6
    jq -e '.from == "curve" and .segment >= 1 and .latency >= 0 and .bandwidth > 0' message.json
    rafter predict message "$ZEN5" --size 1MB --json --set mpi.intra.latency=0 --set mpi.intra.bandwidth=1e9 |
        jq -e '.from == "segments" and .seconds == 0.001'
}

@test "no ceiling of a run that stopped in its first round is stable" {
    jq -e '[.figures[].verdict] | length > 3 and all(. == "unresolved")' "$CUT"
}

@test "every command says that a run is partial, and so do files with comments" {
    needs gnuplot
    jq '.partial = true' "$ZEN5" >m.json
    for command in "get m.json cpu.fp64.peak" "predict kernel m.json --flops 1 --bytes 1 --json" \
        "predict message m.json --size 8" "predict lbm m.json" "plot m.json" "plot m.json --chart latency -o latency.svg" \
        "export m.json --to "{ert,csv}; do
        # shellcheck disable=SC2086
        run -0 --separate-stderr rafter $command
        [[ $stderr == *"is a partial run"* ]]
    done
    grep -q '^# .* is a partial run' roofline.gp
    grep -q '^# cpu.dram.bandwidth is noisy' roofline.gp
    for format in simgrid kerncraft dimemas env header; do
        run -0 --separate-stderr rafter export m.json --to $format
        [[ $stderr == *"is a partial run"* && $output == *"is a partial run"* ]]
    done
}

@test "with DRAM unresolved, no loop is held against a cache in its place" {
    jq '.figures["cpu.dram.bandwidth"] = {value: null, unit: "B/s", source: "measured", verdict: "unresolved", reason: "memory was short"}' \
        "$ZEN5" >m.json
    printf 'name,intensity,GFLOP/s\nk,0.5,10\n' >points.csv
    refuses 2 "memory was short" rafter predict kernel m.json --flops 1 --bytes 8
    refuses 2 "memory was short" rafter predict kernel m.json --flops 1 --bytes 8 --level dram
    refuses 2 "memory was short" rafter predict kernel m.json --points points.csv
    refuses 2 "memory was short" rafter plot m.json --points points.csv
    refuses 2 "memory was short" rafter report m.json --points points.csv
    rafter predict kernel m.json --flops 1 --bytes 8 --level l3 --json | jq -e '.bound_by == "l3"'
    rafter predict kernel m.json --flops 1 --bytes 8 --set cpu.dram.bandwidth=8e9 --json | jq -e '.seconds == 1e-9'
}

@test "a slow slide within DRAM is no level" {
    # Steps at 32 KiB and 1 MiB, 46 GB/s up to 12 MiB, a slide to 23 by 150 MiB, and 18 past 500 MiB.
    awk 'BEGIN { for (i = 0; i <= 160; i++) { size = int(1024 * 2 ^ (i / 8)); mib = size / 2 ^ 20
        rate = size <= 32768 ? 200 : mib <= 1 ? 100 : mib <= 12 ? 46 : mib <= 150 ? 46 * (12 / mib) ^ 0.2744 : mib <= 500 ? 23 : 18
        rate *= 1 + 0.01 * sin(i * 7)
        t = 2 * size / rate / 1000
        print size, 1, t, t, t, rate, rate, rate, rate / 8, rate / 8, rate / 8 } }' >rows
    { cat rows && printf '\nMETA_DATA\nMPI_PROCS 1\n'; } >max
    rafter import max -o m.json
    holds m.json cpu.l3.bandwidth '.value > 44e9'
    holds m.json cpu.dram.bandwidth '.value > 18e9 and .value < 24e9 and .low < 19e9 and .verdict == "noisy"'
    holds m.json cpu.l4.bandwidth '. == null'
}
