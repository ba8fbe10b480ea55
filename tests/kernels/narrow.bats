#!/usr/bin/env bats
# The narrow types: their loops under QEMU and in disassembly, and their peaks from the command line.
load ../support/common

emulable() {
    [ "$(uname -m)" = x86_64 ] || skip "these builds are for an x86-64 host"
    if nm "$BUILD/tests/kernel-check" | grep -q __asan_init; then
        skip "emulators cannot run a sanitized build"
    fi
}

# loops_in OBJDUMP OBJECT [SVE_BITS]
loops_in() {
    "$1" -d --no-show-raw-insn "$2" | awk -v sve_bits="${3:-}" -f "$ROOT/tests/kernels/narrow_loops.awk" | sort
}

@test "each x86 loop repeats one instruction, in the chains and with the operations that it claims" {
    [ "$(uname -m)" = x86_64 ] || skip "this is for an x86-64 host"
    "$BUILD/tests/kernel-check" narrow-claims | sort >claims.txt
    grep -q '^amx_int8 tdpbssd 6 786432$' claims.txt
    loops_in objdump "$BUILD/obj/kernels/narrow_x86_64.o" | diff - claims.txt
}

@test "so does each AArch64 loop" {
    emulable
    needs aarch64-linux-gnu-gcc qemu-aarch64
    qemu-aarch64 "$BUILD/aarch64/tests/kernel-check" narrow-claims >claims.txt
    [ "$(wc -l <claims.txt)" -eq 20 ]
    for bits in 128 256 512; do
        loops_in aarch64-linux-gnu-objdump "$BUILD/aarch64/obj/kernels/narrow_aarch64.o" $bits |
            diff - <(sed -n "s/^sve$bits/sve/; /^neon_\|^sve_/p" claims.txt | sort)
    done
}

@test "Arm processors get the narrow sets that they have, and these are right" {
    emulable
    needs aarch64-linux-gnu-gcc qemu-aarch64
    sets_of() { qemu-aarch64 -cpu "$1" "$BUILD/aarch64/tests/kernel-check" narrow | xargs; }
    [ "$(sets_of cortex-a72)" = "" ]
    [ "$(sets_of neoverse-n1)" = "neon_fp16 neon_sdot" ]
    [ "$(sets_of a64fx)" = "neon_fp16 sve512_fp16 sve512_sdot" ]
    for bits in 128 256 512; do
        [ "$(sets_of "max,sve-default-vector-length=$((bits / 8))")" = "$(echo {neon,"sve$bits"}_{bfdot,bfmmla,fp16,sdot,smmla})" ]
    done
}

@test "an x86 processor without them gets none, and this one gets those that Linux reports" {
    emulable
    needs qemu-x86_64
    run -0 --separate-stderr qemu-x86_64 -cpu Haswell "$BUILD/tests/kernel-check" narrow
    [ "$output" = "" ]
    rafter list --json | jq -r '."narrow types"[] | select(."runs here" != "no") | .name' | sort >found.txt
    grep -m1 ^flags /proc/cpuinfo | grep -oE '\b(avx512_(bf16|fp16|vnni)|avx_vnni|amx_(bf16|int8))\b' | sort |
        diff - <(grep -v amx_fp16 found.txt)
}

@test "an assembler that lacks an instruction costs only its set" {
    emulable
    # shellcheck disable=SC2016 # the script's own variables
    printf '#!/bin/sh\ncase "$*" in *"-x assembler"*) sed s/^tdp/unknown/ | cc "$@" ;; *) exec cc "$@" ;; esac\n' >old-cc
    chmod +x old-cc
    MAKEFLAGS='' make -s -C "$ROOT" BUILD="$PWD/old" CC="$PWD/old-cc" CFLAGS=-O2 "$PWD/old/obj/kernels/narrow_x86_64.o"
    [ "$(loops_in objdump old/obj/kernels/narrow_x86_64.o | cut -d' ' -f1 | xargs)" = "avx512_bf16 avx512_fp16 avx512_vnni avx_vnni" ]
}

@test "a run has a peak for each narrow type that runs here, and --precision takes it" {
    local types isa
    types=$(rafter list --json | jq -r '[."narrow types"[] | select(."runs here" == "yes") | .precision] | unique[]')
    [ -n "$types" ] || skip "this processor has no narrow type"
    tiny_config
    rafter run --suite roofs --config tiny.ini --out run | grep "Narrow peaks: "
    [ -s run/plots/peaks-cpu.gp ]
    for type in $types; do
        peak=$(jq ".figures[\"cpu.$type.peak\"].value" run/machine.json)
        rafter get run "cpu.$type.peak@threads=1"
        near "$(rafter predict kernel run --flops "$peak" --bytes 1 --level l1 --precision "$type" --json | jq .seconds)" 1 1e-6
    done
    isa=$(jq -r ".figures[\"cpu.$type.peak\"].isa" run/machine.json)
    rafter measure fma --precision "$type" --isa "$isa" --time 0.02 --json | jq -e ".precision == \"$type\" and .flops.isa == \"$isa\""
    refuses 2 "precision must be" rafter measure fma --precision int4
}
