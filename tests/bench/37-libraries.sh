#!/usr/bin/env bash
# The libraries suite, alternated with direct calls of OpenBLAS at the sizes that it found best; and the narrow peaks.
# The issue limits, in operations per cycle, are not detected: BF16_LIMIT and INT8_LIMIT default to Zen 4's, and to Zen 5's
# on AMD's family 26. FP16_LIMIT has no default.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

blas=$(ldd "$BUILD/tests/bench-direct-gemm" | awk '/libopenblas/ { print $3 }')
pipes=$(awk '/^cpu family/ { print ($4 == 26 ? 2 : 1); exit }' /proc/cpuinfo)
declare -A limit=([bf16]=${BF16_LIMIT:-$((64 * ${pipes:-1}))} [int8]=${INT8_LIMIT:-$((128 * ${pipes:-1}))} [fp16]=${FP16_LIMIT:-})
keys=(dgemm sgemm)
(($(nproc) == 1)) || keys+=(dgemm@threads=1 sgemm@threads=1)

for round in $(seq "$ROUNDS"); do
    folder=$WORK/libraries$round
    rafter run --suite libraries --profile "$PROFILE" --blas "$blas" --out "$folder" >/dev/null 2>&1
    for key in "${keys[@]}"; do
        read -r rate threads order large large_rate < <(jq -r --arg key "library.$key" '.figures[$key] as $best | .curves[$key] |
            [$best.value, $best.threads, .x[.y | index(max)], .x[-1], .y[-1]] | @tsv' "$folder/machine.json")
        direct() { OPENBLAS_NUM_THREADS=$threads "$BUILD/tests/bench-direct-gemm" "$key" "$1"; }
        calculate "$rate / $(direct "$order")" >>"$WORK/$key.best"
        calculate "$large_rate / $(direct "$large")" >>"$WORK/$key.largest"
        rafter get "$folder" "library.${key/gemm/gemm.share}" >>"$WORK/$key.share" 2>/dev/null
    done
    seconds_of rafter run --suite roofs --profile quick --out "$WORK/roofs$round" >>"$WORK/seconds"
done

echo "Libraries: medians of $ROUNDS $PROFILE runs of $blas"
for key in "${keys[@]}"; do
    ratio=$(median <"$WORK/$key.best")
    report "$key over a direct call" "$ratio"
    report "$key: distance from it" "$(calculate "($ratio > 1 ? $ratio - 1 : 1 - $ratio)")" "<=" 0.05
    report "$key over a direct call, at the largest size" "$(median <"$WORK/$key.largest")"
    report "$key over the FMA ceiling" "$(median <"$WORK/$key.share")" "<=" 1
done

echo "Narrow types: medians of $ROUNDS quick roofs runs"
report "seconds for a quick run, at most" "$(sort -g "$WORK/seconds" | tail -n 1)" "<=" 5
for key in {bf16,fp16,int8}.peak{,@threads=1}; do
    rates=$(jq --arg key "cpu.$key" '.figures[$key].per_cycle // empty' "$WORK"/roofs*/machine.json)
    own=${limit[${key%%.*}]}
    [ -n "$rates" ] || continue
    report "$key per cycle" "$(median <<<"$rates")"
    [ -z "$own" ] || report "$key over the issue limit of $own" "$(calculate "$(median <<<"$rates") / $own")" ">=" 0.97
done
