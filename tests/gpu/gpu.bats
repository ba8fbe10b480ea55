#!/usr/bin/env bats
# The GPU suite on the scripted device of tests/gpu, whose rates are the expected figures here.
load ../support/common
load scripted

# An installation whose GPU worker is the scripted one, and one whole run with it.
setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    mkdir bin pci
    cp "$BUILD/bin/rafter" bin/
    ln -s "$BUILD/tests/rafter-gpu-scripted" bin/rafter-gpu
    ln -s "$BUILD/share" share
    echo '8.0 GT/s PCIe' >pci/max_link_speed
    echo 8 >pci/max_link_width
    echo 0,1-1023 >pci/local_cpulist
    printf '[gpu]\nseconds = 12\ntransfer-size = 4MiB\nstudy-size = 256KiB\n' >gpu.ini
    bin/rafter run --suite gpu --config gpu.ini --out run >/dev/null
    bin/rafter show run --all >summary.txt
    export RUN=$BATS_FILE_TMPDIR/run
}

# Reads lines of key and value.
expect_figures() {
    while read -r key value; do
        near "$(rafter get "$RUN" "gpu0.$key")" "$value" "$1"
    done
}

@test "the best launch shape gives each of the device's rates back" {
    expect_figures 0.002 <<END
clock 0.9e9
fp64.peak 228.1e9
fp64.nofma 114.05e9
fp32.fma 456.2e9
fp32.fma.share 0.99
fp16.fma 912.4e9
fp16.nofma 456.2e9
fp64.tensor 400e9
tf32.tensor 3000e9
fp32.tensor 3000e9
fp16.tensor 6000e9
shared.bandwidth 220e9
l1.bandwidth 200e9
l2.bandwidth 80e9
l2.copy.bandwidth 72e9
dram.bandwidth 30e9
dram.update.bandwidth 27e9
streams19.copy 27e9
memcpy.d2d 24e9
launch.latency 6e-6
launch.interval 2.02e-6
END
    expect_figures 0.25 <<END
l1.capacity 65536
l2.capacity 2097152
END
}

@test "transfers are fitted as a latency and a bandwidth" {
    expect_figures 0.002 <<END
h2d.pinned.bandwidth 4e9
h2d.pinned.latency 4e-6
d2h.pinned.line.bandwidth 4e9
duplex.pinned.bandwidth 8e9
h2d.pageable.bandwidth 1e9
duplex.pageable.bandwidth 1e9
END
}

@test "a study cell is 2Wk over the whole cycle" {
    # cell MODE K SECONDS_PER_BYTE KERNEL_RATE: the scripted cycle, with its launches and its wait.
    cell() {
        awk -v mode="$1" -v k="$2" -v moving="$3" -v rate="$4" 'BEGIN { w = 262144
            print "study." mode ".bandwidth@reuse=" k, 2 * w * k / (2 * w * moving + k * (2e-6 + 2 * w / rate) + 4e-6) }'
    }
    {
        cell pinned 1 0.25e-9 72e9
        cell pinned 50 0.25e-9 72e9
        cell pageable 10 1e-9 72e9
        cell zero_copy 100 0 6e9
        cell unified 20 2e-9 72e9
        cell prefetch 5 0.33333e-9 72e9
        echo study.break_even 2
    } >expected
    expect_figures 0.001 <expected
    grep -F 'Break-even: at 256 KiB, page-locked copies beat zero-copy from 2 reuses on.' "$RUN/../summary.txt"
}

@test "the summary shows each limit beside its figure" {
    summary=$(rafter show "$RUN" --all | tr -s ' ')
    [[ $summary == *"FP64 FMA 228 GFLOP/s 256 GFLOP/s 89% 99%"* ]]
    [[ $summary == *"DRAM 30.0 GB/s 32.0 GB/s 94%"* ]]
    [[ $summary == *"Host to device, page-locked 4.00 us 4.00 GB/s 7.88 GB/s 51%"* ]]
    [[ $summary != *unresolved* && $summary != *NUMA* ]]
}

@test "the charts show the host link, the intensity sweep, every mode and the winners" {
    needs gnuplot
    cd "$RUN/plots"
    rafter plot "$RUN" --roofs all -o "$BATS_TEST_TMPDIR/all.svg"
    grep -q 'Host link: 4.00 GB/s' "$BATS_TEST_TMPDIR/all.svg"
    grep -q 'polynomial in L2' "$BATS_TEST_TMPDIR/all.svg"
    grep -q 'TF32 tensor' roofline-gpu0-fp32.svg
    grep -q 'L2: 80.0 GB/s' bandwidth-gpu0.svg
    grep -q 'Both at once, pageable' transfers-gpu0.svg
    for mode in 'Pageable copies' 'Page-locked copies' Zero-copy 'Unified, on demand' 'Unified, prefetched'; do
        grep -q "$mode" memory-modes-gpu0.svg
    done
    [ "$(grep -o '^# .*' memory-winners-gpu0.dat | grep -cE 'Zero-copy|Page-locked')" -eq 2 ]
    run ! grep -q Pageable memory-winners-gpu0.svg
}

@test "the CPU's locality map is drawn beside the modes" {
    mkdir -p run/samples
    cp "$RUN/samples/gpu.jsonl" run/samples
    cat >run/samples/memory.jsonl <<END
{"record":"header","host":"a","format":"rafter-samples","version":1,"suite":"memory"}
{"record":"crew","host":"a","device":"cpu","threads":1,"cache_bytes":[32768],"cache_instances":[1]}
{"record":"case","host":"a","id":1,"test":"locality","device":"cpu","threads":1,"size":1e8,"bytes":2e8,"block":4096,"reuses":1}
{"record":"sample","host":"a","case":1,"iterations":1,"seconds":[0.01]}
{"record":"end","host":"a"}
END
    rafter fit run
    grep -q 'The CPU on its own memory' run/plots/memory-modes-gpu0.gp
}

@test "figures above their limits are unresolved" {
    mkdir pci
    echo '2.5 GT/s PCIe' >pci/max_link_speed
    echo 4 >pci/max_link_width
    measure "bus=64 ratio=4"
    [[ $output == *"FP64 FMA 228 GFLOP/s 128 GFLOP/s 178% 198% - unresolved"* ]]
    [[ $output == *"DRAM 30.0 GB/s 16.0 GB/s 18"?"% - - unresolved"* ]]
    [[ $output == *"4.00 GB/s 1.00 GB/s 400% - unresolved"* ]]
    [[ $output == *"FP32 FMA 456 GFLOP/s 512 GFLOP/s 89% 99% 4"??" to 4"??" GFLOP/s stable"* ]]
    [[ $output == *"above the limit from the device's attributes"* ]]
}

@test "the budget holds, and cells that would overrun it are unmeasured" {
    measure "tell=1 blas=0" --seconds 4 --study-size 16MiB --most-reuses 1000 2>spent
    awk '{ exit !($1 <= 4) }' spent
    [[ $output == *"cells are unmeasured"* && $output == *"skipped the tensor cores: cuBLAS cannot be loaded"* ]]
    grep -qi nan run/plots/memory-modes-gpu0.dat
}

@test "a Kepler device skips what it lacks, with the reasons" {
    measure "capability=35 prefetch=0" --seconds 4
    [[ $output == *"no FP16 arithmetic"* && $output == *"skipped the tensor cores: the device has none"* ]]
    [[ $output == *"cannot prefetch managed memory"* && $output == *"may cross NUMA nodes"* ]]
    rafter get run gpu0.study.unified.bandwidth@reuse=1
    run ! rafter get run gpu0.fp16.fma
}

@test "products that would run on the ordinary units give no tensor ceiling" {
    NVIDIA_TF32_OVERRIDE=0 measure free=7.9
    [[ $output == *"TF32 was skipped: NVIDIA_TF32_OVERRIDE"* ]]
    rafter get run gpu0.fp16.tensor
    run ! rafter get run gpu0.tf32.tensor
    rm -r run
    measure "capability=75 free=7.9"
    [[ $output == *"skipped the tensor cores: the device has none"* ]]
}

@test "modes that the device lacks are skipped, and no break-even is made up" {
    measure "managed=0 mapped=0 free=3"
    [[ $output == *"cannot use managed memory"* && $output == *"cannot map host memory"* ]]
    [[ $output == *"Too few cells have both"* ]]
    run ! rafter get run gpu0.study.break_even
}

@test "no setting gets more managed memory than is free, and parts without room are skipped" {
    measure free=3 --seconds 4 --study-size 16MiB --most-reuses 1
    [[ $output == *"the mode unified is unmeasured from 4 MiB on: that is over half of the device's free memory"* ]]
    [[ $output == *"skipped the working-set sweep: only 3 MiB of the device's memory is free"* ]]
    [[ $output == *"Break-even: none at 1 MiB"* ]]
}

@test "too little memory for a DRAM test leaves it unresolved" {
    measure "free=12 pinned=0 blas=0"
    [[ $output == *"too short for a valid DRAM test"* && $output == *"too short for a working set well beyond L2"* ]]
    [[ $output == *"skipped the transfers: cudaMalloc: out of memory"* ]]
}

@test "every device is measured unless one is picked, and a busy one is skipped" {
    measure "devices=3 busy=1 free=3"
    rafter get run gpu0.launch.latency
    rafter get run gpu2.launch.latency
    [[ $output == *"gpu1 (PCI 0000:1b:00.0, "*") was skipped: cudaSetDevice"* ]]
    run -0 env SCRIPT=devices=3 "$BATS_FILE_TMPDIR/bin/rafter" run --suite gpu --device 2 --dry-run
    [[ $output == *"gpu2: Scripted device"* && $output != *gpu0* ]]
    SCRIPT=devices=2 refuses 2 "there is no device 2; the last one is 1" "$WORKER" --device 2
}

@test "without a driver or a device the suite is unavailable, and writes nothing" {
    SCRIPT=driver=0 refuses 4 "unavailable: no NVIDIA driver" "$WORKER" --dry-run
    SCRIPT=devices=0 refuses 4 "no CUDA device" "$WORKER" --out samples.jsonl
    [ ! -e samples.jsonl ]
    SCRIPT=busy=0 refuses 4 "the device is busy" "$WORKER"
    SCRIPT=driver=0 refuses 1 "the gpu suite cannot run: no NVIDIA driver" "$BATS_FILE_TMPDIR/bin/rafter" run --suite gpu
}

@test "a CUDA error names the call and keeps the samples so far" {
    mkdir -p run/samples
    SCRIPT=crash=1500 refuses 1 "cudaLaunchKernel: unspecified launch failure" "$WORKER" "${SMALL[@]}" --out run/samples/gpu.jsonl
    run -0 rafter fit run
    [[ $output == *"a partial run"* ]]
    near "$(rafter get run gpu0.fp64.peak)" 228.1e9 0.002
}

@test "a kernel, copy, product or mode that loses work is caught" {
    while read -r script message; do
        SCRIPT="${script//,/ }" refuses 1 "$message" "$WORKER" "${SMALL[@]}" --memory 8MiB
    done <<END
broken=3 compute ceilings: the kernel fma for fp64
broken=8 the kernel mul_add for fp16
broken=9 compute ceilings: the kernel load
broken=10 working-set sweep: the kernel load
broken=11 intensity sweep: the kernel polynomial
broken=12 working-set sweep: the kernel load
broken=13 intensity sweep: the kernel polynomial
broken=14 the kernel copy
broken=15 the kernel update
broken=16 the kernel streams_copy
lost=0,free=6 transfers: a copy between host and device gave wrong data
lost=1,free=6 transfers: a copy between host and device gave wrong data
short=1,free=7.9,pinned=0 a matrix product gave wrong data
lossy=3,free=3 the mode zero_copy at 4 KiB gave wrong data
lossy=4,free=3 the mode prefetch at 4 KiB gave wrong data
END
}

@test "bad settings are refused" {
    refuses 2 "study-size must be a size from 4 KiB" "$WORKER" --study-size 1KiB
    refuses 2 "most-reuses must be a whole number" "$WORKER" --most-reuses 0
    refuses 2 "device must be a whole number" "$WORKER" --device -1
    touch taken
    refuses 1 "cannot create taken" "$WORKER" --out taken
}

@test "a mode does not win a cell because its rivals are unmeasured there" {
    # The cases stay, but page-locked copies lose their samples beyond one use, and pageable ones beyond five.
    mkdir -p run/samples
    awk -F '[:,}]' '/"record":"case".*"test":"study"/ { reuse = $(NF - 1)
            if ((/"pinned"/ && /"size":262144/ && reuse > 1) || (/"pageable"/ && reuse > 5)) dropped[$6] = 1 }
        !(/"record":"sample"/ && $6 in dropped)' "$RUN/samples/gpu.jsonl" >run/samples/gpu.jsonl
    rafter fit run >/dev/null
    rafter show run --all >summary.txt
    cat summary.txt
    grep -E '^ +1 .* Zero-copy$' summary.txt
    grep -E '^ +2 .* -$' summary.txt
    grep -F 'Break-even: at 64 KiB' summary.txt
    [ "$(grep -c '^262144 ' run/plots/memory-winners-gpu0.dat)" -eq 1 ]
    [ "$(grep -c '^65536 ' run/plots/memory-winners-gpu0.dat)" -eq 7 ]
}
