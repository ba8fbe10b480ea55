#!/usr/bin/env bats
# rafter profile as a user meets it.
load ../support/common
load ../support/profile

@test "the summary, the files, and the folder as points" {
    needs_translator
    gcc -O2 -g -fno-ipa-cp "$ROOT/examples/relax.c" -DSIDE=1000 -DROUNDS=40000 -DSWEEPS=60 -fopenmp -o 'my <b>&app'
    profile -- './my <b>&app'
    [ "$(wc -l <out)" = 1 ]
    grep -q 'runs twice' summary
    grep -q 'loop at relax.c:' summary
    grep -q 'are modelled' summary
    [ "$(of decay '[.flops, .flops_by_width.scalar + .flops_by_width."128", (.file | endswith("relax.c"))] | @sh')" = "655360000 655360000 true" ]
    [ "$(of decay '.loops[0] | .flops == 655360000 and .line > 0')" = true ]
    [ "$(of decay '.bound_by != null and .attainable_gain >= 1 and any(.advice[]; .change == "threads")')" = true ]
    [ "$(of smooth._omp_fn.0 .flops)" = $((4 * 998 * 998 * 60)) ]
    [ "$(jq '.attainable_gain >= 1' p/profile.json)" = true ]
    [ ! -e p/records ]
    xmllint --noout p/plots/roofline.svg p/plots/time.svg
    grep -qF 'my &lt;b&gt;&amp;app' p/report.html

    rafter predict kernel "$MACHINE" --points p --json >points.json
    near "$(jq '.points[] | select(.name == "decay") | .attainable_gain' points.json)" "$(of decay .attainable_gain)" 1e-6
    rafter plot "$MACHINE" --points p/profile.json -o chart.svg
    grep -q decay chart.svg
    refuses 2 "already holds a profile" rafter profile --machine "$MACHINE" --out p -- true
}

@test "with no machine it measures one" {
    build ending
    rafter profile --out p -- ./ending exit
    rafter get p/machine cpu.dram.bandwidth
    [ "$(of work '.seconds > 0')" = true ]
}

@test "a file as standard input is read again, and the output comes once" {
    needs_translator
    seq 1000 >numbers
    profile -- awk 'END { print NR; exit NR != 1000 }' <numbers
    [ "$(cat out)" = 1000 ]
    [ "$(jq -c '[.passes[].status]' p/profile.json)" = "[0,0]" ]
    seq 1000 | profile -- awk 'END { exit NR != 1000 }'
    noted "the first ended with status 0 and the second with 1"
    seq 1000 | profile --passes 1 -- awk 'END { exit NR != 1000 }'
    noted "the rates are low"
}

@test "a second pass that skips the work gives no rate" {
    needs_translator
    build ending
    profile -- ./ending cached result
    [ "$(jq .passes_differ p/profile.json)" = true ]
    [ "$(of work '[.rate, .attainable_gain, .fully_counted] | @json')" = "[null,null,false]" ]
}

@test "Fortran on three ranks, with the spread over them" {
    needs_translator
    needs mpif90
    mpif90 -O2 -g -fno-inline -fno-ipa-cp "$PROGRAMS/sweep.f90" -o 'n=3'
    OMPI_MCA_mpi_yield_when_idle=1 profile --ranks 3 -- ./n=3
    [ "$(cat out)" = 1.00 ]
    [ "$(jq .ranks p/profile.json)" = 3 ]
    [ "$(of grid::sweep '[.flops, .flops_by_rank.least, .flops_by_rank.most, .flops_by_rank.most_rank] | @sh')" = "24000000 4000000 12000000 2" ]
    grep -q 'Spread over 3 ranks' summary
}

@test "a stripped program's functions stay apart" {
    needs_translator
    build counted -O3
    address=$(nm counted | awk '$3 == "triad" { sub(/^0*/, "", $1); print $1 }')
    strip counted
    profile -- ./counted plain
    [ "$(of "counted+0x$address" .flops)" = 2621440 ]
}

@test "a static program gets times where perf events are allowed, and the reason for the rest" {
    gcc -O2 -fno-ipa-cp -static "$PROGRAMS/ending.c" -o ending
    ulimit -c 0
    run profile -- ./ending abort
    [ "$status" = 134 ]
    noted "./ending is linked statically"
    noted "allows no perf events" || [ "$(of work '[.samples > 0, .flops] | @json')" = "[true,null]" ]
}

@test "a setgid program is clocked, with the reason" {
    cp "$(type -P true)" privileged
    chgrp "$(id -G | tr ' ' '\n' | grep -vx "$(id -g)" | head -1 | grep . || echo 1)" privileged || skip "no second group"
    chmod g+s privileged
    profile -- ./privileged
    noted "is setuid or setgid"
    [ "$(jq '.seconds > 0' p/profile.json)" = true ]
}

@test "PAPI's events are booked by function" {
    [ -e "$BUILD/lib/rafter/profile-events.so" ] || { [ -z "${CI:-}" ] && skip "PAPI is not installed"; }
    build ending
    refuses 2 "PAPI" rafter profile --machine "$MACHINE" --events NO_SUCH_EVENT -- true
    [ ! -e results ]
    profile --events perf::TASK-CLOCK,perf::PAGE-FAULTS -- ./ending exit || { grep -q 'PAPI' summary && skip "PAPI has no events here"; }
    [ "$(of work '.events."perf::TASK-CLOCK" > 0 and .events."perf::PAGE-FAULTS" >= 0')" = true ]
    grep -q 'perf::PAGE-FAULTS' summary
}

@test "an installation without Zydis, in a folder with a space, gives times and names the package" {
    mkdir -p 'my tools/bin' 'my tools/lib/rafter'
    cp "$BUILD/bin/rafter" 'my tools/bin'
    cp "$BUILD/lib/rafter/profile.so" 'my tools/lib/rafter'
    build ending
    PATH=$PWD/my\ tools/bin:$PATH profile -- ./ending exit
    [ "$(uname -m)" != x86_64 ] || noted libzydis-dev
    [ "$(of work '[.samples > 0, .flops] | @json')" = "[true,null]" ]
    refuses 1 libpapi-dev 'my tools/bin/rafter' profile --events PAPI_TOT_CYC -- true
}

@test "bad usage is refused before anything runs" {
    touch plain && mkdir run && touch run/machine.json
    refuses 2 "needs -- PROGRAM" rafter profile
    refuses 2 'cannot find the program "./none"' rafter profile -- ./none
    refuses 2 "./plain is not executable" rafter profile -- ./plain
    refuses 2 "write ./plain" rafter profile plain
    refuses 2 "--passes" rafter profile --passes 3 -- touch ran
    refuses 2 "--events takes" rafter profile --events a,,b -- touch ran
    refuses 2 "nowhere" rafter profile --machine nowhere -- touch ran
    refuses 2 "launcher" rafter profile --launcher no-launcher -- touch ran
    refuses 2 "holds a run" rafter profile --machine "$MACHINE" --out run -- touch ran
    [ ! -e ran ]
    [ ! -e results ]
}

# stored FOLDER SECONDS NAME: a profile with one function of 1e9 flops.
stored() {
    mkdir -p "$1/machine" && cp "$MACHINE/machine.json" "$1/machine"
    jq -n --argjson seconds "$2" --arg name "$3" '{format: "rafter-profile", version: 1, command: "./app", seconds: ($seconds + 1),
        passes: [{}, {}], functions: [{name: $name, module: "app", seconds: $seconds, share: 0.5, flops: 1e9, rate: (1e9 / $seconds),
        cpus: 1, mix: {l1: {read: 8e9}, dram: {read: 4e9}}}]}' >"$1/profile.json"
}

@test "compare pairs a function with its outlined region, and joins them on the chart" {
    stored before 3 solve
    stored after 1 solve._omp_fn.0
    [ "$(rafter compare before after --json | jq -c '[.ratio, .functions[].name, .functions[].ratio]')" = '[2,"solve",3]' ]
    rafter compare before after/profile.json -o change.svg | grep -E 'solve +3.00 s +1.00 s +3.00x'
    grep -q 'arrow\|vectors' change.gp
    run rafter compare after before --fail-below 0.9
    [ "$status" = 3 ]
    refuses 2 "no function" rafter compare before after --key 'other*'
    refuses 2 "two profiles or two machines" rafter compare before "$MACHINE"
    jq '.version = 2' after/profile.json >newer.json
    refuses 2 "newer.json" rafter compare before newer.json
}

@test "compare gives no ratio of the few bytes that the cache model cannot resolve" {
    stored before 3 solve
    jq '.functions[0].mix.dram.read = 16384' before/profile.json >few.json
    jq '.functions[0].mix.dram.read = 24576' before/profile.json >more.json
    rafter compare few.json more.json | grep -E 'solve +3.00 s +3.00 s +1.00x +1.00x$'
    jq '.functions[0].mix.dram.read = 2e9' before/profile.json >half.json
    rafter compare before half.json | grep -E 'solve +3.00 s +3.00 s +1.00x +1.00x +0.5x$'
}
