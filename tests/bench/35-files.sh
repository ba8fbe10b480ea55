#!/usr/bin/env bash
# The files suite against fio with the same settings, and its running time. FILES_DIR names the folder to use.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"
DISK=$(mktemp -d -p "${FILES_DIR:-$BUILD}")
trap 'rm -rf "$WORK" "$DISK"' EXIT
cd "$WORK"
# Puts fio's buffers on huge pages, as Rafter's are. The first setting alone leaves out those under 2 MiB.
HUGE_HEAP=glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1:glibc.malloc.mmap_max=0:glibc.malloc.top_pad=268435456

# fio_rate RUN KEY MODE [OPTION]: fio's rate with the threads, transfer size and file size of the case behind the figure.
fio_rate() {
    local threads size bytes direct
    read -r threads size < <(jq -r --arg key "$2" '.figures[$key] | "\(.threads) \(.kernel | sub(" "; "") | sub("iB"; ""))"' "$1/machine.json")
    bytes=$(jq -s 'map(.file_bytes | values) | first' "$1/samples/files.jsonl")
    direct=$(jq '.hardware["files.access"] == "direct" | if . then 1 else 0 end' "$1/machine.json")
    GLIBC_TUNABLES=$HUGE_HEAP fio --name=same --directory="$DISK" --ioengine=psync --thread --numjobs="$threads" --bs="$size" --size="$bytes" \
        --direct="$direct" --rw="$3" --overwrite=1 --end_fsync=1 --time_based --runtime=2 --group_reporting \
        --output-format=json --output=fio.json "${@:4}" >/dev/null
    jq --arg mode "$3" '.jobs[0] | if $mode == "randread" then .read.iops else .[$mode].bw_bytes end' fio.json
}

# writes_per_flush RUN: each thread's, in a sample of the best case.
writes_per_flush() {
    jq -s --slurpfile machine "$1/machine.json" '$machine[0].figures["files.write.bandwidth"] as $best
        | ($best.kernel | split(" ") | (.[0] | tonumber) * {KiB: 1024, MiB: 1048576}[.[1]]) as $size
        | (map(select(.kernel == "write" and .threads == $best.threads and .size == $size))[0].id) as $id
        | map(select(.case == $id).iterations) | last' "$1/samples/files.jsonl"
}

echo "Files suite, $PROFILE profile"
for ((round = 1; round <= ROUNDS; round++)); do
    seconds_of rafter run --suite files --dir "$DISK" --profile "$PROFILE" --out "run$round" >>seconds
    command -v fio >/dev/null || continue
    for pair in read.bandwidth:read write.bandwidth:write random_read.rate:randread; do
        key=files.${pair%:*}
        calculate "$(rafter get "run$round" "$key" 2>/dev/null) / $(fio_rate "run$round" "$key" "${pair#*:}")" >>"${pair#*:}.ratio"
    done
    # With one flush at its end, fio's rewriting may stay in the cache of a disk or of a virtual machine's host.
    calculate "$(rafter get "run$round" files.write.bandwidth 2>/dev/null) / $(fio_rate "run$round" \
        files.write.bandwidth write --fsync="$(writes_per_flush "run$round")")" >>equally-flushed-write.ratio
    rm -f "$DISK"/same.*
done
for mode in read write equally-flushed-write randread; do
    if [ -e $mode.ratio ]; then
        ratio=$(median <$mode.ratio)
        report "$mode rate over fio's" "$ratio"
        report "  its distance from 1" "$(calculate "($ratio > 1 ? $ratio - 1 : 1 - $ratio)")" "<=" 0.15
    else
        echo "  $mode: skipped: fio is not installed"
    fi
done
[ "$PROFILE" != quick ] || report "seconds for the quick profile" "$(median <seconds)" "<=" 15
