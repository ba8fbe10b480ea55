#!/usr/bin/env bats
# The OpenCL back end, run for real on PoCL. The worker verifies every kernel, copy and mode before it times them.
load ../support/common
load scripted

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    if [ ! -x "$BUILD/tests/rafter-gpu-disguised" ] || [ ! -e /etc/OpenCL/vendors/pocl.icd ]; then
        [ -z "${CI:-}" ] && skip "OpenCL's headers or PoCL are not installed"
    fi
    # PoCL would otherwise compile each kernel anew for every launch shape.
    export OCL_ICD_VENDORS=pocl.icd POCL_CACHE_DIR=${BUILD%/sanitize}/pocl-cache POCL_WORK_GROUP_SPECIALIZATION=0
    SMALL+=(--memory 8MiB --seconds 0.2)
}

# ran TEST: the kernels, with their precisions or variants, that the test has timed.
ran() {
    jq -rs --arg test "$1" '(map(select(.record == "sample").case) | unique) as $sampled
        | map(select(.test == $test and (.id | IN($sampled[]))) | [.kernel, .precision // .variant // empty] | join("."))
        | unique | join(" ")' run/samples/gpu.jsonl
}

@test "a CPU is measured only on request, and is called one" {
    CUDA_VISIBLE_DEVICES="" refuses 4 "only the CPU, which --backend opencl measures" rafter-gpu --dry-run
    OCL_ICD_VENDORS=$PWD refuses 4 "no OpenCL device is visible" rafter-gpu --backend opencl --dry-run
    WORKER=rafter-gpu measure "" --backend opencl
    [[ $output == *"Roofs of gpu0: CPU "* && $output == *"gpu0 is no GPU"* && $output != *"Shared memory"* ]]
    [[ $(ran compute) == *"fma.fp32 fma.fp64 "*"mul_add.fp32 mul_add.fp64" ]]
    [ "$(ran bandwidth)" = "copy load update" ]
    [ "$(ran intensity)" = polynomial.fp64 ]
    [ "$(ran memcpy)" = clEnqueueCopyBuffer ]
    [ "$(ran transfer | wc -w)" -eq 6 ]
    for key in fp64.peak fp32.peak h2d.pinned.time; do
        grep -qF "\"gpu0.$key\"" run/machine.json
    done
    [ -s run/plots/roofline-gpu0-fp32.gp ]
}

@test "the kernels are right in the form that a GPU gets, and so is every memory mode" {
    # The study is planned by the clock, so it gets far more time than its few cells take.
    WORKER=$BUILD/tests/rafter-gpu-disguised measure "" --study-size 4KiB --most-reuses 1 --seconds 2
    [ "$(ran shared)" = load ]
    [ "$(ran streams)" = streams_copy.fp64 ]
    [ "$(ran intensity)" = polynomial.fp64 ]
    [ "$(ran study)" = "update.pageable update.pinned update.prefetch update.unified update.zero_copy" ]
    grep -qF '"fffe:c1:02.1"' run/machine.json
    [ "$(jq -s 'map(.block_threads) | max' run/samples/gpu.jsonl)" -eq 256 ]
    [ "$(jq -s 'map(.size) | max' run/samples/gpu.jsonl)" -eq $((6 << 20)) ]
}

@test "a GPU without FP64 or shared virtual memory gets the rest" {
    DISGUISE=poor WORKER=$BUILD/tests/rafter-gpu-disguised measure ""
    [ "$(ran compute)" = "fma.fp32 mul_add.fp32" ]
    [[ $output == *"no FP64 arithmetic"* && $output == *"cannot use managed memory"* ]]
}

@test "the kernels compile for AMD's GPUs with the counted arithmetic, unfused where it should be" {
    needs clang
    clang -x cl -cl-std=CL1.2 -target amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -O2 -S -emit-llvm -w \
        -DCHAINS=8 -DCHAIN_STEPS=64 -DVECTORS_PER_ROUND=4 -DSHARED_THREADS=256 -DSTREAM_COUNT=19 -DCHECKSUM_WORD=4 \
        -DVECTOR_WORDS=4 -DVECTOR_DOUBLES=2 -DWAVE=64 -DHAS_SHARED=1 -DFP64_LANES=1 -DFP64=double -DFP32_LANES=2 \
        -DFP32=float2 -DFP16_LANES=2 -DFP16=half2 "$ROOT/gpu/opencl/kernels.cl" -o kernels.ll
    for precision in fp64 fp32 fp16; do
        sed -n "/^define.* @fma_$precision(/,/^}/p" kernels.ll >fused
        sed -n "/^define.* @mul_add_$precision(/,/^}/p" kernels.ll >apart
        [ "$(grep -c 'call.*@_Z3fma' fused)" -eq 512 ]
        [ "$(grep -c ' = fmul [<dfh]' apart)" -eq 256 ]
        run ! grep -E 'contract|fmuladd|@_Z3fma' apart
    done
}

@test "either back end alone makes a worker, and with neither none is built" {
    plan() {
        MAKEFLAGS='' make -C "$ROOT" -n BUILD="$PWD/build" CUDA_ARCHS=90 "$@"
    }
    plan worker-gpu NVCC=no-nvcc >commands
    grep -E 'device_without_cuda.o .*device_with_opencl.o .*/rafter-gpu$' commands
    plan worker-gpu NVCC=true WITHOUT=opencl >commands
    grep -E 'device_with_cuda.o .*device_without_opencl.o .*/rafter-gpu$' commands
    run -2 plan worker-gpu NVCC=no-nvcc WITHOUT=opencl
    [[ $output == *"needs nvcc"*"or OpenCL's headers"* ]]
    refuses 4 "built without CUDA" "$BUILD/tests/rafter-gpu-disguised" --backend cuda
}
