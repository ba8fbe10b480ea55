# shellcheck shell=bash
# A program recorded under SimGrid on a near-ideal network, and run there on the one of three-segments.xml.

# on_simgrid RANKS PLATFORM PROGRAM...: a rank on each node. Small messages leave at once, as in real libraries.
on_simgrid() {
    seq -f 'node%g' 0 63 >simulated-hosts
    smpirun -np "$1" -platform "$2" -hostfile simulated-hosts --log=root.thres:error --cfg=smpi/allreduce:rdb \
        --cfg=smpi/async-small-thresh:32768 --cfg=smpi/send-is-detached-thresh:32768 "${@:3}"
}

# Leaves the trace in ./recorded, and prints the program's time on the slower network.
record_and_simulate() {
    local platform=$ROOT/tests/fixtures/mpi/three-segments.xml
    sed 's/bw="10GBps" lat="1us"/bw="1000GBps" lat="0.01us"/' "$platform" >ideal.xml
    on_simgrid 64 ideal.xml "$BUILD/tests/simulated" recorded >/dev/null
    on_simgrid 64 "$platform" "$BUILD/tests/simulated" simulated
}
