#!/usr/bin/env bats
# The compiled GPU code: the instructions that the worker counts are the ones that are there.
load ../support/common

setup() {
    [ -e "$BUILD/obj/gpu/cuda/kernels.cu.o" ] || skip "the CUDA back end was not built, which needs nvcc"
    cd "$BATS_TEST_TMPDIR" || return
}

# expect_counts FILE START: reads lines of kernel, count and pattern. START is the word before a kernel's name.
# Every copy of the kernel in the file, one per architecture, must match the pattern on that many lines.
expect_counts() {
    while read -r kernel count pattern; do
        found=$(awk -v start="$2" -v kernel="$kernel" -v pattern="$pattern" '
            $0 ~ start { on = $0 ~ start " " kernel "([(]|$)"; if (on) counts[++copies] = 0 }
            on && $0 ~ pattern { counts[copies]++ }
            END { for (i = 1; i <= copies; i++) print counts[i] }' "$1" | sort -u | xargs)
        echo "$kernel has $found of $pattern, and should have $count"
        [ "$found" = "$count" ]
    done
}

@test "the real worker starts with no device, and says why it cannot run" {
    CUDA_VISIBLE_DEVICES="" refuses 4 "unavailable: " rafter-gpu --backend cuda --dry-run
    run -0 rafter-gpu --help
    [[ $output == *--study-size* ]]
}

@test "the PTX has the counted arithmetic, unfused where it should be, and the intended loads" {
    command -v nvcc >/dev/null || skip "nvcc is not on the path"
    nvcc -I"$ROOT" -arch="$(nvcc --list-gpu-arch | grep -m 1 -E '_[7-9].$')" -ptx "$ROOT/gpu/cuda/kernels.cu" -o kernels.ptx
    expect_counts kernels.ptx '[.]entry' <<END
fma_fp64 512 fma.rn.f64
fma_fp32 512 fma.rn.f32
fma_fp16 512 fma.rn.f16x2
mul_add_fp64 256 mul.rn.f64
mul_add_fp64 256 add.rn.f64
mul_add_fp32 256 mul.rn.f32
mul_add_fp32 256 add.rn.f32
mul_add_fp16 256 mul.rn.f16x2
mul_add_fp16 256 add.rn.f16x2
tile_load 4 ld.global.cg.v4
tile_polynomial 4 ld.global.cg.v4
tile_copy 4 st.global.v4
tile_update 4 st.global.v4
resident_polynomial 4 ld.global.nc.v4
streams_copy 19 ld.global.[fbu]64
streams_copy 19 st.global.[fbu]64
END
    run ! grep -F .local kernels.ptx
}

@test "the machine code of every architecture keeps them, and spills nothing" {
    needs cuobjdump nvdisasm
    cuobjdump -sass "$BUILD/bin/rafter-gpu" >kernels.sass
    expect_counts kernels.sass 'Function :' <<END
fma_fp64 512 [ ]DFMA
fma_fp32 512 [ ]FFMA
mul_add_fp64 256 [ ]DMUL
mul_add_fp64 256 [ ]DADD
mul_add_fp32 256 [ ]FMUL
mul_add_fp32 256 [ ]FADD
tile_load 4 LDG.*[.]128
tile_polynomial 4 LDG.*[.]128
tile_copy 4 STG.*[.]128
tile_update 4 LDG.*[.]128
resident_polynomial 4 LDG.*[.]128
streams_copy 19 STG.*[.]64
END
    run ! grep -E ' (LDL|STL)' kernels.sass
}
