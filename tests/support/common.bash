# shellcheck shell=bash disable=SC2154
# What the command tests share. Each test starts in an empty folder with the built programs on its path.
bats_require_minimum_version 1.5.0

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BUILD:-$ROOT/build}
export ROOT BUILD FIXTURES=$ROOT/tests/fixtures PATH=$BUILD/bin:$PATH

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# Writes tiny.ini, with which the CPU suites take a second or two. Their figures mean little.
tiny_config() {
    printf '[%s]\nseconds = 0.3\nsizes-per-octave = 1\nvector-widths = 1\nmemory = 48MiB\n' roofs memory >tiny.ini
    printf '[%s]\nseconds = 0.05\n' cores openmp >>tiny.ini
}

# refuses STATUS TEXT COMMAND...: the command exits with STATUS and one line on standard error that holds TEXT.
refuses() {
    local expected=$1 text=$2
    shift 2
    run --separate-stderr "$@"
    echo "$*: status $status: $stderr"
    [ "$status" -eq "$expected" ] && [ "${#stderr_lines[@]}" -eq 1 ] && [[ $stderr == *"$text"* ]]
}

# near ACTUAL EXPECTED TOLERANCE: the numbers agree within a relative tolerance.
near() {
    echo "$1 should be within $3 of $2"
    awk -v a="$1" -v e="$2" -v t="$3" 'BEGIN { d = (a - e) / e; exit !(a != "" && d <= t && -d <= t) }'
}

# needs PROGRAM...: skips the test where one is missing, except in CI, which installs them all.
needs() {
    local program
    for program in "$@"; do
        command -v "$program" >/dev/null || { [ -z "${CI:-}" ] && skip "$program is not installed"; }
    done
}

# unpack_zen5: the released run of a Zen 5 guest, in ./zen5-vm.
unpack_zen5() {
    tar -xf "$FIXTURES/version-1-zen5.tar.xz"
}
