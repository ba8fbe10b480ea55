#!/usr/bin/env bats
# The variants that this host may lack, under emulators and in disassembly.
load ../support/common

emulable() {
    [ "$(uname -m)" = x86_64 ] || skip "these builds are for an x86-64 host"
    if nm "$BUILD/tests/kernel-check" | grep -q __asan_init; then
        skip "emulators cannot run a sanitized build"
    fi
}

# hot_loops_agree OBJDUMP OBJECTS CLAIMS
hot_loops_agree() {
    local isa precision result wrong=0
    while read -r isa precision; do
        result=$("$1" -d --no-show-raw-insn "$2/kernels/variant-$isa-$precision.o" |
            awk -v isa="$isa" -v precision="$precision" -f "$ROOT/tests/kernels/hot_loops.awk" "$3" -)
        echo "$result"
        [ "$result" = "$(awk -v set="$isa $precision" '$1 " " $2 == set && $4 < 2' "$3" | wc -l)" ] || wrong=1
    done < <(cut -d' ' -f1,2 "$3" | uniq)
    return "$wrong"
}

@test "selftest checks every set that runs here" {
    run -0 rafter selftest --json
    [ "$(jq '[.[] | select(.checked > 15 and .wrong == [])] | length' <<<"$output")" -eq \
        "$(rafter list --json | jq '2 * ([."instruction sets"[] | select(."runs here" == "yes")] | length)')" ]
    [ "$(jq '[.[] | select(.checked == 1 and .wrong == [])] | length' <<<"$output")" -eq \
        "$(rafter list --json | jq '[."narrow types"[] | select(."runs here" == "yes")] | length')" ]
}

@test "old x86 processors get the sets that they have, and these are right" {
    emulable
    needs qemu-x86_64
    run -0 --separate-stderr qemu-x86_64 -cpu core2duo "$BUILD/tests/kernel-check"
    [ "$output" = "scalar portable sse2" ]
    run -0 --separate-stderr qemu-x86_64 -cpu SandyBridge "$BUILD/tests/kernel-check"
    [ "$output" = "scalar portable sse2 avx" ]
}

@test "a set whose registers the system does not save is left out" {
    emulable
    needs qemu-x86_64
    run -0 --separate-stderr qemu-x86_64 -cpu Haswell,-xsave "$BUILD/tests/kernel-check"
    [ "$output" = "scalar portable sse2" ]
}

@test "FMA4 up to 128 bits is right under valgrind" {
    emulable
    needs valgrind
    run -0 --separate-stderr valgrind --tool=none "$BUILD/tests/kernel-fma4"
    [ "$output" -eq "$("$BUILD/tests/kernel-check" claims | grep -v _plain | grep -cE '^(scalar_fma4|fma4_128) ')" ]
}

@test "NEON and each SVE width are chosen and right under QEMU" {
    emulable
    needs aarch64-linux-gnu-gcc qemu-aarch64
    run -0 qemu-aarch64 -cpu cortex-a72 "$BUILD/aarch64/tests/kernel-check"
    [ "$output" = "scalar portable neon" ]
    for bits in 128 256 512; do
        run -0 qemu-aarch64 -cpu "max,sve-default-vector-length=$((bits / 8))" "$BUILD/aarch64/tests/kernel-check"
        [ "$output" = "scalar portable neon sve$bits" ]
    done
}

@test "this build's hot loops hold exactly the flops and bytes that they claim" {
    "$BUILD/tests/kernel-check" claims >claims.txt
    [ "$(uname -m)" != x86_64 ] || [ "$(grep -cE '^(avx512|fma4_256) fp.. fma ' claims.txt)" -eq 4 ]
    hot_loops_agree objdump "$BUILD/obj" claims.txt
}

@test "the AArch64 hot loops hold exactly the flops and bytes that they claim" {
    emulable
    needs aarch64-linux-gnu-gcc qemu-aarch64
    qemu-aarch64 "$BUILD/aarch64/tests/kernel-check" claims >claims.txt
    grep -q '^sve512 fp64 fma ' claims.txt
    hot_loops_agree aarch64-linux-gnu-objdump "$BUILD/aarch64/obj" claims.txt
}

@test "no kernel calls memcpy or memset" {
    run -0 nm --undefined-only "$BUILD"/obj/kernels/variant-*.o "$BUILD"/obj/drivers/lbm/collide-*.o
    [[ $output == *plain_polynomial* && $output != *mem[cs]* && $output != *memmove* ]]
}
