#!/usr/bin/env bats
# make install, uninstall and dist, the man page and the completion.
# shellcheck disable=SC2034 # the completion reads COMP_WORDS and COMP_CWORD
load ../support/common

project_make() {
    make -s -C "$ROOT" BUILD="$(realpath --relative-to="$ROOT" "$BUILD")" "$@"
}

# Bats' own folders are closed to other users.
setup_file() {
    PUBLIC=$(mktemp -d)
    export PUBLIC INSTALLED="$PUBLIC/it's ü"
    chmod 755 "$PUBLIC"
    (umask 077 && project_make install PREFIX="$PUBLIC/first")
    mv "$PUBLIC/first" "$INSTALLED"
}

teardown_file() {
    rm -rf "$PUBLIC"
}

as_ordinary_user() {
    if [ "$(id -u)" -eq 0 ]; then
        setpriv --reuid=65534 --regid=65534 --clear-groups env HOME="$PWD" PATH=/usr/bin:/bin "$@"
    else
        env HOME="$PWD" PATH=/usr/bin:/bin "$@"
    fi
}

# measures_from FOLDER: its rafter makes a run, and finds its own files, in a new folder.
measures_from() {
    cd "$(mktemp -d -p "$PUBLIC")" || return
    tiny_config
    chmod -R a+rwX .
    as_ordinary_user "$1/bin/rafter" run --suite roofs --profile quick --config tiny.ini --threads 1 --out run
    [ "$(as_ordinary_user "$1/bin/rafter" get run cpu.fp64.peak | awk '{ print ($1 > 0) }')" = 1 ]
    [ "$(stat -c %u run/machine.json)" -ne 0 ]
    [ "$(as_ordinary_user "$1/bin/rafter" get xk6 cpu.cores)" = 16 ]
}

# marks_from FOLDER: Python finds the module there, and the module its library.
marks_from() {
    cd "$(mktemp -d -p "$PUBLIC")" || return
    chmod a+rwx .
    as_ordinary_user env PYTHONPATH="$1/lib/rafter/python" python3 -c 'from rafter_region import region
with region("maps", flops=2, bytes=8): print(open("/proc/self/maps").read())' | grep -F "$1/lib/librafter-region.so.1"
    grep '^"maps",2,8,' rafter-regions.csv
}

# commands_under WORD...: every command that --help leads to, one a line.
commands_under() {
    local name
    for name in $(rafter "$@" --help | awk '/^  [a-z]+  / { print $1 }'); do
        commands_under "$@" "$name" | grep . || echo "$@" "$name"
    done
}

# completions WORD...: what bash offers for the last word, on one line.
completions() {
    # shellcheck source=packaging/completion.bash
    source "$INSTALLED/share/bash-completion/completions/rafter"
    COMP_WORDS=(rafter "$@") COMP_CWORD=$#
    _rafter "$INSTALLED/bin/rafter" "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"
    echo "${COMPREPLY[*]}"
}

@test "an ordinary user measures with an installation that was moved" {
    measures_from "$INSTALLED"
    [ -z "$(find "$INSTALLED" -type l)" ]
}

@test "Python marks regions with an installation that was moved" {
    needs /usr/bin/python3
    marks_from "$INSTALLED"
}

@test "an ordinary user measures with the binary archive, on its own libraries" {
    needs patchelf
    project_make dist-binary DIST="$PWD"
    mkdir -m 755 "$PUBLIC/unpacked here"
    tar -xzf rafter-*-linux-*.tar.gz --strip-components=1 -C "$PUBLIC/unpacked here"
    ldd "$PUBLIC/unpacked here"/bin/rafter{,-cpu} | grep -F '=>' >libraries
    grep 'libglib.*/unpacked here/' libraries
    grep 'libhwloc.*/unpacked here/' libraries
    run ! grep -vE '/unpacked here/|lib(c|m|dl|rt|pthread|resolv|util)\.so' libraries
    measures_from "$PUBLIC/unpacked here"
    needs /usr/bin/python3
    marks_from "$PUBLIC/unpacked here"
}

@test "the source archive has what the build needs, and packs itself again" {
    project_make dist-source DIST="$PWD"
    name=$(rafter --version | tr ' ' -)
    tar -xzf "$name.tar.gz"
    [ ! -e "$name/build" ]
    MAKEFLAGS='' BUILD=build make -C "$name" --dry-run install >/dev/null
    mkdir -p "$name/results/a-run" && touch "$name/results/a-run/machine.json"
    MAKEFLAGS='' BUILD=build make -C "$name" dist-source
    [ "$(tar -tzf "$name/build/dist/$name.tar.gz")" = "$(tar -tzf "$name.tar.gz")" ]
    grep -F "version(\"${name#rafter-}\")" "$name/packaging/spack/packages/rafter/package.py"
}

@test "DESTDIR stages an installation, and uninstall leaves only others' files" {
    project_make install DESTDIR="$PWD/the stage" PREFIX="/opt/it's"
    cd "the stage/opt/it's"
    [ -x bin/rafter-cpu ]
    [ -f share/doc/rafter/LICENSE ]
    [ -f lib/librafter-region.so.1 ]
    mkdir lib/rafter/python/__pycache__ && touch lib/rafter/python/__pycache__/rafter_region.cpython-311.pyc
    touch bin/other share/rafter/machines/mine.ini
    project_make uninstall DESTDIR="$BATS_TEST_TMPDIR/the stage" PREFIX="/opt/it's" MPICC=absent
    [ "$(find . -type f | sort | xargs)" = "./bin/other ./share/rafter/machines/mine.ini" ]
    [ ! -e share/doc/rafter ]
    [ ! -e lib/rafter ]
    run ! project_make uninstall PREFIX="$PWD"
    [[ $output == *"not installed"* ]]
}

@test "the man page names every command, with every flag that its --help prints" {
    needs man
    LC_ALL=C.UTF-8 MANWIDTH=200 man --warnings -l "$INSTALLED/share/man/man1/rafter.1" >page 2>warnings
    [ ! -s warnings ]
    commands_under >commands
    grep -x 'predict lbm' commands
    while read -ra command; do
        awk -v start="   rafter ${command[*]} " '/^(   )?[^ ]/ { inside = index($0 " ", start) == 1 } inside' page >section
        [ -s section ]
        for flag in $(rafter "${command[@]}" --help | grep -oE -e '--[a-z0-9-]+' | grep -vx -e --help); do
            grep -qE -e "$flag\b" section || { echo "${command[*]} lacks $flag" && false; }
        done
    done <commands
    grep -e --help page
    grep -e --version page
}

@test "completion offers commands, flags, choices and machines" {
    mkdir xenon
    [ "$(completions ex)" = export ]
    [ "$(completions --v)" = --version ]
    [ "$(completions predict '')" = "kernel lbm message trace" ]
    [ "$(completions predict lbm xe6 --ce)" = --cells ]
    [ "$(completions export xk6 --o)" = --output ]
    [ "$(completions export xk6 --to e)" = "env ert" ]
    [ "$(completions export xk6 --to = s)" = simgrid ]
    [ "$(completions run --profile '')" = "default full quick" ]
    [ "$(completions show xe)" = "xenon xe6" ]
    [ "$(completions nonsense --)" = "" ]
}
