#!/usr/bin/env bats
# Attainable times and advice, on a recorded run of a Zen 5.
# shellcheck disable=SC2154,SC2016
load ../support/common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    unpack_zen5
    export ZEN5=$BATS_FILE_TMPDIR/zen5-vm
}

# predicts CONDITION ARGUMENT...
predicts() {
    rafter predict kernel "$ZEN5" "${@:2}" --json | jq -e "debug | $1"
}

@test "from L2 outwards, a kernel that is left out is predicted within 11%" {
    for level in l2 l3 dram; do
        for threads in 1 2; do
            predicts '(.terms.fit_error * 100 | round) <= 11' --flops 0 --read 8 --level $level --threads $threads
        done
    done
}

@test "a dot product is promised what loads reach, and the bound stays the roof's" {
    rafter predict kernel "$ZEN5" --flops 2e9 --read 16e9 --json >mix.json
    rafter predict kernel "$ZEN5" --flops 2e9 --bytes 16e9 --json >plain.json
    near "$(jq '16e9 / .attainable_seconds' mix.json)" "$(rafter get "$ZEN5" cpu.dram.load4.bandwidth)" 0.1
    jq -e --slurpfile plain plain.json '$plain[0] as $p | .bound == $p.bound and .seconds == $p.seconds and
        .attainable_seconds > 1.3 * .seconds and .terms.read_seconds == .terms.transfer_seconds and
        $p.attainable_seconds == null and $p.attainable_seconds_low < .attainable_seconds and .attainable_seconds < $p.attainable_seconds_high' mix.json
}

@test "a serial copy in DRAM is told of threads, non-temporal stores and blocking" {
    predicts '([.advice[].change] | sort) == ["blocking", "non_temporal", "threads"] and .threads == 1 and .saturation_threads == 2' \
        --flops 1 --read 1GB --written 1GB --threads 1
    run -0 rafter predict kernel "$ZEN5" --flops 1e12 --updated 1kB
    [[ $output == *"To gain more: nothing"* ]]
}

@test "arithmetic that is negligible beside the transfers adds nothing" {
    for flops in 0 1 1e6; do
        run -0 rafter predict kernel "$ZEN5" --flops $flops --read 1GB
        [[ $output == *"arithmetic adds nothing to that"* ]]
    done
    run -0 rafter predict kernel "$ZEN5" --flops 1e10 --read 1GB
    [[ $output =~ arithmetic\ adds\ [0-9.]+\ ms ]]
}

@test "a roof from --set carries the level's costs with it" {
    rafter predict kernel "$ZEN5" --flops 0 --read 1GB --set cpu.dram.bandwidth=100e9 --json >slow.json
    rafter predict kernel "$ZEN5" --flops 0 --read 1GB --set cpu.dram.bandwidth=200e9 --json >fast.json
    near "$(jq .attainable_seconds slow.json)" "$(jq '2 * .attainable_seconds' fast.json)" 1e-6
}

@test "a machine without kernels has a bound, and says why it has no more" {
    rafter predict kernel xk6 --flops 1 --updated 8 --json | jq -e '.bytes == 16 and .attainable_seconds == null and (.no_attainable_reason | contains("--suite roofs"))'
    refuses 2 "no attainable line" rafter plot xk6 --mix 1:1:0
    refuses 2 "--suite roofs" rafter validate xk6 --model loops
}

@test "mixes and threads that cannot be are refused" {
    refuses 2 "more than the 2" rafter predict kernel "$ZEN5" --flops 1 --read 8 --threads 3
    refuses 2 "--threads must be" rafter predict kernel "$ZEN5" --flops 1 --read 8 --threads 0
    refuses 2 "--written takes a size" rafter predict kernel "$ZEN5" --flops 1 --written -8
    refuses 2 "leave --bytes out" rafter predict kernel "$ZEN5" --flops 1 --updated 8 --bytes 8
    for mix in 1:1 0:0:0 1:x:0 1:inf:0; do
        refuses 2 "--mix takes" rafter plot "$ZEN5" --mix $mix
    done
}

@test "points carry a mix and threads, by level too" {
    printf '%s\n' 'name,GFLOP,time,Read (GB),bytes written,L2 read (GB),L2 written (GB),threads' 'triad,2,1,16,8e9,,,1' \
        'near,2,1,,,400,80,2' 'loose,2,1,16,8e9,,,all' >points.csv
    seconds=$(rafter predict kernel "$ZEN5" --flops 2e9 --read 16GB --written 8GB --threads 1 --json | jq .attainable_seconds)
    rafter predict kernel "$ZEN5" --points points.csv --json >out.json
    near "$(jq '.points[0].attainable_gain' out.json)" "$(jq -n "1 / $seconds")" 1e-6
    near "$(jq '.points[1].attainable_seconds' out.json)" \
        "$(rafter predict kernel "$ZEN5" --flops 2e9 --read 400GB --written 80GB --level l2 --json | jq .attainable_seconds)" 1e-3
    jq -e '.points[0].gain == .points[2].gain and .points[2].threads == 2 and (.notes[0] | contains("no number of threads"))' out.json
    run -0 rafter predict kernel "$ZEN5" --points points.csv
    [[ $output == *"Point "*" Time "*" Attainable gain "*"To change in triad:"*"states no threads"* ]]
}

@test "a point without a mix gets a range, and one whose mix is not its bytes a note" {
    printf '%s\n' 'name,flops,bytes,seconds,read,updated' 'plain,2e9,24e9,2,,' 'dated,2e9,24e9,2,,2024-05-01' 'odd,2e9,24e9,2,8e9,' >points.csv
    predicts '(.points | all(.attainable_gain == null and .attainable_gain_low < .attainable_gain_high and .attainable_gain_high <= .gain)) and
        (.notes | length == 1 and (.[0] | contains("odd")))' --points points.csv
    printf '%s\n' 'name,flops,seconds,read,written (words)' 'k,1,1,8,1' >words.csv
    refuses 2 "written (words)" rafter predict kernel "$ZEN5" --points words.csv
}

@test "one thread that marked a region may stand for a team, and ranks add up" {
    printf '%s\n' name,flops,bytes,seconds,calls,threads k,2,24,1,1,1 >old.csv
    predicts '.points[0].threads == 2' --points old.csv
    predicts '.points[0].threads == 1' --points old.csv --threads 1
    printf '%s\n' name,flops,bytes,seconds,calls,threads,hostname,rank,ranks,read,written,updated,team \
        k,2e9,24e9,1,1,1,n,0,2,24e9,0,0,1 k,2e9,8e9,1,1,1,n,1,2,0,8e9,0,1 >ranks.csv
    near "$(rafter predict kernel "$ZEN5" --points ranks.csv --json | jq '.points[0].attainable_seconds')" \
        "$(rafter predict kernel "$ZEN5" --flops 4e9 --read 24e9 --written 8e9 --json | jq .attainable_seconds)" 1e-6
}

@test "the chart draws a mix's line in each level" {
    needs gnuplot
    rafter plot "$ZEN5" --mix 2:1:0 --threads 1 -o mix.svg
    [ "$(grep -c 'attainable in [LD].*: 2:1:0 on 1 thread<' mix.svg)" -eq 4 ]
}

@test "validate runs ten loops in every level, on one thread and on all" {
    rafter-cpu --suite loops --seconds 0.2 --memory 32MiB --out loops.jsonl
    rafter validate "$ZEN5" --model loops --samples loops.jsonl --json >checks.json
    jq -e '(.checks | group_by([.level, .threads]) | length >= 2 and all(length == 10)) and
        all(.checks[]; .measured_seconds > 0 and .predicted_seconds_in_turns > 0) and .errors.in_turns.median >= 0' checks.json
    near "$(jq 'first(.checks[] | select(.loop == "triad4" and .level == "l1" and .threads == 1)) | .predicted_seconds' checks.json)" \
        "$(rafter predict kernel "$ZEN5" --flops 2 --read 24 --written 8 --level l1 --threads 1 --json | jq .attainable_seconds)" 1e-6
    jq -e '.checks[-1] | (.measured_seconds / .predicted_seconds - 1 - .error | fabs) < 1e-6' checks.json
    run -0 rafter validate "$ZEN5" --model loops --threads 1 --time 0.1
    [[ $output == *"stencil3d "*"With costs measured in turns: a median error of"* ]]
    refuses 2 "lbm or loops" rafter validate "$ZEN5" --model ecm
    refuses 2 "for --model lbm" rafter validate "$ZEN5" --model loops --cells 5
    refuses 2 "no sample of the loops" rafter validate "$ZEN5" --model loops --samples "$ZEN5/samples/mpi.jsonl"
}

@test "the loops are planned on 192 cores within their memory" {
    HWLOC_SYNTHETIC="pack:2 numa:4(memory=96GB) l3:3(size=32MiB) l2:8(size=1MiB) l1d:1(size=32KiB) core:1 pu:2" \
        run -0 rafter-cpu --suite loops --dry-run
    [[ $output == *"threads: 192"*"164 cases"* ]]
}

@test "no part of a mix is dropped, and none replaces the bytes" {
    for header in read,write dram_read_bytes,dram_write_bytes 'loads (B),stores (B)'; do
        printf '%s\n' "name,flops,$header,seconds" k,2e9,16e9,4e9,1 >points.csv
        predicts '.points[0] | .intensity == {dram: 0.1} and .attainable_gain > 1' --points points.csv
    done
    printf '%s\n' name,flops,read,stores,seconds k,2e9,16e9,5e8,1 >points.csv
    refuses 2 stores rafter predict kernel "$ZEN5" --points points.csv
    printf '%s\n' 'name,flops,bytes,DRAM read,seconds' k,2e9,20e9,16e9,1 >points.csv
    predicts '.points[0].intensity == {dram: 0.1} and (.notes[0] | contains("left out"))' --points points.csv
    printf '%s\n' 'name,flops,DRAM bytes,read,written,seconds' k,2e9,20e9,16e9,4e9,1 >points.csv
    predicts '.points[0] | .intensity == {dram: 0.1} and .attainable_gain > 1' --points points.csv
    printf '%s\n' name,flops,read,written,seconds,counting k,2e9,16e9,4e9,1,traffic >points.csv
    predicts ".points[0] | .intensity == {dram: 0.1} and .attainable_seconds == $(rafter predict kernel "$ZEN5" --flops 2e9 --read 12e9 --updated 4e9 --json | jq .attainable_seconds)" --points points.csv
}

@test "advice promises no more than the roofs, and rests on no unresolved level" {
    printf '%s\n' name,flops,read,seconds,threads fast,2e9,16e9,0.3,1 scalar,1e12,8,60,1 >points.csv
    predicts '.points[0] | .attainable_gain == 1 and all(.advice[]; .change != "threads")' --points points.csv
    run -0 rafter predict kernel "$ZEN5" --points points.csv
    [[ $(tr -s ' \n' ' ' <<<"$output") == *"as it is ("*"x of that from vectors"*"much faster than attainable"* ]]
    predicts '.advice[0].level == "l2"' --flops 1 --read 1GB --set cpu.l3.bandwidth=0
    refuses 2 "is 0" rafter predict kernel "$ZEN5" --flops 1 --read 1GB --set cpu.dram.bandwidth=0
    jq '.figures["cpu.l3.bandwidth"].verdict = "unresolved"' "$ZEN5/machine.json" >m.json
    ZEN5=m.json predicts '.advice[0].level == "l2"' --flops 1 --read 1GB
}

@test "setting a raised roof to its own value changes nothing" {
    PATH=$BUILD/bin rafter fit "$ZEN5" --out refitted >/dev/null
    near "$(rafter predict kernel refitted --flops 0 --read 1GB --set "cpu.dram.bandwidth=$(rafter get refitted cpu.dram.bandwidth)" --json | jq .attainable_seconds)" \
        "$(rafter predict kernel refitted --flops 0 --read 1GB --json | jq .attainable_seconds)" 1e-6
}

@test "likwid's points have the threads that did flops" {
    printf '%s\n' 'TABLE,Group 1 Metric,MEM_DP,3' 'Metric,HWThread 0,HWThread 1' 'Runtime (RDTSC) [s],1,1' 'DP [MFLOP/s],2000,0.01' \
        'Memory data volume [GBytes],16,0' >likwid.csv
    predicts '.points[0].threads == 1' --points likwid.csv
}
