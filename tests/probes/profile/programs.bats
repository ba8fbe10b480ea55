#!/usr/bin/env bats
# Programs behave under the probe as they do without it.
load ../../support/common
load ../../support/profile

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    needs_translator
}

# as_without COMMAND...: with one pass, the output that is shown is the translated program's.
as_without() {
    local expected=0 status=0
    "$@" >expected || expected=$?
    profile --passes 1 -- "$@" || status=$?
    diff expected out
    [ $status = $expected ]
    [ -s expected ]
}

@test "exceptions, signals, faults, cancellation, children, libraries, patches and generated code" {
    needs g++
    g++ -O2 -g -fno-ipa-cp "$PROGRAMS/hazards.cpp" -o hazards -pthread -ldl
    gcc -O2 -shared -fPIC -DFACTOR=0.5 "$PROGRAMS/plugin.c" -o half.so
    gcc -O2 -shared -fPIC -DFACTOR=0.75 "$PROGRAMS/plugin.c" -o most.so
    strip most.so
    as_without ./hazards ./half.so ./most.so
    [ "$(grep -c 'library 4' out)" = 2 ]
    grep -q 'repaired 7 1 1' out
    for expected in 2:20000000 3:20000000 4:2000000 5:4000000 6:2000000; do
        [ "$(of "void hazards::work<${expected%:*}>(long)" .flops)" = "${expected#*:}" ]
    done
    [ "$(of 'void hazards::work<1>(long)' '.flops >= 400')" = true ]
    [ "$(jq -c '[.functions[] | select(.name == "plugin") | .flops]' p/profile.json)" = "[4000000,4000000]" ]
    [ "$(of '[generated code]' '[.flops, .fully_counted] | @json')" = "[null,false]" ]
    noted "of the time was not counted"

    run profile -- ./hazards ./half.so ./most.so
    [ "$status" = 5 ]
    diff expected out
}

@test "xz, gcc and perl" {
    needs xz perl
    head -c 300000 "$BUILD/bin/rafter" >data
    as_without xz -T2 --block-size=100000 -c data
    as_without gcc -O1 -S -o - "$PROGRAMS/plugin.c"
    [ "$(jq '.passes[0].processes >= 2' p/profile.json)" = true ]
    # shellcheck disable=SC2016 # perl's own variables
    as_without perl -e 'my %h; $h{$_ % 7} += sqrt for 1 .. 1e5; print "$h{3}\n"; exit 4'
}

@test "a matrix product in numpy has its flops, in a stripped library" {
    /usr/bin/python3 -c 'import numpy' || { [ -z "${CI:-}" ] && skip "numpy is not installed"; }
    as_without /usr/bin/python3 -c 'import numpy; a = numpy.ones((512, 512)); print((a @ a).sum())'
    near "$(jq '[.functions[].flops] | add' p/profile.json)" $((2 * 512 ** 3)) 0.02
}

@test "LAMMPS gives the same thermodynamics" {
    needs lmp
    sed 's/^run.*/run 50/' /usr/share/lammps/examples/melt/in.melt >in.melt
    as_without sh -c 'lmp -log none -in in.melt 2>&1 | grep -E "^ +[0-9]+ +[0-9]|signal"'
    [ "$(of 'LAMMPS_NS::PairLJCut::compute(int, int)' '.flops > 1e8')" = true ]
}

@test "a crash, an abort, _exit and exec keep the counts and the status" {
    build ending
    ulimit -c 0
    for ending in crash:139 abort:134 exit:0 exec:0; do
        run profile -- ./ending "${ending%:*}"
        [ "$status" = "${ending#*:}" ]
        [ "$(of work '[.flops, .samples > 0] | @sh')" = "40000000 true" ]
    done
}

@test "counts that a kill has cut are not called whole" {
    build ending
    run profile -- ./ending kill
    [ "$status" = 137 ]
    [ "$(of work '.fully_counted == false or .flops > 38e6')" = true ]
}

@test "the time of a child that has no probe is reported as missing" {
    build ending
    profile -- sh -c './ending exit; for _ in 1 2 3 4 5 6 7 8; do env -i ./ending exit; done'
    [ "$(of work .flops)" = 40000000 ]
    noted "started with an empty environment"
}

@test "Ctrl-C in the counting pass keeps what was counted, and gives no rate" {
    build ending
    set -m
    rafter profile --machine "$MACHINE" --out p -- ./ending wait mark 2>summary 3>&- &
    set +m
    until grep -q Counting summary && [ ! -e mark ]; do sleep 0.05; done
    kill -INT $!
    wait $! || status=$?
    [ "$status" = 130 ]
    [ "$(of work '[.flops, .rate, .fully_counted] | @json')" = "[40000000,null,false]" ]
    noted "The counting pass was interrupted"
}

@test "a limit on file size costs records, and not the program" {
    build ending
    mkdir records
    (ulimit -f 16 && RAFTER_PROFILE_FOLDER=$PWD/records RAFTER_PROFILE_COUNT='' LD_PRELOAD=$BUILD/lib/rafter/profile.so ./ending exit)
    [ "$(cat records/* | wc -c)" = 0 ]
}

@test "the probe exports only what it stands in front of, and links neither Zydis nor PAPI" {
    needs nm
    [ "$(nm -D --defined-only "$BUILD/lib/rafter/profile.so" | awk '{ print $3 }' | LC_ALL=C sort | xargs)" = \
        "__sysv_signal clock clock_gettime dlclose gettimeofday pthread_create pthread_sigmask sigaction sigaltstack signal sigprocmask time" ]
    run ! grep -iE 'zydis|papi' <(ldd "$BUILD/lib/rafter/profile.so")
}
