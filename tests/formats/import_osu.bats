#!/usr/bin/env bats
# OSU's tables amid a job's other output, and benchmarks that are no ping-pong.
load ../support/common

CASES=$FIXTURES/import
OSU=$CASES/osu-latency.txt

import() {
    rafter import "$1" --scope inter -o m.json
}

# Every figure and curve that a file gives.
results_of() {
    import "$1" >/dev/null 2>&1 && jq -eS '[.figures, .curves]' m.json
}

has_note() {
    jq -e --arg text "$1" 'any(.notes[]; contains($text))' m.json
}

@test "each case gives its table's latency and bandwidth, from its rows alone" {
    while read -r name sizes; do
        import "$CASES/osu-$name.txt"
        near "$(rafter get m.json mpi.inter.latency)" 1.5e-6 0.002
        near "$(rafter get m.json mpi.inter.bandwidth)" 10e9 0.002
        jq -e --argjson sizes "$sizes" '.curves["mpi.inter.time"].x | length == $sizes and max == 4194304' m.json
    done <<EOF
cuda-build-host 12
loop-counter 12
then-bibw 12
multi-lat 12
then-time 23
then-date 23
then-sacct 23
srun-label 23
EOF
}

@test "what is passed over or assumed gets a note" {
    import "$CASES/osu-then-bibw.txt"
    has_note 'Bi-Directional Bandwidth Test v5.8" is passed over'
    jq -e '.figures | has("mpi.inter.windowed.bandwidth") | not' m.json
    import "$CASES/osu-multi-lat.txt"
    has_note "a lone ping-pong only on two ranks"
    sed 1d "$OSU" >untitled
    import untitled
    has_note "has no OSU title"
}

@test "other output before, inside and after the table changes nothing" {
    results_of "$OSU" >clean
    for noise in '123456 2' '3 4.5 6' '12:00:01 9.5' '2026-03-04 12:00:01 done' '17 processes exited' $'caf\xe9 \x01'; do
        { echo "$noise" && cat "$OSU" && echo "$noise"; } >around
        results_of around | diff clean -
        { head -n 8 "$OSU" && printf 'warning:\n%s\n' "$noise" && tail -n +9 "$OSU"; } >inside
        results_of inside | diff clean -
    done
}

@test "launchers' and loggers' labels are taken off, and other ranks' lines are not rows" {
    results_of "$OSU" >clean
    for label in ' 0: ' '[0] ' '[1,0]<stdout>:' 'node7: '; do
        sed "s/^/$label/" "$OSU" >labelled
        results_of labelled | diff clean -
    done
    sed 's/^/0: /; 7a1: 16 99.00' "$OSU" >ranks
    results_of ranks | diff clean -
    awk '{ printf "[12:00:%02d] %s\n", NR, $0 }' "$OSU" >timed
    results_of timed | diff clean -
}

@test "another benchmark is never taken for a ping-pong, alone or beside one" {
    refuses 2 'not "OSU NCCL-CUDA Allreduce Latency Test v7.5"' import "$CASES/osu-nccl-allreduce.txt"
    refuses 2 'not "OSU OpenSHMEM Put Test v5.8"' import "$CASES/osu-shmem.txt"
    results_of "$OSU" >clean
    for title in 'OSU MPI_Put Latency' 'OSU MPI Multi-threaded Latency' 'OSU MPI Non-blocking Broadcast Latency' \
        'OSU MPI-CUDA All-to-All Personalized Exchange Latency' 'OSU UPC MEMGET' 'OSU NCCL-CUDA Latency'; do
        { echo "# $title Test v7.5" && awk 'NR > 1 { if (!/^#/) $2 = $2 * 7.01; print }' "$OSU"; } >other
        refuses 2 "not \"$title Test v7.5\"" import other
        cat other "$OSU" other >both
        results_of both | diff clean -
    done
    sed 's/HOST (H) and/DEVICE (D) and/' "$CASES/osu-cuda-build-host.txt" >device
    refuses 2 "buffers lay on a device" import device
    sed '1s/.*/running osu_allreduce/' "$OSU" >untitled
    refuses 2 "line 1 names another test" import untitled
}

@test "a scattered curve is noisy" {
    import "$CASES/osu-scattered.txt"
    jq -e '[.figures["mpi.inter.latency", "mpi.inter.bandwidth"].verdict] == ["noisy", "noisy"]' m.json
}

@test "where the bandwidth falls, a large message takes its measured time" {
    import "$CASES/osu-falling.txt"
    near "$(rafter predict message m.json --size 16MiB --json | jq .seconds)" 3.356e-3 0.001
}
