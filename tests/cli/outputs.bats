#!/usr/bin/env bats
# A command replaces only the file that was named, or one that Rafter wrote, and never an input.
load ../support/common

OLD=$FIXTURES/version-1

@test "no output replaces an input, under any name" {
    mkdir run
    cp "$OLD/machine.json" run/
    for name in link.svg link.html side.dat; do
        ln -s run/machine.json $name
    done
    ln run/machine.json hard.json
    while read -r arguments; do
        # shellcheck disable=SC2086 # the table holds words
        refuses 2 "one of the inputs" rafter $arguments
    done <<EOF
export run/machine.json --to csv -o run/machine.json
export run --to csv -o ./run/../run/machine.json
export run --to csv -o hard.json
plot run -o link.svg
plot run -o side.svg
report run -o link.html
predict lbm run -o link.svg
EOF
    cmp "$OLD/machine.json" run/machine.json
    cp "$FIXTURES/points/rates.csv" mine.dat
    refuses 2 "one of the inputs" rafter plot xk6 --points mine.dat -o mine.svg
    cmp "$FIXTURES/points/rates.csv" mine.dat
}

@test "a default name does not replace someone else's file, but does replace Rafter's" {
    needs gnuplot
    mkdir folder
    echo mine | tee roofline.svg report.html folder/machine.json
    refuses 2 "roofline.svg exists and Rafter did not write it" rafter plot xk6
    refuses 2 "report.html exists and Rafter did not write it" rafter report xk6
    refuses 2 "machine.json exists and Rafter did not write it" rafter fit "$OLD" --out folder
    [ "$(cat roofline.svg report.html folder/machine.json | xargs)" = "mine mine mine" ]
    rafter plot xk6 -o roofline.svg
    rafter report xk6 -o report.html
    rafter plot xk6
    rafter report xk6
}

@test "a replaced file keeps its mode, and a new one follows the umask" {
    (umask 027 && rafter export xk6 --to csv -o out.csv)
    [ "$(stat -c %a out.csv)" = 640 ]
    chmod 604 out.csv
    rafter export xk6 --to env -o out.csv
    [ "$(stat -c %a out.csv)" = 604 ]
    grep -q RAFTER_CPU_FP64_PEAK out.csv
}

@test "a symbolic link is written through, even to a file that is still to be made" {
    mkdir links store
    ln -s ../store/out.csv links/out.csv
    for format in env csv; do
        rafter export xk6 --to $format -o links/out.csv
        [ -L links/out.csv ]
        rafter export xk6 --to $format | cmp - store/out.csv
    done
    ln -s loop loop
    refuses 1 "Too many levels of symbolic links" rafter export xk6 --to csv -o loop
    mkfifo pipe
    refuses 2 "not a regular file" rafter export xk6 --to csv -o pipe
}

@test "running out of memory is called that" {
    if nm "$BUILD/bin/rafter" | grep -q __asan_init; then
        skip "a sanitized build cannot run under an address-space limit"
    fi
    { printf '{"format": "rafter-machine", "version": 1, "notes": [' && yes '{},' | head -n 3000000 && echo '{}]}'; } >big.json
    refuses 1 "out of memory" bash -c 'ulimit -v 200000; rafter show big.json'
    truncate -s 60M big.json
    refuses 1 "out of memory" bash -c 'ulimit -v 60000; rafter show big.json'
}
