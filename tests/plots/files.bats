#!/usr/bin/env bats
# A chart's picture, script and data: whole, valid, and in no one else's place.
# shellcheck disable=SC2154,SC2016
load ../support/common

OLD=$FIXTURES/version-1

setup() {
    needs gnuplot xmllint
    mkdir "$BATS_TEST_TMPDIR/work" && cd "$BATS_TEST_TMPDIR/work" || return
}

# with_gnuplot COMMANDS: a gnuplot that is this shell script.
with_gnuplot() {
    mkdir -p ../fake
    printf '#!/bin/sh\n%s\n' "$1" >../fake/gnuplot
    chmod +x ../fake/gnuplot
    PATH=$BATS_TEST_TMPDIR/fake:$PATH
}

files() {
    find . -type f -printf '%P\n' | LC_ALL=C sort | xargs
}

@test "a picture that does not fit leaves the old one" {
    rafter plot xk6 -o chart.png
    cp chart.png ../good.png
    refuses 1 "cannot write chart.png: File too large" bash -c 'ulimit -f 16; rafter plot xk6 -o chart.png'
    cmp chart.png ../good.png
    [ "$(files)" = "chart.dat chart.gp chart.png" ]
}

@test "a full disk is named, and leaves the old picture" {
    unshare --map-root-user --mount true || skip "no right to mount a small file system"
    mkdir disk
    refuses 1 "cannot write disk/chart.png: No space left on device" unshare --map-root-user --mount sh -c '
        mount -t tmpfs -o size=32k none disk && echo good >disk/chart.png || exit 9
        rafter plot xk6 -o disk/chart.png; status=$?; cp disk/chart.png kept; exit $status'
    [ "$(cat kept)" = good ]
}

@test "a user's own script or data is kept, and the chart's take other names" {
    for ending in dat gp; do
        echo mine >"$ending.$ending"
        run -0 rafter plot xk6 -o "$ending.svg"
        [[ $output == *"did not write $ending.$ending"*"$ending.rafter.gp"* ]]
        rafter plot xk6 -o "$ending.svg"
        [ "$(cat "$ending.$ending")" = mine ]
        rm "$ending.svg"
        gnuplot "$ending.rafter.gp"
        xmllint --noout "$ending.svg"
    done
    echo mine >gp.rafter.dat
    refuses 2 "Rafter wrote neither gp.gp nor gp.rafter.dat" rafter plot xk6 -o gp.svg
}

@test "Rafter's own side files are replaced, a released version's too" {
    rafter plot xk6 -o chart.svg
    sed -i 1d chart.dat
    rafter plot xk6 -o chart.pdf
    [ "$(files)" = "chart.dat chart.gp chart.pdf chart.svg" ]
    grep -q pdfcairo chart.gp
}

@test "a signal while drawing ends the command by that signal, and leaves no temporary file" {
    with_gnuplot 'echo "<svg"; kill -TERM $PPID; exec sleep 600'
    echo good >chart.svg
    run -143 rafter plot xk6 -o chart.svg
    [ "$(cat chart.svg)" = good ]
    mkdir scratch
    TMPDIR=$PWD/scratch run -143 rafter report xk6
    rmdir scratch
    [ "$(files)" = "chart.dat chart.gp chart.svg" ]
}

@test "gnuplot's failure comes with its cause" {
    with_gnuplot 'echo "<svg"; kill -KILL $$'
    refuses 1 "could not draw chart.svg: it died: Killed" rafter plot xk6 -o chart.svg
    with_gnuplot 'echo "unknown terminal" >&2; exit 1'
    refuses 1 "could not draw chart.svg: unknown terminal" rafter plot xk6 -o chart.svg
    [ ! -e chart.svg ]
}

@test "any name gives a valid SVG, and shows as it is" {
    printf 'name,AI,GFLOP/s\nx[i[j]]>0,1,1\nloop #12 $0 &#x41;,4,9\n' >points.csv
    rafter plot xk6 --points points.csv
    xmllint --xpath 'string(/)' roofline.svg >texts
    grep -F 'x[i[j]]>0' texts
    grep -F 'loop #12 $0 &#x41;' texts
    for name in ']]>' '&#x0; &#1; &amp <' '--> --- -' 'a\u0001\u001b\u007f\u0085b' '\ufffe\uffff'; do
        jq ".name = \"$name\" | .hardware[\"cpu.model\"] = .name | .partial = true" "$OLD/machine.json" >m.json
        rafter plot m.json
        xmllint --noout roofline.svg
    done
}

@test "an SVG holds its chart's doubts as a comment" {
    jq '.partial = true | .figures["cpu.dram.bandwidth"] += {verdict: "noisy", reason: "a neighbour -- or two"}' \
        "$OLD/machine.json" >m.json
    rafter plot m.json
    [[ $(xmllint --xpath '/comment()' roofline.svg) == *"is a partial run"*"cpu.dram.bandwidth is noisy"*"a neighbour"* ]]
}

@test "every script draws by hand without a warning" {
    PATH=$BUILD/bin rafter fit "$OLD" --out .
    cd plots
    for script in *.gp; do
        run -0 gnuplot "$script"
        [ -z "$output" ]
        xmllint --noout "${script%.gp}.svg"
    done
}
