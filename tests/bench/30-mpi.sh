#!/usr/bin/env bash
# The MPI suite against NetPIPE, its fit on real data, its running time, and its growth with the rank count.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
cd "$WORK"

echo "MPI suite"
if ! command -v rafter-mpi >/dev/null || (($(nproc) < 2)); then
    echo "  skipped: needs an MPI and two CPUs"
    exit
fi

# measured_seconds RUN BYTES: the ping-pong's own point at that size, the first block of its chart's data.
measured_seconds() {
    awk -v bytes="$2" '$1 == bytes { print $2; exit }' "$1/plots/mpi-intra.dat"
}

# Its file holds bytes, Mbit/s and seconds. The seconds have too few digits, and its megabit is 2^20 bits.
netpipe_seconds() {
    mpirun.openmpi -n 2 --map-by core --bind-to core NPopenmpi -l "$1" -u "$1" -p 0 -o netpipe >/dev/null 2>&1
    awk '{ print $1 * 8 / ($2 * 2 ^ 20); exit }' netpipe
}

for ((round = 1; round <= ROUNDS; round++)); do
    seconds_of rafter run --suite mpi --ranks 2 --out "default$round" >>default.seconds
    rafter get "default$round" mpi.intra.error.median >>pingpong.error
    rafter get "default$round" mpi.intra.error.worst >>pingpong.worst
    rafter get "default$round" mpi.intra.ring.error.median >>ring.error
    for bytes in 8 1048576; do
        if command -v NPopenmpi >/dev/null; then
            calculate "$(measured_seconds "default$round" $bytes) / $(netpipe_seconds $bytes)" >>"ratio.$bytes"
        fi
    done
    seconds_of rafter run --suite mpi --ranks 2 --profile quick --out "quick$round" >>quick.seconds
done
if [ -e ratio.8 ]; then
    report "ping-pong time over NetPIPE's, 8 B" "$(median <ratio.8)" "<=" 1.05
    report "ping-pong time over NetPIPE's, 1 MiB" "$(median <ratio.1048576)" "<=" 1.05
else
    echo "  NetPIPE: skipped: NPopenmpi is not installed"
fi
report "median error of the predictions, ping-pong" "$(median <pingpong.error)" "<=" 0.05
report "worst error of the predictions, ping-pong" "$(median <pingpong.worst)" "<=" 0.25
report "median error of the predictions, ring" "$(median <ring.error)" "<=" 0.05
report "seconds for two ranks, default profile" "$(median <default.seconds)" "<=" 20
report "seconds for two ranks, quick profile" "$(median <quick.seconds)" "<=" 5

if ! command -v smpirun >/dev/null; then
    echo "  growth with ranks: skipped: SimGrid is not installed"
    exit
fi

# Prints the simulated seconds, the simulator's peak memory per rank in KiB, and the bytes of samples.
simulate() {
    seq -f 'node%g:2' 0 $(($1 / 2)) >hosts
    smpirun -wrapper "$(type -P time) -f %M -o peak" -np "$1" -hostfile hosts --cfg=smpi/display-timing:yes \
        -platform "$ROOT/tests/fixtures/mpi/three-segments.xml" "$BUILD/tests/rafter-mpi-by-smpicc" \
        --visits=1 --largest=1KiB --extra-sizes=0 --cold-memory=1MiB --sample-seconds=1e-6 --out="$1.jsonl" >log 2>&1
    echo "$(grep -oP 'Simulated time: \K[0-9.e-]+[0-9]' log) $(($(cat peak) / $1)) $(wc -c <"$1.jsonl")"
}

# Four times the ranks would give 16 if anything grew with their square.
read -ra few <<<"$(simulate 16)"
read -ra many <<<"$(simulate 64)"
report "simulated time, 64 ranks over 16" "$(calculate "${many[0]} / ${few[0]}")" "<=" 4
report "memory per simulated rank, 64 ranks over 16" "$(calculate "${many[1]} / ${few[1]}")" "<=" 4
report "bytes that rank 0 writes, 64 ranks over 16" "$(calculate "${many[2]} / ${few[2]}")" "<=" 4
