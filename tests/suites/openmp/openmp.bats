#!/usr/bin/env bats
# The openmp suite: both runtimes, the user's variables, and the arithmetic on scripted samples.
# shellcheck disable=SC2030,SC2031 # each test exports its own topology
load ../../support/mpi

# measured RAFTER: a short run on two threads, in ./run. Sleeping threads do not fight another test for a CPU.
measured() {
    [ "$(nproc)" -gt 1 ] || skip "needs two CPUs"
    tiny_config
    OMP_WAIT_POLICY=passive OMP_NUM_THREADS=2 "$1" run --suite openmp --config tiny.ini --out run
    jq -e '.figures | [.["openmp." + ("parallel", "for", "barrier", "reduction", "critical", "atomic", "task",
        "recursive_task", "nested", "static.chunk1", "dynamic.chunk8", "guided.chunk64", "task.least_work")]] |
        all(.threads == 2 and (.verdict == "unresolved" or (.low < .value and .value < .high)))' run/machine.json
    [ -s run/plots/openmp.svg ]
}

# scripted [TEST KERNEL THREADS OPERATIONS DELAYS NANOSECONDS]...: fits these cases in ./made.
scripted() {
    mkdir -p made/samples
    jq -nc '{record: "header", format: "rafter-samples", version: 1, host: "h", suite: "openmp"},
        ($ARGS.positional | range(0; length; 6) as $at | .[$at:] | (.[2:6] | map(tonumber)) as $n |
            {record: "case", host: "h", id: ($at + 1), device: "openmp", test: .[0], kernel: .[1], threads: $n[0],
                operations: $n[1], delays: $n[2]},
            (range(4) | {record: "sample", host: "h", case: ($at + 1), iterations: 1, seconds: [$n[3] * 1e-9 * (0.5, 1, 9)]})),
        {record: "end"}' --args "$@" >made/samples/openmp.jsonl
    rafter fit made >/dev/null
}

@test "every construct is measured, under the user's variables" {
    OMP_SCHEDULE=dynamic,3 OMP_PROC_BIND=spread measured rafter
    [[ $(summary_of run) == *"OMP_SCHEDULE's loop"*"'s runtime (lib"*"OMP_SCHEDULE=dynamic,3"*"bound as the variables say"* ]]
}

@test "the same on LLVM's runtime" {
    [ -x "$BUILD/tests/rafter-openmp-by-clang" ] || needs rafter-openmp-by-clang
    install_beside rafter-openmp="$BUILD/tests/rafter-openmp-by-clang"
    measured bin/rafter
    [[ $(summary_of run) == *"LLVM's runtime (libomp"*"pinned by Rafter"* ]]
}

@test "the reference of the same team is subtracted from the median, and the least work follows" {
    scripted delay delay 2 1 1 50 delay delay 5 1 1 60 construct barrier 2 1 1 250 construct barrier 5 1 1 860 \
        construct parallel_for 5 1 1 2060 construct critical 5 5 5 500 construct task 5 16 16 7360 \
        construct for 5 1 1 60.5 construct single 3 1 1 500
    for expected in barrier=800 barrier@threads=2=200 critical=40 task=400 parallel_for.least_work=2500 task.least_work=100; do
        near "$(rafter get made "openmp.${expected%=*}")" "${expected##*=}e-9" 1e-6
    done
    jq -e '.figures | (."openmp.for" | .value == null and (.reason | test("too small"))) and
        (."openmp.single@threads=3".reason | test("reference loop was not measured"))' made/machine.json
    [[ $(summary_of made) == *"loop pays from 2.50 us of serial work, and is 90% efficient from 90.0 us."* ]]
    [[ $(summary_of made) == *"task pays from 100 ns of serial work, and is 90% efficient from 3.60 us."* ]]
}

@test "the largest team is --threads, or the user's, or one thread per core" {
    export HWLOC_SYNTHETIC="pack:2 core:96 pu:2"
    [[ $(rafter run --suite openmp --dry-run) =~ "1 to 192, pinned by Rafter".*"estimated time: "[1-9]" s" ]]
    [[ $(OMP_NUM_THREADS=6,2 rafter run --suite openmp --dry-run) == *"1 to 6, pinned"* ]]
    [[ $(OMP_NUM_THREADS=6 rafter run --suite openmp --dry-run --threads 3) == *"1 to 3, pinned"* ]]
    [[ $(OMP_NUM_THREADS=500 rafter run --suite openmp --dry-run) == *"1 to 500, not pinned"* ]]
    [[ $(OMP_THREAD_LIMIT=5 rafter run --suite openmp --dry-run) == *"1 to 5, pinned"* ]]
}

@test "variables that allow no fixed team skip the suite, and are named" {
    export HWLOC_SYNTHETIC="core:4 pu:1"
    for setting in OMP_NUM_THREADS=1 OMP_THREAD_LIMIT=1 OMP_DYNAMIC=true OMP_MAX_ACTIVE_LEVELS=0 OMP_NUM_THREADS=5000; do
        refuses 1 "${setting%=*}" env $setting rafter run --suite openmp --dry-run
    done
    [[ $(OMP_NUM_THREADS=1 rafter run --dry-run) == *"openmp: skipped: "*"OMP_NUM_THREADS is 1"* ]]
}
