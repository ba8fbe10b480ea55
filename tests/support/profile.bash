# shellcheck shell=bash disable=SC2154
# What the tests of rafter profile share.
export PROGRAMS=$ROOT/tests/probes/profile MACHINE=$ROOT/results/curated/zen3-vm

# build NAME FLAG...: compiles one of the test programs, once for each file of tests.
build() {
    local name=$1
    shift
    [ -e "$BATS_FILE_TMPDIR/$name" ] ||
        gcc -D_GNU_SOURCE -O2 -g -fno-ipa-cp -fno-ipa-sra "$PROGRAMS/$name.c" -o "$BATS_FILE_TMPDIR/$name" -pthread "$@"
    cp "$BATS_FILE_TMPDIR/$name" .
}

# profile ARGUMENT...: into ./p. The program's output goes to ./out, and the summary to ./summary.
profile() {
    local status=0
    rm -rf p
    rafter profile --machine "$MACHINE" --out p "$@" >out 2>summary || status=$?
    cat summary
    return $status
}

# of NAME FILTER: applies a jq filter to that function in ./p.
of() {
    jq -r --arg name "$1" "[.functions[] | select(.name == \$name)][0] | $2" p/profile.json
}

noted() {
    jq -r '.notes[]' p/profile.json | grep -F -- "$1"
}

needs_translator() {
    [ -e "$BUILD/lib/rafter/profile-decoder.so" ] || { [ -z "${CI:-}" ] && skip "Zydis is not installed, or this is no x86-64"; }
}
