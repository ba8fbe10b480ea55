#!/usr/bin/env bats
# Runs that a release stored, which every later one must open.
load ../support/common

opens_whole() {
    rafter show "$1" --json | jq -S . | cmp - <(jq -S . "$1/machine.json")
    rafter fit "$1" --out refit >/dev/null
    jq -e --slurpfile old "$1/machine.json" '(($old[0].figures | keys) - (.figures | keys)) == [] and .hardware == $old[0].hardware' refit/machine.json
    near "$(rafter get refit cpu.fp64.peak)" "$(rafter get "$1" cpu.fp64.peak)" 0.05
}

@test "a version 1 run opens whole" {
    opens_whole "$FIXTURES/version-1"
}

@test "so does one from a Zen 5" {
    unpack_zen5
    opens_whole zen5-vm
}

@test "the curated runs open, and their samples can be fitted again" {
    for run in "$ROOT"/results/curated/*; do
        name=$(basename "$run")
        mkdir "$name"
        cp "$run/machine.json" "$name"
        tar -C "$name" -xf "$run/samples.tar.xz"
        opens_whole "$name"
    done
}
