#!/usr/bin/env bash
# The OpenCL back end on its first device against clpeak in alternating runs, and against CUDA where that reaches it.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

echo "OpenCL"
if [ ! -x "$BUILD/bin/rafter-gpu" ] || ! command -v clpeak >/dev/null; then
    echo "  skipped: it needs the GPU worker and clpeak"
    exit 0
fi
status=0
plan=$(rafter-gpu --dry-run --backend opencl --device 0 2>&1) || status=$?
if ((status != 0)); then
    echo "  skipped: ${plan#*: }"
    exit $((status == 4 ? 0 : status))
fi
head -n 1 <<<"$plan"

QUICK_SECONDS=15
touch "$WORK/reasons"
keys=(fp32.peak fp64.peak dram.bandwidth)
names=("FP32" "FP64" "memory bandwidth")
clpeak_tests=(--compute-sp --compute-dp --global-bandwidth)
# clpeak numbers devices within a platform; CLPEAK_DEVICE must name the one that is gpu0 here.
read -ra clpeak_device <<<"${CLPEAK_DEVICE:--p 0 -d 0}"

# keep BACKEND ROUND: measures with the quick profile's settings, and adds the time and the resolved figures to its lists.
keep() {
    mkdir -p "$WORK/$1$2/samples"
    seconds_of rafter-gpu --backend "$1" --device 0 --seconds "$QUICK_SECONDS" --transfer-size 64MiB \
        --out "$WORK/$1$2/samples/gpu.jsonl" >>"$WORK/$1.seconds"
    rafter fit "$WORK/$1$2" >/dev/null
    for key in "${keys[@]}" dram.load.bandwidth; do
        value=$(rafter get "$WORK/$1$2" "gpu0.$key" 2>"$WORK/reason") || continue
        grep unresolved "$WORK/reason" >>"$WORK/reasons" || echo "$value" >>"$WORK/$1.$key"
    done
}

best() {
    sort -g "$WORK/$1" | tail -n 1
}

# compare NAME KEY RIVAL
compare() {
    if [ -s "$WORK/opencl.$2" ] && [ -s "$WORK/$3.$2" ]; then
        report "$1, best of each: $(calculate "$(best "opencl.$2") / 1e9") G over $3" \
            "$(calculate "$(best "opencl.$2") / $(best "$3.$2")")" ">=" 0.97
    else
        echo "  $1 over $3: MISSED: one side has no figure"
    fi
}

has_cuda=$(rafter-gpu --dry-run --backend cuda --device 0 2>/dev/null) || true
for ((round = 0; round < ROUNDS; round++)); do
    keep opencl "$round"
    [ -z "$has_cuda" ] || keep cuda "$round"
    # All of clpeak's tests would take most of a minute on a small CPU, so they take turns unless rounds are few.
    for ((i = round % 3; i < 3; i += ROUNDS < 3 ? ROUNDS : 3)); do
        clpeak "${clpeak_device[@]}" --use-event-timer "${clpeak_tests[i]}" |
            awk '$1 ~ /^(float|double)[0-9]*$/ { print $3 * 1e9 }' >>"$WORK/clpeak.${keys[i]}"
    done
done

for i in 0 1 2; do
    compare "${names[i]}" "${keys[i]}" clpeak
    [ -z "$has_cuda" ] || compare "${names[i]}" "${keys[i]}" cuda
done
# clpeak only reads, while the roof may come from a kernel that also writes.
cp "$WORK/clpeak.dram.bandwidth" "$WORK/clpeak.dram.load.bandwidth"
compare "reading alone" dram.load.bandwidth clpeak
sort -u "$WORK/reasons" | sed 's/^/  left out: /'
report "the worker, seconds" "$(median <"$WORK/opencl.seconds")" "<=" "$QUICK_SECONDS"
