#!/usr/bin/env bats
# Jobs that hang or crash: the user's under rafter trace, and Rafter's own workers.
# shellcheck disable=SC2154,SC2016
load traced

# signal_rank_1 SIGNAL: starts the MPI suite, and signals that rank once it is measuring.
signal_rank_1() {
    [ -x "$BUILD/bin/rafter-mpi" ] && (($(nproc) >= 2)) || return
    printf '[run]\ntimeout = 3\n[mpi]\nseconds = 600\n' >long.ini
    printf '#!/bin/sh\necho $$ >"%s/rank$OMPI_COMM_WORLD_RANK"\nexec "%s" "$@"\n' "$PWD" "$BUILD/bin/rafter-mpi" >worker
    chmod +x worker
    install_beside rafter-mpi="$PWD/worker"
    env -u HWLOC_COMPONENTS bin/rafter run --suite mpi --ranks 2 --config long.ini --out run >messages 2>&1 3>&- &
    eventually test -s run/samples/mpi.jsonl && kill "-$1" "$(cat rank1)"
    wait $!
}

# How a rank ends: its MPI, the scene, the job's status, the trace's ending, and the summary's words.
ENDINGS='openmpi fault 139 3 crashed (Segmentation fault)
openmpi overflow 139 3 crashed (Segmentation fault)
openmpi null 139 3 crashed (Segmentation fault)
openmpi error 6 2 met a fatal error in MPI_Send
openmpi exit 5 0 exited without MPI_Finalize
mpich abort 7 2 called MPI_Abort with code 7'

setup_file() {
    ahead stopped signal_rank_1 STOP
    ahead slow record 2 --hang 1.2 scenes.openmpi slow
}

# hangs MPI SCENE...: on three ranks.
hangs() {
    needs "scenes.$1"
    run -1 record 3 --hang 0.4 "scenes.$1" "${@:2}"
    echo "$output"
    [[ $output == *"no rank completed an MPI call for 0.4 s"* ]]
}

@test "a rank that sleeps is the culprit of a barrier" {
    hangs openmpi sleeper
    [[ $output == *"Likely culprit: rank 2 on "*"Ranks 0-1 on "*" waited in MPI_Barrier for rank 2"* ]]
    jq -e '.culprits == [2] and .reason == "outside_mpi" and [.groups[].ranks] == [[2], [0, 1]]
        and any(.groups[0].stack[]; startswith("sleep_for_good at scenes.c:"))
        and [.groups[1].stack[] | split(" ")[0]] == ["MPI_Barrier", "barrier", "sleeper", "main"]' trace/hang.json
}

@test "MPICH: a deadlock is found, and the ranks behind it are not blamed" {
    hangs mpich deadlock
    jq -e '.reason == "deadlock" and .culprits == [0, 1] and .groups[1].waits_for == [0, 1]' trace/hang.json
}

@test "waits are followed through polls and sub-communicators to a rank that has finished" {
    hangs openmpi chain
    jq -e '.reason == "finished" and [.groups[] | [.ranks[], .call, .waits_for]]
        == [[2, "MPI_Finalize", [0, 1]], [0, "MPI_Test", [1]], [1, "MPI_Barrier", [2]]]' trace/hang.json
}

@test "a job that a script has started is ended too" {
    needs scenes.openmpi
    run -1 rafter trace --no-analysis --out trace --hang 0.4 -- sh -c \
        'mpirun.openmpi --oversubscribe -n 3 scenes.openmpi mismatch "--out=$PWD/" >/dev/null 2>&1; :'
    [[ $output == *"rank 1 on "*", which called MPI_Bcast where others called MPI_Barrier"* ]]
    eventually none_left
}

@test "one rank's progress keeps the job alive" {
    needs scenes.openmpi
    outcome 0 slow
    [ "$(ls trace)" = events ]
}

@test "a rank that crashes, aborts or exits is named with its stack, and keeps its events" {
    needs scenes.openmpi scenes.mpich
    while read -r mpi how _; do
        ahead "$how" record 2 "scenes.$mpi" end "$how"
    done <<<"$ENDINGS"
    while read -r _ how code ending words; do
        outcome "$code" "$how"
        [[ $stderr == *"Culprit: rank 1 on "*", which $words"* ]]
        jq -e '.culprits == [1] and any(.groups[0].stack[]; test("^(end_by|overflow) at scenes.c"))' trace/crash.json
        [ "$(calls 1 | grep -c Sendrecv)" -eq 100 ]
        [[ $(events 1 | tail -1) == "end $ending "* ]]
    done <<<"$ENDINGS"
}

@test "a rank that is killed outright has written its events" {
    needs scenes.openmpi
    run -137 record 2 scenes.openmpi end kill
    [ "$(calls 1 | grep -c Sendrecv)" -ge 90 ]
}

@test "Rafter's own workers name a rank that has stopped" {
    needs_open_mpi
    outcome 1 stopped
    cat messages
    grep -E "wrote nothing for 3 s.*Likely culprit: rank 1, which did not answer.*Stack of rank 0: MPI_[A-Z][a-z]+ < " messages
    BATS_TEST_TMPDIR=$PWD eventually none_left
}

@test "and one that has crashed" {
    needs_open_mpi
    signal_rank_1 SEGV || cat messages
    grep -E "Culprit: rank 1 on .*, which crashed \(Segmentation fault\). Stack of rank 1: " messages
}
