#!/usr/bin/env bats
# The lint of the layers, on a small tree of its own.
load ../support/common

# tree FILE=HEADER...: each file includes its header.
tree() {
    local pair
    printf 'low:\nhigh/*: low\n' >layers
    for pair in "$@"; do
        mkdir -p "$(dirname "${pair%=*}")"
        echo "#include \"${pair#*=}\"" >>"${pair%=*}"
    done
    run "$ROOT/scripts/lint-layers" layers "${@%=*}"
}

@test "a folder includes itself and what its line names" {
    tree low/a.c=low/a.h high/one/b.c=low/a.h
    [ "$status" -eq 0 ]
}

@test "an include upwards or sideways is refused" {
    tree low/a.c=high/one/b.h high/one/b.c=high/two/c.h
    [[ $status -ne 0 && $output == *"low may not include high/one/b.h"*"high/one may not include high/two/c.h"* ]]
}

@test "a folder without a line is refused" {
    tree other/a.c=low/a.h
    [[ $status -ne 0 && $output == *"other has no line"* ]]
}

@test "files that include each other are refused" {
    tree low/a.c=low/b.h low/b.c=low/a.h
    [[ $status -ne 0 && $output == *loop* ]]
}
