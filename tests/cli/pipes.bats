#!/usr/bin/env bats
# Pipes as inputs, and readers that leave early.
# shellcheck disable=SC2002
load ../support/common

OLD=$FIXTURES/version-1

@test "a machine or a spec sheet may come through a pipe" {
    peak=$(rafter get "$OLD" cpu.fp64.peak)
    [ "$(cat "$OLD/machine.json" | rafter get /dev/stdin cpu.fp64.peak)" = "$peak" ]
    [ "$(rafter get <(jq -S . "$OLD/machine.json") cpu.fp64.peak)" = "$peak" ]
    [ "$(rafter get <(cat "$ROOT/configs/machines/xk6.ini") cpu.fp64.peak)" = "$(rafter get xk6 cpu.fp64.peak)" ]
}

@test "so may imports and samples" {
    cat "$FIXTURES/import/osu-latency.txt" | rafter import /dev/stdin <(cat "$FIXTURES/import/nersc.txt") --scope inter
    near "$(rafter get machine.json mpi.inter.latency)" 1.5e-6 0.01
    near "$(rafter get machine.json cpu.fp64.peak)" 6000.25e9 1e-9
    [ "$(jq -r .name machine.json)" = piped ]
    cat "$OLD/samples/roofs.jsonl" | PATH=$BUILD/bin rafter fit /dev/stdin
    PATH=$BUILD/bin rafter fit "$OLD/samples/roofs.jsonl" --out plain
    diff <(jq .figures plain/machine.json) <(jq .figures piped-fit/machine.json)
}

@test "an endless pipe meets the limit" {
    refuses 2 "too large: the limit is 4 MiB" rafter import <(yes 3>&- 2>/dev/null)
}

@test "fit writes its files though the reader has left" {
    mkfifo pipe
    # Descriptor 5 is a pipe whose only reader is gone.
    # shellcheck disable=SC2094
    exec 4<>pipe 5>pipe 4<&-
    PATH=$BUILD/bin rafter fit "$OLD" --out fitted --json >&5
    jq -e '.figures["cpu.fp64.peak"].value > 0' fitted/machine.json
    grep -q '</html>' fitted/report.html
}
