#!/usr/bin/env bats
# The cores suite: a real run, plans for large nodes, and what is made of scripted samples.
load ../../support/mpi

# scripted AWK_OPTION...: fits chiplets.awk's samples in ./big.
scripted() {
    mkdir -p big/samples
    awk "$@" -f "$BATS_TEST_DIRNAME/chiplets.awk" >big/samples/cores.jsonl
    rafter fit big >/dev/null
}

@test "a run gives the median pair, a symmetric matrix, false sharing and both charts" {
    [ "$(nproc)" -gt 1 ] || skip "needs two CPUs"
    tiny_config
    rafter run --suite cores --threads 2 --config tiny.ini --out run
    jq -e '(.matrices["cpu.core_to_core.latency"].values | .[0][1] > 0 and .[0][1] == .[1][0] and .[0][0] == null) and
        (.figures | [."cpu.core_to_core.latency", ."cpu.false_sharing.plain", ."cpu.false_sharing.atomic.padded"] |
            all(.low < .value and .value < .high and .verdict))' run/machine.json
    [ -s run/plots/core-to-core.svg ]
    [ -s run/plots/false-sharing.svg ]
}

@test "chiplets and sockets are found in a part of the pairs, and named as hwloc does" {
    scripted -v cpus=64 -v distances="1 2 3 10 17 24 32"
    near "$(rafter get big cpu.core_to_core.tier1.latency)" 25e-9 0.02
    near "$(rafter get big cpu.core_to_core.tier2.latency)" 110e-9 0.02
    near "$(rafter get big cpu.core_to_core.latency@from=32@to=0)" 220e-9 0.06
    # Most of all pairs are between the sockets, though most of the measured ones are not.
    near "$(rafter get big cpu.core_to_core.latency)" 220e-9 0.06
    [ "$(rafter get big cpu.core_to_core.tier1.groups)" = 8 ]
    summary=$(summary_of big)
    [[ $summary == *"8 groups of 8 0-7 L3 "*"2 groups of 32 0-31 NUMA domain, socket "*"all 64 CPUs - node "* ]]
    [[ $summary == *"416 of the 2016 pairs"*"12.0x"*"at least 128 bytes apart"* && $summary != *"do not show"* ]]
}

@test "groups that hwloc does not know, and groups that only hwloc knows, are both named" {
    scripted -v cpus=32 -v distances="1 2 3 8 16" -v hidden=1
    [[ $(summary_of big) == *"4 groups of 8 0-7 not reported "*"all 32 CPUs - L3, NUMA domain, socket "* ]]
    awk -v cpus=32 -v distances="1 2 3 8 16" -f "$BATS_TEST_DIRNAME/chiplets.awk" |
        sed 's/"seconds":.*/"seconds":[1e-4,1e-4]}/' >big/samples/cores.jsonl
    rafter fit big
    [[ $(summary_of big) == *"hwloc reports 4 groups of 8 by L3, which the times do not show."* ]]
}

@test "a large node is planned within 10 s, and a small one with all its pairs" {
    for profile in quick default full; do
        HWLOC_SYNTHETIC="pack:2 l3:12 core:8 pu:2" run -0 rafter run --suite cores --profile $profile --dry-run
        [[ $output =~ "of the 18336 pairs of 192 CPUs".*"estimated time: "[1-9]" s" ]]
    done
    export HWLOC_SYNTHETIC="pack:2 core:8 pu:2"
    [[ $(rafter run --suite cores --dry-run) == *"120 of the 120 pairs of 16 CPUs"* ]]
    [[ $(rafter run --suite cores --dry-run --placement spread) == *"496 of the 496 pairs"* ]]
    [[ $(rafter run --suite cores --dry-run --threads 99) == *"of 32 CPUs"* ]]
    refuses 1 "needs two cores, and --threads is 1" rafter run --suite cores --threads 1
    refuses 2 "cannot be pinned" rafter-cpu --suite cores
}
