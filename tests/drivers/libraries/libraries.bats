#!/usr/bin/env bats
# The libraries suite on real libraries, and on a stand-in with faults.
load ../../support/common

STAND=$BUILD/tests/libstand-in.so
small() { rafter-libraries --seconds 0.05 --largest-order 32 "$@"; }

@test "the system's BLAS gives figures that can all be set, a summary and charts" {
    printf '[libraries]\nseconds = 0.3\nlargest-order = 256\n' >tiny.ini
    run -0 rafter run --suite libraries --config tiny.ini --out run
    [[ $output == *DGEMM* && $output != *"No fit"* ]]
    jq -e '.curves["library.sgemm"].x == [4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256] and
        .figures["library.dgemm"].value == (.curves["library.dgemm"].y | max)' run/machine.json
    rafter get run library.sgemm.share@threads=1
    [ -s run/plots/library-dgemm.gp ]
    local sets
    mapfile -t sets < <(jq -r '(.figures, .hardware) | keys[] | "--set", "\(.)=1"' run/machine.json)
    rafter show xk6 --json "${sets[@]}" >set.json
    jq -e --slurpfile set set.json '.figures | all(to_entries[]; .value.unit == $set[0].figures[.key].unit)' run/machine.json
}

@test "the reference BLAS is called so, and BLIS is known" {
    local reference=(/usr/lib/*/blas/libblas.so.3) blis=(/usr/lib/*/libblis.so.4)
    [ -e "${reference[0]}" ] && [ -e "${blis[0]}" ] || [ -n "${CI:-}" ] || skip "libblas3 or libblis4 is not installed"
    mkdir -p run/samples
    small --blas "${reference[0]}" --out run/samples/libraries.jsonl
    run -0 rafter fit run
    [[ $output == *"This is the slow reference BLAS"* ]]
    run -0 small --blas "${blis[0]}"
    [[ $output == *'"name":"BLIS'* ]]
}

@test "every library's variable gets the thread count, and what it prints stays out of the samples" {
    cp "$STAND" libmine.so
    STAND_IN=environment OMP_NUM_THREADS=77 MKL_NUM_THREADS=5 BLIS_IC_NT=3 OMP_PROC_BIND=true small --blas libmine.so >samples.jsonl 2>given.txt
    jq -r 'select(.record == "crew") | .threads | "\(.) \(.) \(.) \(.) - -"' samples.jsonl | diff - given.txt
    grep -q '^1 1 1 1' given.txt
}

@test "a wrong result stops the suite, even one that comes late or in one element" {
    STAND_IN=dgemm refuses 1 "gave a wrong result: DGEMM of order 24" small --blas "$STAND"
    STAND_IN=sgemm refuses 1 "gave a wrong result: SGEMM of order 24" small --blas "$STAND"
    STAND_IN=crash refuses 1 "failed in a product of order 16 (Killed)" small --blas "$STAND"
    STAND_IN=tires refuses 1 "gave a wrong result" small --blas "$STAND"
    STAND_IN=dgemm run -1 rafter run --suite libraries --blas "$STAND" --out run
    [[ $output == *"gave a wrong result"* && $output != *GFLOP* ]]
}

@test "builds with 64-bit integers are refused" {
    STAND_IN=wide refuses 2 "takes 64-bit integers" rafter run --suite libraries --blas "$STAND"
    STAND_IN=wide-exit refuses 2 "takes 64-bit integers" small --blas "$STAND"
    refuses 2 "takes 64-bit integers" small --blas "$BUILD/tests/libstand-in64.so"
}

@test "files that are no BLAS are refused" {
    echo text >notes.so
    mkfifo pipe.so
    refuses 2 "libm.so.6 is not a BLAS: it has no dgemm_" rafter run --suite libraries --blas libm.so.6
    refuses 2 "cannot load notes.so as a shared library" small --blas notes.so
    refuses 2 "No such file" small --blas ./missing.so
    refuses 2 "is not a file" small --blas pipe.so
    refuses 2 "is not a file" small --blas .
    refuses 2 "is started by rafter-libraries" rafter-blas </dev/null
}

@test "a large node is planned within its memory" {
    HWLOC_SYNTHETIC="pack:2 numa:1(memory=16GB) core:100 pu:2" run -0 rafter run --suite libraries --blas "$STAND" --dry-run
    [[ $output == *"threads: 200, and 1"*"at most 8192"* ]]
}

@test "the roofline draws the routine of its precision, and bounds can refer to it" {
    local sets=(--set library.dgemm=40e9 --set library.sgemm=70e9 --set cpu.fp32.peak=300e9)
    rafter plot xk6 "${sets[@]}" -o roofline.svg
    grep -q 'DGEMM: 40.0' roofline.svg
    run -1 grep SGEMM roofline.svg
    [ "$(rafter predict kernel xk6 "${sets[@]}" --flops 140e9 --bytes 1 --precision fp32 --ceiling sgemm --json | jq .seconds)" = 2 ]
}
