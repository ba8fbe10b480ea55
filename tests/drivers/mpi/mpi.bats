#!/usr/bin/env bats
# The MPI suite on real MPIs, on two network namespaces and on a simulated cluster.
# shellcheck disable=SC2154
load ../../support/mpi

has_every_form() {
    local form
    for form in "" .line .ring .ring.{nonblocking,put} .ring{,.nonblocking,.put}.cold; do
        rafter get "$1" "mpi.intra$form.latency"
        rafter get "$1" "mpi.intra$form.error.worst"
    done
    rafter get "$1" mpi.alltoall.time@ranks=2
}

# simulate RANKS PER_NODE OPTION...: runs the worker under SimGrid, and fits it in ./out.
simulate() {
    needs smpirun
    seq -f "node%g:$2" 0 $(($1 / $2)) >hosts
    mkdir -p out/samples
    smpirun -np "$1" -platform "$FIXTURES/mpi/three-segments.xml" -hostfile hosts --log=root.thres:warning \
        "$BUILD/tests/rafter-mpi-by-smpicc" --out=out/samples/mpi.jsonl --visits=1 --sample-seconds=1e-6 "${@:3}"
    rafter fit out
}

@test "Open MPI on one node: every form, and nothing made up between nodes" {
    needs_open_mpi
    tiny_mpi_config
    # Root needs no help from its environment.
    run -0 env -u OMPI_ALLOW_RUN_AS_ROOT -u OMPI_ALLOW_RUN_AS_ROOT_CONFIRM \
        rafter run --suite mpi --ranks 2 --config tiny.ini --out out
    [[ $output == *"inter-node: not measured"* && $(rafter show out --all) == *"too few rank counts to tell"* ]]
    has_every_form out
    refuses 2 "mpi.inter.latency" rafter get out mpi.inter.latency
    [ -s out/plots/mpi-intra.dat ]
    [ -s out/plots/mpi-intra-forms.dat ]
}

@test "MPICH measures every form" {
    needs mpiexec.mpich
    needs_two_cpus
    tiny_mpi_config
    install_beside rafter-mpi="$BUILD/tests/rafter-mpi-by-mpicc.mpich"
    bin/rafter run --suite mpi --ranks 2 --launcher mpiexec.mpich --config tiny.ini --out out
    grep -q MPICH out/machine.json
    has_every_form out
}

@test "another MPI's launcher is named as the cause" {
    needs mpiexec.mpich
    needs_open_mpi
    install_beside rafter-mpi="$BUILD/tests/rafter-mpi-by-mpicc.mpich"
    refuses 1 "copies that do not see each other" bin/rafter run --suite mpi --ranks 2 --launcher mpirun.openmpi
}

@test "one wrong bit in a payload stops the suite" {
    needs_open_mpi
    tiny_mpi_config
    install_beside rafter-mpi="$BUILD/tests/rafter-mpi-corrupt"
    run -1 bin/rafter run --suite mpi --ranks 2 --config tiny.ini --out out
    [[ $output == *"wrong data in the intra-node ring (blocking, warm, 2 per node), at 512 bytes"* ]]
}

@test "a spent budget drops whole secondary tests, and says so" {
    simulate 4 2 --seconds=0.01 --largest=2MiB
    near "$(rafter get out mpi.inter.ring.bandwidth)" 20e9 0.02
    [[ $(summary_of out) == *"had no time for its last 11 of 16 tests"* ]]
    refuses 2 "mpi.inter.ring.put.bandwidth" rafter get out mpi.inter.ring.put.bandwidth
}

@test "SimGrid, 64 ranks: the ping-pong fit recovers a three-segment network" {
    simulate 64 8 --tests=pingpong
    local segment from latency bandwidth
    while read -r segment from latency bandwidth; do
        near "$(rafter get out "mpi.inter.$segment.latency")" "$latency" 0.02
        near "$(rafter get out "mpi.inter.$segment.bandwidth")" "$bandwidth" 0.02
        ((from == 0)) || near "$(rafter get out "mpi.inter.$segment.from")" "$from" 0.10
    done <<<$'segment1 0 2e-6 1e9\nsegment2 3000 6e-6 4e9\nsegment3 90000 20e-6 10e9'
    run -2 rafter get out mpi.inter.segment4.from
    near "$(rafter get out mpi.inter.half_bandwidth_size)" 200000 0.02
    near "$(rafter get out mpi.intra.bandwidth)" 40e9 0.02
}

@test "SimGrid: rings saturate the link at every filling, also on uneven nodes" {
    simulate 5 3 --tests=ring --largest=512KiB --extra-sizes=0 --cold-memory=2MiB
    local key
    for key in bandwidth@ranks={1,2} {nonblocking,put,cold,put.cold}.bandwidth; do
        near "$(rafter get out "mpi.inter.ring.$key")" 20e9 0.02
    done
    near "$(rafter get out mpi.intra.ring.bandwidth@ranks=3)" 240e9 0.02
    [[ $(summary_of out) == *"The nodes hold from 2 to 3 MPI ranks"* ]]
    [ -s out/plots/mpi-inter-ranks.dat ]
}

@test "SimGrid: a tree broadcast is logarithmic, and a pairwise all-to-all linear" {
    simulate 32 1 --tests=collectives --cfg=smpi/bcast:binomial_tree --cfg=smpi/alltoall:pair
    [ "$(rafter get out mpi.broadcast.growth)" = 1 ]
    [ "$(rafter get out mpi.alltoall.growth)" = 2 ]
    near "$(rafter get out mpi.alltoall.time)" 62e-6 0.15
}

@test "two network namespaces give both scopes" {
    two_nodes_up
    tiny_mpi_config
    SLOTS=2 rafter run --suite mpi --launcher "$TWO_NODES" --config tiny.ini --out out
    local key
    for key in {intra,inter}{,.ring,.ring.cold}.latency inter.ring.latency@ranks=1 barrier.time@ranks=4; do
        rafter get out "mpi.$key"
    done
    [[ $(summary_of out) != *"-node: not measured"* ]]
}

@test "the worker alone explains itself" {
    needs_open_mpi
    run -4 env ASAN_OPTIONS=detect_leaks=0 rafter-mpi
    [[ $output == *"unavailable: messages need two ranks or more"* ]]
    run -2 mpirun.openmpi -n 2 --oversubscribe rafter-mpi --largest=2GiB
    [ "$(grep -c "error: largest must be a size" <<<"$output")" -eq 1 ]
}
