#!/usr/bin/env bash
# The GPU suite on device 0 against its limits, cuBLAS, plain copies and compute-sanitizer.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

echo "GPU"
if [ ! -x "$BUILD/bin/rafter-gpu" ]; then
    echo "  skipped: the worker was not built, which needs nvcc"
    exit 0
fi
status=0
plan=$(rafter-gpu --backend cuda --dry-run --device 0 2>&1) || status=$?
if ((status != 0)); then
    echo "  skipped: ${plan#*: }"
    exit $((status == 4 ? 0 : status))
fi
head -n 1 <<<"$plan"

seconds=$(seconds_of rafter run --suite gpu --backend cuda --device 0 --out "$WORK/run")
"$BUILD/tests/plain-copies" >"$WORK/copies"

# row NAME KEY DIVISOR [COMPARISON TARGET]: a figure that the device lacks is named, not reported.
row() {
    local value
    if value=$(rafter get "$WORK/run" "gpu0.$2" 2>"$WORK/reason") && [ -n "$3" ]; then
        report "$1" "$(calculate "$value / $3")" "${@:4}"
    else
        echo "  $1: not available: $(cat "$WORK/reason")"
    fi
}

fact() {
    sed -n "/\"record\":\"topology\"/s/.*\"$1\":\\([0-9.e+]*\\).*/\\1/p" "$WORK/run/samples/gpu.jsonl"
}

row "FP64 FMA over the limit at the observed clock" fp64.fma.share 1 ">=" 0.98
row "FP32 FMA over the limit at the observed clock" fp32.fma.share 1 ">=" 0.98
for precision in fp64 fp32 fp16; do
    row "${precision^^} FMA, TFLOP/s" "$precision.fma" 1e12
done
for precision in fp64 tf32 fp16; do
    row "cuBLAS ${precision^^} on tensor cores, TFLOP/s" "$precision.tensor" 1e12
done
row "device memory over cudaMemcpy within the device" dram.bandwidth \
    "$(rafter get "$WORK/run" gpu0.memcpy.d2d 2>/dev/null)" ">=" 1

# Only stacked memory has a bus of 1024 bits or more, and only it has a target.
bus_bits=$(fact dram.bus_bits) clock=$(fact dram.clock) target=()
((${bus_bits:-0} < 1024)) || target=(">=" 0.91)
row "device memory over its pin bandwidth" dram.bandwidth "${bus_bits:+${clock:+($clock * $bus_bits / 4)}}" "${target[@]}"

while read -r direction rate; do
    row "page-locked $direction over a plain large copy" "$direction.pinned.bandwidth" "$rate" ">=" 0.98
done <"$WORK/copies"
report "the whole suite, seconds" "$seconds" "<=" 60

if ! command -v compute-sanitizer >/dev/null; then
    echo "  compute-sanitizer: skipped: it is not installed"
    exit 0
fi
# So little memory also leaves out the matrix products: they are cuBLAS's code, and very large for a sanitizer.
for tool in memcheck racecheck initcheck; do
    status=0
    compute-sanitizer --tool "$tool" --error-exitcode 9 --target-processes all \
        rafter-gpu --backend cuda --device 0 --seconds 20 --sizes-per-octave 1 \
        --memory 16MiB --transfer-size 1MiB --study-size 1MiB --most-reuses 5 \
        --out "$WORK/$tool.jsonl" >"$WORK/output" 2>&1 || status=$?
    ((status == 0)) || tail -n 20 "$WORK/output"
    report "exit status under compute-sanitizer's $tool" "$status" "==" 0
done
