#!/usr/bin/env bats
# The GPU suite on scripted nodes whose devices are many, unusable, faulty, slow or shared.
load ../support/common
load scripted

# studied: the devices that have a measured cell of the memory study.
studied() {
    jq -rs '(map(select(.record == "sample").case) | unique) as $sampled
        | map(select(.test == "study" and (.id | IN($sampled[]))).device) | unique | join(" ")' run/samples/gpu.jsonl
}

@test "a node whose only device is unusable skips the suite, with advice that can be followed" {
    while read -r script message; do
        SCRIPT="${script//,/ }" refuses 4 "$message" "$WORKER" --dry-run
    done <<END
busy=0 gpu0 (PCI 0000:1a:00.0, UUID GPU-ab000000-0000-0000-0000-000000000000): cudaSetDevice: the device is busy
toolkit=13000,capability=70 CUDA 13 cannot compile for compute capability 7.0; rebuild with CUDA 12
toolkit=13020,capability=52 rebuild with CUDA 12
toolkit=12040,capability=35 rebuild with CUDA 11
toolkit=12040,capability=70 rebuild with 70 in CUDA_ARCHS
toolkit=13000,capability=75,devices=3 rebuild with 75 in CUDA_ARCHS; 2 more devices cannot be used
END
    mkdir bin
    cp "$BUILD/bin/rafter" bin/
    ln -s "$WORKER" bin/rafter-gpu
    ln -s "$BUILD/share" share
    ln -s /bin/true bin/rafter-cpu
    run -0 env SCRIPT=busy=0 bin/rafter run --dry-run
    [[ $output == *"gpu: skipped: gpu0"*"the device is busy"* ]]
    # It turns busy after the dry run.
    rm bin/rafter-gpu
    # shellcheck disable=SC2016 # the script's own
    printf '#!/bin/sh\ncase "$*" in *--dry-run*) ;; *) export SCRIPT=busy=0 ;; esac\nexec "%s" "$@"\n' "$WORKER" >bin/rafter-gpu
    chmod +x bin/rafter-gpu
    tiny_config
    ln -sf "$BUILD/bin/rafter-cpu" bin/rafter-cpu
    bin/rafter run --config tiny.ini --out late
    [ "$(jq -r 'select(.suite == "gpu").state' late/samples/run.jsonl)" = skipped ]
    [ ! -e late/samples/gpu.jsonl ]
    run -0 env SCRIPT="devices=2 busy=0" "$WORKER" --dry-run
    [[ $output == *"gpu0: "*"cannot be used: cudaSetDevice"*"gpu1: "* ]]
}

@test "a faulty device is named, and the later ones are measured" {
    for script in "faulty=1 crash=5" killed=1 fallen=1; do
        rm -rf run
        mkdir -p run/samples
        SCRIPT="devices=3 free=3 $script" refuses 1 \
            "gpu1 (PCI 0000:1b:00.0, UUID GPU-ab000000-0000-0000-0000-000000000001): " \
            "$WORKER" "${SMALL[@]}" --out run/samples/gpu.jsonl
        summarize
        [[ $output == *"000000000001) failed: "* ]]
        near "$(rafter get run gpu2.launch.latency)" 6e-6 0.002
    done
    grep -F '"0000:1c:00.0"' run/machine.json
    grep -F '"GPU-ab000000-0000-0000-0000-000000000002"' run/machine.json
}

@test "however short the time, each of eight devices gets its roofs and each model its study" {
    measure "devices=8 busy=0 other=5 slow=3 free=9 blas=0" --seconds 0.6
    [ "$(studied)" = "gpu1 gpu5" ]
    for device in 1 2 4 5 6 7; do
        near "$(rafter get run "gpu$device.fp64.peak")" 228.1e9 0.002
    done
    rafter get run gpu1.study.zero_copy.bandwidth@reuse=1
    rafter get run gpu5.study.unified.bandwidth@reuse=1
    [[ $output == *"The memory study of gpu1 stands for the other devices"* ]]
    [[ $output == *"gpu3 (PCI 0000:1d:00.0) is slower than others of its model: its FP64 peak is 80% of gpu1's"* ]]
    [ "$(grep -c 'is slower than' summary.txt)" -eq 1 ]
}

@test "the link's roof is never below its best sample" {
    measure "sag=1.5 free=17 blas=0" --transfer-size 4MiB
    # 1 MiB at 4 GB/s, and the wait.
    near "$(rafter get run gpu0.h2d.pinned.bandwidth)" 3.9399e9 0.001
    near "$(rafter get run gpu0.d2h.pinned.bandwidth)" 3.9399e9 0.001
}

@test "a device that others use is named, and its figures are not called stable" {
    measure "tenants=2 late=1 free=3"
    [[ $output == *"gpu0 (PCI 0000:1a:00.0) was shared: 2 other processes used it"* ]]
    grep -E 'Launch and wait .* noisy' summary.txt
    measure "taken=4096 free=3"
    [[ $output == *"was shared: 4 GiB of its memory was already taken"* ]]
    measure free=3
    [[ $output != *"was shared"* ]]
}

@test "a device that hangs is named, and the next one is measured" {
    mkdir -p run/samples
    SCRIPT="devices=2 free=3 hung=0" refuses 1 "did not respond" "$WORKER" "${SMALL[@]}" --patience 3 --out run/samples/gpu.jsonl
    summarize
    [[ $output == *"gpu0 (PCI"*"failed: the driver did not respond"* ]]
    near "$(rafter get run gpu1.launch.latency)" 6e-6 0.002
}

@test "zero-copy that outruns the link is left out, unless CUDA vouches for it" {
    measure free=3
    mv run/samples/gpu.jsonl whole.jsonl
    for change in '.' 'del(.capability)'; do
        jq -c "if .record == \"topology\" then .\"link.limit\" = 1e3 | $change else . end" whole.jsonl >run/samples/gpu.jsonl
        summarize
        grep -q 'study.zero_copy' run/machine.json && kept=yes || kept=no
        [ "$kept" = "$([ "$change" = . ] && echo yes || echo no)" ]
    done
    [[ $output == *"zero-copy is left out"* ]]
}

@test "Ada's L1 has the limit of its shared memory" {
    measure "capability=89 free=9 blas=0"
    [[ $output == *"220 GB/s 256 GB/s"* && $output == *"L1 200 GB/s 256 GB/s"* ]]
}

@test "the worker looks for cuBLAS where NVIDIA's HPC SDK keeps it" {
    mkdir -p sdk/cuda/12.4/{bin,targets/x86_64-linux/lib} sdk/math_libs/12.4/lib64
    printf '#!/bin/sh\necho "#$ LIBRARIES= -L%s/sdk/cuda/12.4/bin/../targets/x86_64-linux/lib"\n' "$PWD" >nvcc
    chmod +x nvcc
    MAKEFLAGS='' make -C "$ROOT" -n worker-gpu BUILD="$PWD/build" NVCC="$PWD/nvcc" CUDA_ARCHS=90 >commands
    grep -F -- "-rpath -Xlinker $(pwd -P)/sdk/math_libs/12.4/lib64" commands
}

@test "each device is measured once, by CUDA where that works, and a CPU only on request" {
    # drivers OPTION...: how each device of the plan is reached.
    drivers() {
        "$WORKER" --dry-run "$@" | sed -n 's/^  \(gpu[0-9]*\):.* through \([A-Za-z]*\),.*/\1=\2/p' | xargs
    }
    export SCRIPT="devices=2 opencl=1 cpus=1"
    [ "$(drivers)" = "gpu0=CUDA gpu1=CUDA gpu2=OpenCL" ]
    [ "$(drivers --backend cuda)" = "gpu0=CUDA gpu1=CUDA" ]
    [ "$(drivers --backend opencl)" = "gpu0=OpenCL gpu1=OpenCL gpu2=OpenCL gpu3=OpenCL" ]
    [ "$(SCRIPT="opencl=1 doomed=1" drivers)" = "gpu0=CUDA" ]
    SCRIPT="devices=0 opencl=0 cpus=1" refuses 4 "only the CPU, which --backend opencl measures" "$WORKER"
    refuses 2 "backend" "$WORKER" --backend hip
    measure "capability=70 toolkit=13000 opencl=0 free=3"
    [[ $output == *"gpu0 was measured through OpenCL, because: CUDA 13 cannot compile"* ]]
    run ! rafter get run gpu1.launch.latency
}

@test "a driver that CUDA cannot use is named, whether or not OpenCL steps in" {
    SCRIPT=mismatch=1 refuses 4 "cudaGetDeviceCount: the driver is too old" "$WORKER" --dry-run
    measure "mismatch=1 opencl=0 free=3"
    [[ $output == *"CUDA reaches no device: cudaGetDeviceCount: the driver is too old."* ]]
    measure "driver=0 opencl=0 free=3"
    [[ $output != *"CUDA reaches no device"* ]]
}

@test "the link of a bridge within a card is no limit" {
    mkdir pci
    echo '2.5 GT/s PCIe' >pci/max_link_speed
    echo 1 >pci/max_link_width
    measure "free=17 blas=0"
    run ! grep -qF link.limit run/samples/gpu.jsonl
    grep -E 'page-locked .* stable' summary.txt
}

@test "a device with small blocks and buffers, no FP64 and unknown caches gives its rates back" {
    measure "devices=0 opencl=1" --seconds 8 --study-size 16MiB --most-reuses 1
    [[ $output == *"gpu0 has no FP64 arithmetic"* && $output == *"skipped the intensity sweep: it needs FP64"* ]]
    [[ $output == *"from 16 MiB on: that is more than one of the device's buffers can hold"* ]]
    [[ $output == *"levels are inferred"* && $output == *"gpu0 DRAM: unresolved"* ]]
    near "$(rafter get run gpu0.fp32.peak)" 456.2e9 0.002
    near "$(rafter get run gpu0.l1.bandwidth)" 200e9 0.002
    near "$(rafter get run gpu0.l2.bandwidth)" 80e9 0.002
    rafter get run gpu0.study.zero_copy.bandwidth@reuse=1
    run ! rafter get run gpu0.fp64.peak
    run ! rafter get run gpu0.clock
}
