# shellcheck shell=bash
# What the benchmarks share. They print figures against targets, and fail only when a program does.
set -euo pipefail
ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
WORK=$(mktemp -d)
export ROOT PATH=$BUILD/bin:$PATH LC_ALL=C ROUNDS=${ROUNDS:-5} PROFILE=${PROFILE:-quick}
trap 'rm -rf "$WORK"' EXIT

# Reads one number per line.
median() {
    sort -g | awk '{ v[NR] = $1 } END { print (v[int((NR + 1) / 2)] + v[int(NR / 2) + 1]) / 2 }'
}

calculate() {
    awk "BEGIN { print $1 }"
}

# report NAME VALUE [COMPARISON TARGET]: one row, such as: report "L2 against likwid-bench" 1.2 ">=" 0.97
report() {
    local verdict=""
    if (($# == 4)); then
        verdict="target $3 $4: $(calculate "($2 $3 $4 ? \"met\" : \"MISSED\")")"
    fi
    printf '  %-58s %10.4g  %s\n' "$1" "$2" "$verdict"
}

# seconds_of COMMAND...: runs it quietly and prints its wall time.
seconds_of() {
    local start=$EPOCHREALTIME
    "$@" >"$WORK/output" 2>&1 || { cat "$WORK/output" >&2 && return 1; }
    calculate "$EPOCHREALTIME - $start"
}
