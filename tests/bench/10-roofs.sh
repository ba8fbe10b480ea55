#!/usr/bin/env bash
# Quick roofs runs, alternated with likwid-bench's best kernel for each row and with OpenBLAS's DGEMM.
# The core's limits are not detected: ISSUE_LIMIT (flop/cycle) and PORT_LIMIT (B/cycle) default to Zen 3's.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/bench/likwid.bash
source "$(dirname "$0")/likwid.bash"

rafter run --suite roofs --profile quick --out "$WORK/first" >/dev/null 2>&1
threads=$(figure "$WORK/first" cpu.fp64.peak threads)
mapfile -t levels < <(jq -r '.curves | keys_unsorted[] | select(endswith(".plateau")) | split(".")[1]' "$WORK/first/machine.json")
declare -A size kernel rate field key
for row in "${levels[@]}"; do
    key[$row]=cpu.$row.bandwidth field[$row]=MByte rate[$row]=$(figure "$WORK/first" "cpu.$row.bandwidth" value)
    size[$row]=$(jq --arg row "$row" '.curves["cpu.\($row).plateau"].x | if $row == "dram" then .[1] else .[0] * .[1] | sqrt end | floor' "$WORK/first/machine.json")
    candidates='load|copy|update|daxpy|stream|triad|ddot'
    [ "$row" != dram ] || candidates+='|(copy|stream|triad|store)_mem'
    kernel[$row]=$(likwid_best "$candidates" "${size[$row]}" "$threads" "${rate[$row]}" MByte)
done
key[peak]=cpu.fp64.peak field[peak]=MFlops size[peak]=$((16000 * threads)) rate[peak]=$((10000000000 * threads))
kernel[peak]=$(likwid_best peakflops "${size[peak]}" "$threads" "${rate[peak]}" MFlops)

for round in $(seq "$ROUNDS"); do
    folder=$WORK/run$round
    seconds_of rafter run --suite roofs --profile quick --out "$folder" >>"$WORK/seconds"
    for row in peak "${levels[@]}"; do
        echo "$(figure "$folder" "${key[$row]}" value) $(figure "$folder" "${key[$row]}" per_cycle)" \
            "$(likwid_rate "${kernel[$row]}" "${size[$row]}" "$threads" "${rate[$row]}" "${field[$row]}")" \
            "$(figure "$folder" "${key[$row]}" verdict)" >>"$WORK/$row"
    done
    calculate "$(OPENBLAS_NUM_THREADS=$threads "$BUILD/tests/bench-libraries" dgemm) / $(figure "$folder" cpu.fp64.peak value)" >>"$WORK/dgemm"
done

column() { awk "{ print $2 }" "$WORK/$1" | median; }
# The largest distance of a column from its median.
scatter() { awk -v m="$(column "$1" "$2")" "{ d = ($2) / m - 1; d = d < 0 ? -d : d; if (d > most) most = d } END { print most + 0 }" "$WORK/$1"; }

echo "Roofs: medians of $ROUNDS quick runs on $threads threads"
report "seconds for a quick run, at most" "$(sort -g "$WORK/seconds" | tail -n 1)" "<=" 5
report "levels found" "${#levels[@]}"
# shellcheck disable=SC2016 # the columns are awk's
{
    report "FP64 peak over the issue limit of ${ISSUE_LIMIT:=24} flop/cycle" "$(column peak "\$2 / $ISSUE_LIMIT")" ">=" 0.97
    report "L1 over the port limit of ${PORT_LIMIT:=96} B/cycle" "$(column l1 "\$2 / $PORT_LIMIT")" ">=" 0.93
    report "DGEMM over the peak, at most" "$(sort -g "$WORK/dgemm" | tail -n 1)" "<" 1
    for row in peak "${levels[@]}"; do
        limit=0.15
        if [[ $row == peak || $(jq ".hardware[\"cpu.$row.cores\"]" "$WORK/first/machine.json") == 1 ]]; then
            limit=0.05
        fi
        report "$row: Rafter, in 1e9/s ($(grep -c stable "$WORK/$row" || true) of $ROUNDS stable)" "$(column "$row" '$1 / 1e9')"
        report "$row: likwid-bench ${kernel[$row]}, in 1e9/s" "$(column "$row" '$3 / 1e9')"
        report "$row: paired ratio" "$(column "$row" '$1 / $3')" ">=" 1
        report "$row: furthest run from the median" "$(scatter "$row" '$1')" "<=" "$limit"
        report "$row: the same, per cycle" "$(scatter "$row" '$2')"
    done
}

echo "Libraries on one thread, over the roof of one thread"
for row in "${levels[@]}"; do
    bytes=$(calculate "int(${size[$row]} / $threads)")
    [ "$row" != dram ] || bytes=${size[dram]}
    read -r best routine < <(OPENBLAS_NUM_THREADS=1 "$BUILD/tests/bench-libraries" "$bytes" | sort -g | tail -n 1)
    roof=$(for folder in "$WORK"/run*; do rafter get "$folder" "cpu.$row.bandwidth@threads=1" 2>/dev/null; done | median)
    report "$row: the best is $routine" "$(calculate "$best / $roof")" "<=" 1
done
