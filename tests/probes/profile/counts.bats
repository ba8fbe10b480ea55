#!/usr/bin/env bats
# The translator's counts and the cache model, against counts by hand.
load ../../support/common
load ../../support/profile

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    needs_translator
}

# Holds ./p against the lines that the program printed. Flops are exact; a function's call and constants add some bytes.
counts_agree() {
    local name flops loaded stored
    [ -s out ]
    while read -r name flops loaded stored; do
        echo "$name: $(of "$name" '[.flops, .loaded, .stored] | @sh')"
        [ "$(of "$name" '.flops')" = "$flops" ]
        [ "$loaded" = -1 ] || near "$(of "$name" .loaded)" "$loaded" 0.001
        [ "$stored" = -1 ] || near "$(of "$name" .stored)" "$stored" 0.001
        [ "$(of "$name" .fully_counted)" = true ]
    done <out
}

@test "flops and bytes are exact in plain loops, string instructions and code that keeps flags" {
    build counted -O3
    for levels in "" --no-levels; do
        profile $levels -- ./counted plain
        counts_agree
    done
    [ "$(of triad '[.flops_by_precision.fp64, .flops_by_width."128", .fma_share] | @sh')" = "2621440 2621440 0" ]
    [ "$(of scale_floats .flops_by_precision.fp32)" = 1310720 ]
    [ "$(of extended .flops_by_precision.x87)" = 2000000 ]
    [ "$(of triad '.bytes | [.l2, .l3, .dram] | @json')" = "[null,null,null]" ]
}

@test "a loop with no register to spare is exact under signals, with a tiny signal stack" {
    build counted -O3
    profile -- ./counted interrupted
    counts_agree
}

@test "a program at a fixed address with 1.5 GB of static data is counted" {
    echo 'char filler[1500000000];' >filler.c
    gcc -O2 -fno-ipa-cp -fno-ipa-sra -no-pie -fno-pie "$PROGRAMS/counted.c" filler.c -o counted -pthread
    profile -- ./counted plain
    counts_agree
}

@test "AVX2's masked moves and gathers count their active lanes" {
    grep -qw avx2 /proc/cpuinfo || skip "no AVX2"
    build counted -O3
    profile -- ./counted avx2
    counts_agree
    [ "$(of signs '[.flops_by_width."256", .fma_share] | @sh')" = "8000000 1" ]
}

@test "AVX-512's masks count their active lanes" {
    grep -qw avx512bw /proc/cpuinfo || skip "no AVX-512"
    build counted -O3
    profile -- ./counted avx512
    counts_agree
}

@test "a dot product of BF16 has that precision" {
    grep -qw avx512_bf16 /proc/cpuinfo || skip "no AVX-512 BF16"
    build counted -O3
    profile -- ./counted bf16
    [ "$(of brain_floats '[.flops, .flops_by_precision.bf16] | @sh')" = "64000000 64000000" ]
}

@test "256 threads, brief threads and one that blocks all signals are counted and timed" {
    build counted -O3
    profile -- ./counted threads
    counts_agree
    [ "$(of blocked '.samples > 0')" = true ]
    [ "$(of brief '.samples > 0')" = true ]
    # However many threads there are, they share this machine's CPUs.
    [ "$(of crowded ".seconds * $(nproc) >= 0.999 * .cpu_seconds")" = true ]
}

@test "a loop that is still running at the exit keeps its count" {
    build counted -O3
    profile --passes 1 -- ./counted unfinished
    [ "$(of endless '.flops > 1e5')" = true ]
}

@test "modelled bytes in memory agree with hand counts, kind by kind" {
    build levels -O3
    jq '.hardware."cpu.l3.size" = 4194304 | del(.figures."cpu.l3.capacity")' "$MACHINE/machine.json" >small.json
    MACHINE=small.json profile -- ./levels
    [ "$(jq .modelled_caches.l3 p/profile.json)" = 4194304 ]
    while read -r name read written updated streamed; do
        total=$((read + written + 2 * updated + streamed))
        echo "$name: $(of "$name" '.mix.dram | @json')"
        near "$(of "$name" .bytes.dram)" "$total" 0.05
        [ "$(of "$name" ".mix.dram | [.read - $read, .written - $written, .updated - $updated, .streamed - $streamed] |
            map(fabs) | max < 0.05 * $total")" = true ]
    done <out
    [ "$(of resident '.bytes.dram < 0.01 * .bytes.l1 and .bytes.l2 > 0.95 * .bytes.l1')" = true ]
    [ "$(of resident '.uncertain_levels | index("dram")')" = null ]
    [ "$(of borderline '.uncertain_levels | index("dram") != null')" = true ]
}
