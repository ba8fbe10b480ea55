#!/usr/bin/env bats
# Plans on topologies that this host lacks. hybrid.xml is made up: two fast cores with two hardware threads each,
# four slow cores on one L2, no CPU 0, and CPU 8 outside the cpuset.
load ../../support/common

XK6='pack:1 numa:2(memory=16GB) l3:1(size=6MiB) l2:4(size=2MiB) l1d:2(size=16KiB) core:1 pu:1'
SMT='pack:2 numa:1(memory=64GB) l3:1(size=16MiB) l2:4(size=1MiB) l1d:1(size=32KiB) core:1 pu:2'

plan() {
    HWLOC_SYNTHETIC=$1 run -0 rafter run --dry-run "${@:2}"
}

# large_node CORES_PER_DOMAIN prints the memory suite's estimate.
large_node() {
    HWLOC_SYNTHETIC="pack:2 numa:2(memory=128GB) l3:1(size=32MiB) l2:$1(size=512KiB) l1d:1(size=64KiB) core:1 pu:1" \
        rafter run --suite memory --dry-run | sed -n 's/.*estimated time: \([0-9]*\) s/\1/p'
}

@test "a dry run prints threads, CPUs, sizes, memory and time, and writes nothing" {
    plan "$XK6" --suite roofs
    [[ $output == *"threads: 16 on CPUs 0-15"*"L1 16 x 16 KiB, L2 8 x 2 MiB, L3 2 x 6 MiB"* ]]
    [[ $output == *"sizes 4 KiB to 452 MiB"*"memory: "*"estimated time: "* ]]
    [ ! -e results ]
}

@test "each placement picks its CPUs" {
    plan "$SMT" --suite roofs
    [[ $output == *"threads: 8 on CPUs 0,2,4,6,8,10,12,14"* ]]
    plan "$SMT" --suite roofs --placement compact --threads 4
    [[ $output == *"threads: 4 on CPUs 0-3"* ]]
    plan "$SMT" --suite roofs --placement spread --threads 4
    [[ $output == *"threads: 4 on CPUs 0,2,8,10"* ]]
    plan "$SMT" --suite roofs --placement spread
    [[ $output == *"threads: 16 on CPUs 0-15"* ]]
    plan "$XK6" --suite roofs --placement l2
    [[ $output == *"threads: 8 on CPUs 0,2,4,6,8,10,12,14"* ]]
    HWLOC_SYNTHETIC=$XK6 refuses 2 "9 threads do not fit" rafter run --suite roofs --placement l2 --threads 9 --dry-run
}

@test "a hybrid processor gets a crew per core type, within its cpuset" {
    HWLOC_XMLFILE=$FIXTURES/topologies/hybrid.xml run -0 rafter run --suite roofs --dry-run
    [[ $output == *"threads: 5 on CPUs 1,3,5-7"* ]]
    [[ $output == *"2 of core=performance on CPUs 1,3"*"3 of core=efficiency on CPUs 5-7"* ]]
}

@test "the NUMA matrix has every domain against every memory node" {
    plan "$XK6" --suite memory
    [[ $output == *"8 of domain=0 on CPUs 0-7"*"8 of domain=1 on CPUs 8-15"* ]]
    [[ $output == *"memory node 0: 4 cases"*"memory node 1: 4 cases"* ]]
    plan "$XK6" --suite memory --placement compact --threads 8
    [[ $output == *"memory node 0: 2 cases"*"memory node 1: 2 cases"* ]]
    plan 'pack:1 [numa(memory=32GB)] [numa(memory=8GB)] l2:4(size=1MiB) l1d:1(size=32KiB) core:1 pu:1' --suite memory
    [[ $output == *"memory node 0: 2 cases"*"memory node 1: 2 cases"* ]]
}

@test "a topology without caches still sweeps far enough" {
    plan 'numa:1(memory=32GB) core:4 pu:1' --suite roofs
    [[ $output == *"none reported"*"to 1 GiB"* ]]
}

@test "no stage takes half of the memory, however large the caches" {
    plan 'numa:2(memory=1GiB) l3:1(size=300MiB) l2:8(size=2MiB) l1d:1(size=48KiB) core:1 pu:1' --suite roofs,memory
    [ "$(grep -cE 'memory: [0-9]{3} MiB of 2 GiB allowed' <<<"$output")" -eq 2 ]
}

@test "the memory suite's estimate grows no faster than the core count" {
    [ "$(large_node 32)" -lt 300 ]
    [ "$(large_node 64)" -le $((2 * $(large_node 32))) ]
}

@test "a described topology is planned on but never measured" {
    HWLOC_SYNTHETIC=$XK6 refuses 2 "cannot be pinned" rafter-cpu
    HWLOC_XMLFILE=missing.xml refuses 2 "missing.xml" rafter run --dry-run
}

@test "--time scales the budgets" {
    plan "$XK6" --suite roofs,memory --time 1000
    near "$(sed -n 's/.*estimated time: \([0-9]*\) s/\1/p' <<<"$output" | awk '{ sum += $1 } END { print sum }')" 1000 0.1
}

# seconds_on CACHES OPTION...: the estimate for two sockets of 96 cores, whose last caches and domains are CACHES.
seconds_on() {
    HWLOC_SYNTHETIC="pack:2 $1(size=1MiB) l1d:1(size=32KiB) core:1 pu:2" rafter run --dry-run "${@:2}" |
        sed -n 's/.*estimated time: \([0-9]*\) s/\1/p' | awk '{ sum += $1 } END { print sum }'
}

@test "plans for 192 cores keep to their budgets" {
    local usual='numa:4(memory=96GB) l3:3(size=32MiB) l2:8' caches
    [ "$(seconds_on "$usual" --suite roofs --profile quick)" -le 15 ]
    near "$(seconds_on "$usual" --suite roofs,memory --time 60)" 60 0.25
    [ "$(seconds_on "$usual" --suite roofs,memory)" -le 180 ]
    for caches in 'numa:4(memory=96GB) l3:3(size=96MiB) l2:8' 'l3:1(size=504MiB) numa:4(memory=96GB) l2:24'; do
        [ "$(seconds_on "$caches" --suite roofs --profile quick)" -le 20 ]
        [ "$(seconds_on "$caches" --suite roofs,memory)" -le 360 ]
    done
}
