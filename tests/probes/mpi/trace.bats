#!/usr/bin/env bats
# What the MPI probe records, and what rafter trace does around it.
# shellcheck disable=SC2154,SC2016
load traced

setup_file() {
    local mpi scene
    for mpi in openmpi mpich; do
        ahead "every_call.$mpi" record 3 "every_call.$mpi"
        ahead "bindings.$mpi" record 2 "bindings.$mpi"
    done
    ahead newer record 2 scenes.mpich newer
    for scene in threads many work; do
        ahead "$scene" record 1 scenes.openmpi "$scene"
    done
    ahead unsampled record 1 --no-samples scenes.openmpi many
    ahead no-room record 2 scenes.openmpi no-room
    ahead script rafter trace --out "a trace" --hang 600 -- sh -c \
        'mpirun.openmpi --oversubscribe -n 2 scenes.openmpi ping-pong && mpirun.openmpi -n 1 scenes.openmpi barrier'
}

records_every_call() {
    needs "every_call.$1"
    outcome 0 "every_call.$1"
    diff <(calls 1) "$BATS_TEST_DIRNAME/every_call.txt"
    [ "$(od -An -j 4294967296 -td4 data | xargs)" = "0 1 2" ]
    # Each identity is in as many files as it has members, and times never run backwards.
    for rank in 0 1 2; do events "$rank"; done | awk '
        $1 == "header" { last = -1e9 }
        $1 == "communicator" { seen[$3]++; size[$3] = $5 }
        / @ / { if ($(NF - 1) < last || $NF < $(NF - 1)) exit 1; last = $NF }
        END { for (identity in seen) { if (seen[identity] != size[identity]) exit 1; count++ }; if (count != 10) exit 1 }'
    [ "$(events 0 | tail -1)" = "end 1 code 0" ]
    [ "$(ls trace)" = events ]
    [ "$(od -An -j 96 -N 4 -tu4 trace/events/0.events | xargs)" = "$(getconf _NPROCESSORS_ONLN)" ]
}

@test "Open MPI: every kind of call is recorded with its true peers and sizes" {
    records_every_call openmpi
}

@test "MPICH: the same, through its own launcher and probe" {
    records_every_call mpich
}

@test "MPI-4's calls are recorded, and the table of calls agrees with its header" {
    needs scenes.mpich
    mpicc.mpich -I"$ROOT" -w -fsyntax-only "$BATS_TEST_DIRNAME/argument_counts.c"
    outcome 0 newer
    diff <(calls 0) - <<END
MPI_Init_thread
MPI_Isendrecv | send 8 peer 0 tag 1 on 0 #1 | receive 8 peer 0 tag 1 on 0 #2
MPI_Wait | done #1 | received 8 peer 0 tag 1 on 0 #2
MPI_Alltoallv_c | operation 7 on 0 root -1, 8 out 8 in
MPI_Bcast_init
MPI_Start | operation 1 on 0 root 1, 0 out 12 in #3
MPI_Wait | done #3
MPI_Request_free
MPI_Finalize
END
}

@test "each call through Fortran's three bindings is recorded once" {
    needs bindings.openmpi bindings.mpich
    {
        echo MPI_Init
        for n in 1 2 3; do
            echo "MPI_Irecv | receive 16 peer -1 tag $n on 0 #$n"
            echo "MPI_Send | send $((4 * n)) peer 1 tag $n on 0"
            echo "MPI_Wait | received $((4 * n)) peer 1 tag $n on 0 #$n"
            echo "MPI_Allgather | operation 6 on 0 root -1, 8 out 16 in"
        done
        echo MPI_Finalize
    } >expected
    for mpi in openmpi mpich; do
        outcome 0 "bindings.$mpi"
        diff <(calls 0) "$BATS_TEST_TMPDIR/expected"
    done
}

@test "mpi4py is recorded, and runs as it was with the probe of another MPI" {
    needs scenes.openmpi scenes.mpich
    /usr/bin/python3 -c 'import mpi4py' || needs python3-mpi4py
    cat >ring.py <<END
from mpi4py import MPI
world = MPI.COMM_WORLD
world.Sendrecv(bytes(24), 1 - world.rank, 5, bytearray(24))
total = world.allreduce(world.rank + 1)
if world.rank == 0:
    print(total)
END
    run -0 --separate-stderr record 2 /usr/bin/python3 ring.py
    [ "$output" = 3 ]
    calls 0 | grep -qx 'MPI_Sendrecv | send 24 peer 1 tag 5 on 0 | receive 24 peer 1 tag 5 on 0'
    [ "$(events 1 | tail -1)" = "end 1 code 0" ]
    run -1 --separate-stderr record 2 --probe "$(probe_of libmpich)" /usr/bin/python3 ring.py
    [ "$output" = 3 ]
    [[ $stderr == *"runs unrecorded: it uses "*libmpi.so*"no trace was recorded"* ]]
    [ ! -e trace ]
}

probe_of() {
    grep -l "$1\.so" "$BUILD"/lib/rafter/mpi-*.so | head -1
}

@test "what cannot be traced is refused before the start" {
    needs scenes.openmpi scenes.mpich
    refuses 2 "uses the MPI libmpich.so.12, but the probe was built for libmpi.so" \
        record 2 --probe "$(probe_of libmpi)" scenes.mpich barrier
    refuses 2 "--probe needs" record 2 --probe /bin/true scenes.mpich barrier
    refuses 2 "cannot find the program" record 2 no-such-program
    refuses 2 "hang" record 2 --hang 0 scenes.mpich barrier
    refuses 2 "no-such-machine" record 2 --machine no-such-machine scenes.mpich barrier
    refuses 2 "outside the launcher" env PMI_RANK=1 PMI_SIZE=2 rafter trace --out trace scenes.mpich barrier
    echo 'int MPI_Init(void) { return 0; } int main(void) { return MPI_Init(); }' | cc -static -x c - -o whole
    refuses 2 "linked statically" record 2 ./whole
    [ ! -e trace ]
    mkdir own
    echo mine | tee own/report.html >own/watch
    refuses 2 "in the way" rafter trace --out own scenes.mpich barrier
    rm own/watch
    refuses 2 "report.html" rafter trace --out own scenes.mpich barrier
    [ "$(cat own/*)" = mine ]
}

@test "the launcher of another MPI is noticed" {
    needs scenes.openmpi scenes.mpich
    run -1 record 2 --launcher mpirun.openmpi scenes.mpich barrier
    [[ $output == *"give --launcher the one of the program's MPI"*"the 2 copies did not see each other"* ]]
}

@test "a program's input, output and status pass through" {
    needs scenes.openmpi
    run -7 --separate-stderr rafter trace --out trace -- sh -c 'cat; exit 7' <<<hello
    [ "$output" = hello ]
    refuses 1 "did not call MPI_Init" rafter trace --out trace true
    [ ! -e trace ]
}

@test "a script's first job is recorded and analysed, and its second runs as it was" {
    needs scenes.openmpi
    outcome 0 script
    [ "$output" = $'2 ranks are done\n1 ranks are done' ]
    [[ $stderr == *"the trace holds an earlier one"* ]]
    jq -e '.runs[0] | .ranks == 2 and .messages.count == 20 and .messages.pairs == 2' "a trace/analysis.json"
    [ -s "a trace/report.html" ]
    refuses 2 "already holds a trace" rafter trace --out "a trace" scenes.openmpi barrier
}

@test "threads that call at once each complete their own requests" {
    needs scenes.openmpi
    outcome 0 threads
    [ "$(pairs 1)" = "0 0 1200 600" ]
    events 0 | awk '/^MPI_Irecv/ { posted[$(NF - 3)] = $11; tag[$(NF - 3)] = $8 }
        /^MPI_Waitall/ { thread = $(NF - 3); waits++
            if ($11 != posted[thread] || $4 != tag[thread] || $13 != "done") exit 1 }
        END { if (waits != 600) exit 1 }'
}

@test "a wait may be larger than the buffer, and failed polls are merged" {
    needs scenes.openmpi
    outcome 0 many
    [ "$(calls 0 | grep ^MPI_Waitall | grep -o '#[0-9]*' | sort -u | wc -l)" -eq 20000 ]
    events 0 | awk '$1 == "polls" { polls += $2; records++ } END { exit !(polls == 100000 && records < 50000) }'
}

@test "samples fall in the function that computes, and cut no sleep short" {
    needs scenes.openmpi addr2line
    outcome 0 work
    program=$(realpath "$BUILD/tests/scenes.openmpi")
    events 0 | awk -v program="$program" '$1 == "sample" && $4 == program { print $3 }' |
        addr2line -fe "$program" | sed -n 'p;n' | sort | uniq -c | sort -rn >functions
    awk 'NR == 1 { exit !($1 >= 5 && $2 == "compute") }' functions
    [ -s functions ]
    outcome 0 unsampled
    run -1 grep sample <(events 0)
}

@test "a rank that cannot write goes on, and the trace is called partial" {
    needs scenes.openmpi
    outcome 1 no-room
    [ "$output" = "2 ranks are done" ]
    [[ $stderr == *"rank 1 goes on unrecorded"*"File too large"*"partial: the events of 1 rank are"* ]]
    [ "$(pairs 1)" = "0 0 0 10000" ]
    [ "$(calls 1 | wc -l)" -gt 1000 ]
}

@test "a clock that is days ahead and gains 1% is aligned" {
    needs scenes.openmpi unshare
    unshare --time --fork true || skip "making a time namespace needs root"
    record 2 sh -c '[ "$OMPI_COMM_WORLD_RANK" = 0 ] ||
        LD_PRELOAD=$LD_PRELOAD:$0 exec unshare --time --fork --monotonic 500000 "$@"; exec "$@"' \
        "$BUILD/tests/fast_clock.so" scenes.openmpi ping-pong
    read -r drift error < <(events 1 | awk 'NR == 1 { print $9, $11 }')
    # On a busy machine round trips take long, and the probe then promises less.
    awk -v error="$error" 'BEGIN { exit !(error > 0) }'
    paste <(events 0 | grep -E '^MPI_(Send|Recv)' | sed 's/.* @ //') <(events 1 | grep -E '^MPI_(Send|Recv)' | sed 's/.* @ //') |
        awk -v error="$error" -v drift="$drift" '{ early = NR % 2 ? $3 - $8 : $7 - $4; if (early > error + 1e-6) exit 1; end = $4 }
            END { off = (drift + 0.0099) * end; if (NR != 20 || off * off > (2 * error + 1e-5) ^ 2) exit 1 }'
}

@test "ranks on a second node get the probe from an mpirun in a script" {
    two_nodes_up
    needs scenes.openmpi
    unset OMPI_MCA_btl
    # Like ssh, the agent gives the other node none of the environment.
    printf '#!/bin/sh\nexec env -i PATH="$PATH" NODES="$NODES" "%s" "$@"\n' "$(realpath "$TWO_NODES")" >agent
    sed 's|"$(realpath "$0")"|"$PWD/agent"|' "$TWO_NODES" >launch
    chmod +x agent launch
    rafter trace --no-analysis --out trace -- ./launch scenes.openmpi ping-pong
    [ "$(pairs 2)" = $'0 1 0 10\n1 0 0 10' ]
    [[ $(events 1) == *"host node2"* ]]
    rm -r trace
    env -u OMPI_MCA_mca_base_env_list rafter trace --no-analysis --out trace -- ./launch -x PATH scenes.openmpi barrier
    [ "$(events 1 | tail -1)" = "end 1 code 0" ]
}

@test "LAMMPS: the matrix equals Open MPI's monitoring, pair by pair" {
    needs lmp mpirun.openmpi
    cat >in.gas <<END
units lj
lattice fcc 0.8
region box block 0 6 0 6 0 6
create_box 1 box
create_atoms 1 box
mass 1 1
velocity all create 2 1
pair_style lj/cut 2.5
pair_coeff 1 1 1 1
fix 1 all nve
run 20
END
    OMPI_MCA_pml=ob1,monitoring OMPI_MCA_pml_monitoring_enable=2 OMPI_MCA_pml_monitoring_enable_output=3 \
        OMPI_MCA_pml_monitoring_filename=seen record 4 lmp -in in.gas -log none -screen none
    [ "$(pairs 4 | wc -l)" -eq 8 ]
    diff <(pairs 4) <(awk '$1 == "E" && $6 > 0 { print $2, $3, $4, $6 }' seen.*.prof | sort)
}
