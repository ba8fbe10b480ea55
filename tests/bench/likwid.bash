# shellcheck shell=bash
# Runs likwid-bench, for the benchmarks that compare with it.

# likwid_rate KERNEL BYTES THREADS EXPECTED_RATE FIELD: the rate in base units over about half a second of work.
# FIELD is MByte or MFlops. A kernel that this processor cannot run gives 0.
likwid_rate() {
    local passes
    passes=$(calculate "int(0.5 * $4 / $2) + 2")
    { likwid-bench -t "$1" -W "N:$(calculate "int($2 / 1000)")kB:$3" -i "$passes" 2>/dev/null || true; } |
        awk -v field="$5/s:" '$1 == field { rate = $2 * 1e6 } END { printf "%.0f\n", rate }'
}

likwid_widths() {
    echo "sse|avx$(grep -qw avx512f /proc/cpuinfo && echo '|avx512')"
}

# likwid_add_many_streams: likwid-bench has no 2x19 copy, so this describes one in each width, as its kernels many_WIDTH.
likwid_add_many_streams() {
    local width move register bytes pair offset folder=$WORK/.likwid/bench/x86-64
    export HOME=$WORK
    mkdir -p "$folder"
    while read -r width move register bytes; do
        {
            printf '%s\n' "STREAMS 38" "TYPE DOUBLE" "FLOPS 0" "BYTES 304" "DESC 2x19 copy" "LOADS 19" "STORES 19" "LOOP 8"
            for ((pair = 0; pair < 19; pair++)); do
                for ((offset = 0; offset < 64; offset += bytes)); do
                    printf '%s\n' "mov GPR2, STR$((2 * pair))" "$move ${register}0, [GPR2 + GPR1*8 + $offset]" \
                        "mov GPR2, STR$((2 * pair + 1))" "$move [GPR2 + GPR1*8 + $offset], ${register}0"
                done
            done
        } >"$folder/many_$width.ptt"
    done <<<$'sse movaps xmm 16\navx vmovaps ymm 32\navx512 vmovaps zmm 64'
}

# likwid_best PATTERN BYTES THREADS EXPECTED_RATE FIELD: the fastest of the FP64 kernels of any width that match. The cl* kernels
# are never candidates: they count whole cache lines but touch one element of each.
likwid_best() {
    local candidate
    for candidate in $(likwid-bench -a | grep -oE "^($1)(_($(likwid_widths))(_fma)?)?\b"); do
        echo "$(likwid_rate "$candidate" "${@:2}") $candidate"
    done | sort -g | tail -n 1 | cut -d' ' -f2
}

# figure RUN KEY MEMBER
figure() {
    jq -r --arg key "$2" ".figures[\$key].$3 // \"nan\"" "$1/machine.json"
}
