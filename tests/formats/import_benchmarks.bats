#!/usr/bin/env bats
# STREAM, BabelStream, clpeak, HPL, IMB, OSU's collectives, nccl-tests and Kerncraft's machine files.
load ../support/common

CASES=$FIXTURES/import
LOGS=(stream.txt babelstream.txt clpeak.txt hpl.txt imb.txt osu-collectives.txt nccl.txt)

import() {
    rafter import -o m.json "$@"
}

# has KEY VALUE [KEY VALUE]...
has() {
    while [ $# -gt 0 ]; do
        near "$(jq --arg key "$1" '.figures[$key].value // ""' -r m.json)" "$2" 0.002 || return
        shift 2
    done
}

# holds FILTER: about the machine's figures.
holds() {
    jq -e ".figures | $1" m.json
}

has_note() {
    jq -e --arg text "$1" 'any(.notes[]; contains($text))' m.json
}

results_of() {
    import "$1" --scope inter >/dev/null && jq -eS '[.figures, .curves, .hardware]' m.json
}

needs_yaml() {
    [[ $(import "$CASES/kerncraft.yml" 2>&1) != *libyaml-dev* ]] || skip "built without libyaml"
}

@test "STREAM gives named bytes, and the most threads get the bare keys" {
    import "$CASES/stream-fortran.txt" "$CASES/stream.txt"
    has cpu.stream.copy 80e9 cpu.stream.triad 91e9 cpu.stream.triad@threads=2 9.1e9 cpu.dram.bandwidth 91e9
    holds '.["cpu.stream.triad"] | .counting == "named" and .threads == 16 and .source == "imported"'
    sed 's/91000.0/91\xc2\xa0000.0/' "$CASES/stream.txt" >grouped
    import grouped
    has cpu.stream.triad 91e9
    refuses 2 "already gave cpu.stream.copy@threads=16" import "$CASES/stream.txt" "$CASES/stream.txt"
}

@test "STREAM stands in for the DRAM roof only where no file gives one" {
    import "$CASES/nersc.txt"
    roof=$(rafter get m.json cpu.dram.bandwidth)
    import "$CASES/stream.txt" "$CASES/nersc.txt"
    has cpu.dram.bandwidth "$roof" cpu.stream.triad 91e9
}

@test "STREAM in a cache is doubted, and never displaces a sound run" {
    sed 's/= 80000000/= 100000/; s/ 91000/491000/' "$CASES/stream.txt" >small
    import small
    holds '[.["cpu.stream.triad", "cpu.dram.bandwidth"].verdict] == ["unresolved", "unresolved"]'
    cat small "$CASES/stream.txt" small >all
    import all
    has cpu.stream.triad 91e9
}

@test "repeated runs give their best, which is noisy if they differ" {
    { sed 's/91000/61000/' "$CASES/stream.txt" && cat "$CASES/stream.txt"; } >twice
    import twice
    holds '(.["cpu.stream.triad"] | .value == 91e9 and .low == 61e9 and .verdict == "noisy") and .["cpu.stream.copy"].verdict != "noisy"'
    has_note "repeated runs"
    sed 's/^/0: /p; s/^0/1/' "$CASES/stream.txt" >ranks
    import ranks
    has_note "2 processes each ran STREAM"
}

@test "STREAM over MPI ranks counts only within a node" {
    sed '/^Array size/a Data is distributed across 2 MPI ranks' "$CASES/stream.txt" >mpi
    refuses 2 "only with --scope intra" import mpi
    import mpi --scope intra
    holds '.["cpu.stream.triad"].threads == 32'
}

@test "BabelStream's units and layouts" {
    import "$CASES/babelstream.txt"
    has gpu0.dram.copy.bandwidth 800e9 gpu0.dram.scale.bandwidth 790e9 gpu0.dram.dot.bandwidth 850e9 gpu0.dram.bandwidth 850e9
    for unit in MiBytes/sec=1048576 MB/s=1000000 KiB/s=1024; do
        sed "/^Function/s|MBytes/sec|${unit%=*}|" "$CASES/babelstream.txt" >other
        import other
        has gpu0.dram.triad.bandwidth $((825000 * ${unit#*=}))
    done
    import "$CASES/babelstream.csv"
    has cpu.stream.triad $((82500 * 1048576))
    has_note "--device gpu0"
    import "$CASES/babelstream.csv" --device gpu1
    has gpu1.dram.triad.bandwidth $((82500 * 1048576))
    { sed '/^Init/,$d' "$CASES/babelstream.txt" && printf 'Runtime (seconds): 0.1\nBandwidth (GiB/s):  750.000\n'; } >triad
    import triad
    has gpu0.dram.triad.bandwidth $((750 * 1073741824))
}

@test "a file with several devices gives several, and a model keeps its number" {
    sed 's/G1/G2/; s/^Triad       8/Triad       4/' "$CASES/babelstream.txt" >second
    cat "$CASES/babelstream.txt" second >both
    import both
    has gpu0.dram.triad.bandwidth 825e9 gpu1.dram.triad.bandwidth 425e9
    paste -d '\n' <(sed 's/^/0: /' "$CASES/babelstream.txt") <(sed 's/^/1: /; s/G2/G1/' second) >ranks
    import ranks
    has gpu0.dram.triad.bandwidth 825e9 gpu1.dram.triad.bandwidth 425e9
    import "$CASES/clpeak.txt" both
    has gpu0.dram.bandwidth 500e9 gpu0.dram.triad.bandwidth 825e9 gpu1.dram.bandwidth 250e9 gpu2.dram.triad.bandwidth 425e9
    [ "$(jq -r '.hardware["gpu2.model"]' m.json)" = "Example G2" ]
}

@test "clpeak gives each test's best width, and nothing of the tests beside it" {
    import "$CASES/clpeak.txt"
    has gpu0.dram.bandwidth 500e9 gpu0.fp32.peak 8e12 gpu0.fp64.peak 4e12 gpu1.fp64.peak 2e12 cpu.fp64.peak 4e11 \
        gpu0.h2d.pageable.bandwidth 12e9 gpu0.d2h.pageable.bandwidth 11e9 gpu0.launch.start 6.5e-6
    holds '(has("gpu0.fp16.peak") or has("gpu2.fp32.peak") | not) and .["cpu.fp64.peak"].verdict == "noisy"'
    import "$CASES/clpeak.txt" --device gpu2
    has gpu2.fp64.peak 4e12 gpu3.fp64.peak 2e12 cpu.fp64.peak 4e11
    refuses 2 "cannot both be filed under cpu" import "$CASES/clpeak.txt" --device cpu
    import "$CASES/clpeak-units-in-rows.txt"
    has gpu0.fp32.peak 20.5e12 gpu0.dram.bandwidth 1.25e12 gpu0.launch.start 3e-6 gpu0.launch.latency 7e-6
}

@test "HPL gives the best solve that passed, for each rank count, and no roof" {
    import "$CASES/hpl.txt"
    has library.hpl 120e9 library.hpl@ranks=2 60e9
    holds 'length == 2 and .["library.hpl"].ranks == 4'
    has_note "line 17: HPL failed its residual check"
    sed '/^WR/s/$/ ( 1.000e+01)/; s/^WR11C2R4/WC0/' "$CASES/hpl.txt" >nvidia
    import nvidia
    has library.hpl 120e9
}

@test "IMB gives the ping-pong from its times, and each collective's slowest rank" {
    import "$CASES/imb.txt" --scope inter
    has mpi.inter.latency 1.5e-6 mpi.inter.bandwidth 10e9 mpi.inter.allreduce.latency 8.01e-6 \
        mpi.inter.allreduce.latency@ranks=2 2e-6 mpi.inter.allreduce.bandwidth 0.9924e9 \
        mpi.inter.broadcast.latency 4e-6 mpi.inter.barrier.latency 5e-6 mpi.allreduce.time 8.01e-6
    has_note "IMB's PingPing"
    sed '/Benchmarking PingPing/d; /^# #processes = 2/{x;s/^/x/;/^xx$/{x;s/2/4/;x};x}' "$CASES/imb.txt" >untitled
    import untitled --scope inter
    has mpi.inter.latency 1.5e-6
    refuses 2 "--scope intra or --scope inter" import "$CASES/imb.txt"
    sed '1a # IMB-MPI1-GPU -mem_alloc_type device' "$CASES/imb.txt" >device
    refuses 2 "on a device" import device --scope inter
}

@test "OSU's collectives take their scope and ranks from the flags" {
    cat "$CASES/osu-collectives.txt" "$CASES/osu-latency.txt" >all
    import all --scope intra
    has mpi.intra.allreduce.latency 4e-6 mpi.intra.alltoall.latency 12e-6 mpi.intra.barrier.latency 3.25e-6 mpi.intra.latency 1.5e-6
    holds 'has("mpi.allreduce.time") | not'
    jq -e '.notes | length == 1 and (.[0] | contains("--ranks"))' m.json
    sed 's/3.25/6.50/' "$CASES/osu-collectives.txt" >larger
    import "$CASES/osu-collectives.txt" "$CASES/stream.txt" larger --scope inter --ranks 4 --ranks 16
    has mpi.inter.barrier.latency@ranks=4 3.25e-6 mpi.inter.barrier.latency 6.5e-6 mpi.barrier.time 6.5e-6
    refuses 2 "--ranks is a whole number" import larger --scope inter --ranks many
    refuses 2 "give --ranks once" import larger --scope inter --ranks 2 --ranks 4
}

@test "nccl-tests' operations are told by their rows, and give the out-of-place bus bandwidth" {
    import "$CASES/nccl-old.txt"
    has nccl.allreduce.latency 20e-6 nccl.allreduce.bandwidth 149.72e9
    import "$CASES/nccl.txt"
    has nccl.allreduce.bandwidth 149.72e9 nccl.reduce_scatter.bandwidth 74.86e9 nccl.allgather.bandwidth 74.86e9 \
        nccl.alltoall.bandwidth 74.86e9 nccl.sendrecv.bandwidth 99.81e9 nccl.broadcast.bandwidth 99.81e9
    holds 'length == 12 and all(.ranks == 4 and .verdict != "noisy")'
    sed -n '/^# nThread/{x;s/^/x/;x};x;/^xxx$/{x;s/none      -1/none 0/p;/^#/p;x};x' "$CASES/nccl.txt" >rooted
    refuses 2 "cannot be told" import rooted
    for line in '+ ./build/scatter_perf -b 64' '# Collective test starting: scatter_perf'; do
        { echo "$line" && cat rooted; } >named
        import named
        has nccl.scatter.bandwidth 74.86e9
    done
    sed '/^ *1073741824\|^ *67108864/d' "$CASES/nccl-old.txt" >short
    import short
    holds '.["nccl.allreduce.bandwidth"].verdict == "noisy"'
}

@test "a failed, unchecked or damaged result is no figure" {
    while IFS='|' read -r file edit cause; do
        sed "$edit" "$CASES/$file" >bad
        refuses 2 "$cause" import bad --scope inter
    done <<'EOF'
stream.txt|s/^Solution.*/Failed Validation on array a[]/|STREAM failed its validation
stream.txt|$d|stops before its validation
stream.txt|s/91000.0/inf/|too briefly
stream.txt|s/91000.0/91x00.0/|line 13: the rate
babelstream.txt|/^Function/i Validation failed on a[]. Average error 3|failed its validation
babelstream.txt|$a FAILED validation of a[3]|failed its validation
babelstream.csv|1i Validation failed on sum. Error 1|failed its validation
hpl.txt|s/PASSED/FAILED/|failed its residual check
hpl.txt|/Ax-b/d|has no residual check
hpl.txt|/^WR/s/e+0[12]/e+03/|does not follow from its N
hpl.txt|1s/.*/HPL-MxP 1.0/|no FP64 rate
imb.txt|/#repetitions/s/$/ defects/; /^ *[0-9]/s/$/ 2.00/|found wrong results
osu-collectives.txt|/^64 /s/Pass/Fail/; /All-to-All/,$d|failed its validation
osu-collectives.txt|s/(us)/(ms)/|not "ms"
osu-latency.txt|/^# Size/s/$/ Validation/; /^[0-9]/s/$/ Fail/|failed its validation
nccl-old.txt|s/0 OK/5 FAILED/|found wrong results
nccl-old.txt|/Out of/,$d|stops before its check
nccl.txt|/^ *1024 /s/ 0 \( *18\)/ 7 \1/|found wrong results
nccl.txt|s/validation: 1/validation: 0/|run it with -c 1
nccl-old.txt|/Rank  [123]/d|one GPU
clpeak.txt|s/: [0-9]*\.[0-9][0-9]/: inf/|has no result for "Example G1"
EOF
}

@test "a failed run beside a sound one is left out with a note" {
    { sed 's/^Solution.*/Failed Validation on array a[]/; s/91000/99000/' "$CASES/stream.txt" && cat "$CASES/stream.txt" &&
        sed 's/^Triad       8/Triad       9/; /^Function/i Validation failed on a[]' "$CASES/babelstream.txt" &&
        cat "$CASES/babelstream.txt"; } >job
    import job
    has cpu.stream.triad 91e9 gpu0.dram.triad.bandwidth 825e9
    has_note "line 10: STREAM failed its validation"
    has_note "BabelStream failed its validation"
}

@test "a row that cannot be read is named in a note" {
    while IFS='|' read -r file row edit; do
        sed '/time-out/d' "$CASES/$file" >clean
        import clean --scope inter
        run ! has_note "is left out"
        line=$(grep -n -m 1 -e "$row" clean | cut -d: -f1)
        sed "$line$edit" clean >damaged
        import damaged --scope inter
        has_note "line $line is left out:"
    done <<'END'
stream.txt|^Scale|s/ .*//
stream.txt|^Scale|s/://
babelstream.txt|^Mul|s/0.000 .*//
babelstream.txt|^Mul|s/ .*/ nan nan nan nan/
clpeak.txt|^ *float[0-9]* |s/:.*/: nan/
hpl.txt|^WR|s/ 192 / 1x2 /
imb.txt|^ *1024 |s/$/ warning: port down/
imb.txt|^ *1024 |s/1024/x024/
nccl.txt|^ *1024 |s/ 0.05 .*/ n0:7:7 [0] NCCL INFO Connected all rings/
osu-collectives.txt|^64 |s/4.03/nan/
osu-collectives.txt|^64 |s/4.03/0.00/
osu-collectives.txt|^64 |s/64/x4/
osu-collectives.txt|^4 |s/4.00/nan/
osu-latency.txt|^64 |s/ .*//
osu-latency.txt|^64 |s/64/x4/
END
}

@test "the rows after damaged ones still count, and a damaged solve's check is no other's" {
    sed '/^\(16\|32\|64\) /s/4.0./nan/' "$CASES/osu-collectives.txt" >damaged
    import damaged --scope inter
    has_note "line 6 is left out, with 2 more"
    has mpi.inter.allreduce.bandwidth 1.985e9
    sed '/^WR.* 40000 /s/ 192 / ??? /' "$CASES/hpl.txt" >damaged
    import damaged
    has library.hpl 120e9
}

@test "a long log gives the figures of its benchmarks alone" {
    (cd "$CASES" && cat "${LOGS[@]}") >short
    { seq -f 'step %g is done' 3000 && cat short && yes x | head -n 20000; } >long
    diff <(results_of short) <(results_of long)
    has library.hpl 120e9
}

@test "labels, other output and CRLF change nothing" {
    for file in "${LOGS[@]}"; do
        results_of "$CASES/$file" >clean
        for edit in 's/^/ 0: /; 12a1: 64 1000 99.00 9.00' 's/^/[1,0]<stdout>:/; s/$/\r/' 's/^/2026-03-04T12:00:01Z node7: /' \
            's/.*/\x1b[32m&\x1b[0m/' 's/ /\xc2\xa0/3g' \
            $'1i Job 7 on CPUs 0,15\n$a 4 ranks ended\\n12.5 3.5\n0~5a warning: 2 ports are down'; do
            sed "$edit" "$CASES/$file" >job
            results_of job | diff clean -
        done
    done
}

@test "one log gives all its benchmarks, and the commands take the machine" {
    (cd "$CASES" && cat stream.txt babelstream.txt clpeak.txt hpl.txt imb.txt nccl.txt) >job
    import job --scope inter
    has cpu.stream.triad 91e9 gpu0.dram.triad.bandwidth 825e9 gpu0.fp64.peak 4e12 library.hpl 120e9 \
        mpi.inter.latency 1.5e-6 nccl.allreduce.latency 20e-6
    run -0 rafter show m.json --all
    [[ $output == *"gpu0 dram triad"*"N = 30000"*"Collectives between nodes"*"NCCL collectives"* ]]
    near "$(rafter predict kernel m.json --device gpu0 --flops 1 --bytes 1e12 --json | jq .seconds)" 2 1e-6
    rafter compare m.json m.json --fail-below 0.9
    run -3 rafter compare m.json <(jq '.figures["library.hpl"].value /= 2' m.json) --fail-below 0.9
    needs gnuplot
    rafter report m.json -o report.html
    grep -q "NCCL collectives on job" report.html
}

@test "Kerncraft's file gives the peak, the caches, and each kernel by its arrays" {
    needs_yaml
    import "$CASES/kerncraft.yml"
    has cpu.fp64.peak 160e9 cpu.fp32.peak 320e9 cpu.clock 2.5e9 cpu.l1.bandwidth 640e9 cpu.l1.load.bandwidth 600e9 \
        cpu.dram.bandwidth 40e9 cpu.dram.load.bandwidth@threads=2 28e9 cpu.dram.vector_triad.bandwidth 30e9
    holds '(has("cpu.dram.triad.bandwidth") | not) and .["cpu.l2.bandwidth"].verdict == "unresolved"'
    [ "$(rafter get m.json cpu.l1.size)" = 32768 ]
    has_note "4 of the node's 8 cores"
    results_of "$CASES/kerncraft.yml" >clean
    { echo 'Started: at 12:00: [' && cat "$CASES/kerncraft.yml" && echo '------ done: {'; } | sed 's/$/\r/' >job
    results_of job | diff clean -
    sed 's/level: MEM/level: HBM/' "$CASES/kerncraft.yml" >other
    import other
    has_note "level HBM has no measurements"
    sed 's/28.00 GB/28.00 Gb/' "$CASES/kerncraft.yml" >bad
    refuses 2 "results of load in dram need a rate" import bad
    sed 's/cl_size: 64}/cl_size: 64/' "$CASES/kerncraft.yml" >bad
    refuses 2 "not valid YAML" import bad
    { printf 'memory hierarchy: ' && head -c 1000000 /dev/zero | tr '\0' '['; } >bad
    refuses 2 "nested too deeply" import bad
}

@test "Rafter's own Kerncraft export reads back" {
    needs_yaml
    unpack_zen5
    rafter export zen5-vm --to kerncraft -o first.yml
    import first.yml
    for key in cpu.clock cpu.{l1,l2,l3,dram}.{load,copy,triad,update}.bandwidth; do
        has "$key" "$(rafter get zen5-vm "$key")"
    done
    near "$(rafter get m.json cpu.fp64.peak)" "$(rafter get zen5-vm cpu.fp64.peak)" 0.1
    rafter export m.json --to kerncraft -o second.yml
    diff <(grep -v '^#' first.yml) <(grep -v '^#' second.yml)
}
