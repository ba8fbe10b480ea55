#!/usr/bin/env bash
# rafter fleet and history: their speed on 1,000 runs, the size of their reports, and how often they are wrong.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/support/network.bash
source "$ROOT/tests/support/network.bash"
cd "$WORK"

median_seconds() {
    for ((i = 0; i < ROUNDS; i++)); do
        seconds_of "$@"
    done | median
}

megabytes() {
    calculate "$(wc -c <"$1") / 1e6"
}

# trials NAME ARGUMENT...: of bench-alarms. With $TARGET set, nothing may go wrong.
trials() {
    local missed misdated alarms
    read -r missed misdated alarms < <("$BUILD/tests/bench-alarms" "${@:2}")
    [ "$5" = 0 ] || report "$1: missed (%)" "$missed" ${TARGET:+"<=" 0}
    [ "$5" = 0 ] || [ "$2" = fleet ] || report "$1: another date (%)" "$misdated"
    report "$1: false alarms (%)" "$alarms" ${TARGET:+"<=" 0}
}

echo "Fleet and history"
mkdir real
tar -xf "$ROOT/results/curated/zen3-vm/samples.tar.xz" -C real
rafter fit real >/dev/null
"$BUILD/tests/made-runs" real/machine.json runs nodes 1000 0.015 '500:999:cpu.stream.triad:0.9' '7:7:cpu.l2.bandwidth:0.6'
report "fleet of 1,000 default runs, with its report (s)" "$(median_seconds rafter fleet runs/* --out fleet)" "<=" 10
report "its report (MB)" "$(megabytes fleet/report.html)" "<" 5
report "history of 1,000 runs, with its report (s)" "$(seconds_of rafter history runs/* -o history.html)"
report "its report (MB)" "$(megabytes history.html)" "<" 5
rafter report runs/00[012]?.json -o thirty.html >/dev/null
report "rafter report on 30 runs (MB)" "$(megabytes thirty.html)" "<" 5

mkdir -p job/samples
for suite in roofs memory; do
    awk '!/"record":"sample"/ { print; next }
        { for (node = 0; node < 200; node++) { line = $0; sub(/"host":"[^"]*"/, "\"host\":\"n" node "\"", line); print line } }' \
        "$ROOT/tests/fixtures/version-1/samples/$suite.jsonl" >"job/samples/$suite.jsonl"
done
report "fit of a short job on 200 nodes (s)" "$(seconds_of rafter fit job)"

if command -v smpirun >/dev/null; then
    star_platform 64 37:8.5GBps:1us >links.xml
    time_links links 64 1 >/dev/null
    rafter fleet links --json >links.json
    report "SimGrid, 64 nodes, one link 15% slow: it is named" "$(jq '[.outliers[].node] | index("node37") | if . then 1 else 0 end' links.json)" ">=" 1
    report "others that are named" "$(jq '[.outliers[], .doubtful[] | select(.node != "node37")] | length' links.json)" "<=" 0
fi

TARGET=yes trials "200 nodes, 8 slow by 15%" fleet 1000 200 8 0.015 0.15 0 0
trials "200 nodes, 60 slow in one figure" fleet 200 200 60 0.015 0.15 0 1
trials "16 nodes, 1 slow by 15%" fleet 2000 16 1 0.015 0.15 0 0
trials "4 nodes, 1 slow by 15%" fleet 2000 4 1 0.015 0.15 0 0
trials "16 sound nodes, 4% scatter" fleet 2000 16 0 0.04 0 0.1 0
trials "30 nights, the last 3 lose 15%" history 2000 30 3 0.015 -0.15 0 0
trials "60 nights, the last 20 lose 10%" history 2000 60 20 0.015 -0.1 0.05 0
trials "60 nights, the last 20 lose 5%" history 2000 60 20 0.015 -0.05 0.05 0
trials "365 steady nights" history 1000 365 0 0.015 0 0.05 0
trials "60 steady nights, 3% noise that carries over" history 2000 60 0 0.03 0 0.05 0.6
