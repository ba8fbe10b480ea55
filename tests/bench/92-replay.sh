#!/usr/bin/env bash
# The analysis of large traces, and replays against SimGrid and against real runs over TCP.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"
# shellcheck source=tests/analysis/messages/simgrid.bash
source "$ROOT/tests/analysis/messages/simgrid.bash"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 NODES=rafter$$-
two_nodes=$ROOT/tests/fixtures/mpi/two-nodes
cd "$WORK"

# analysis_cost NAME INPUT: the whole analysis, with its charts and report.
analysis_cost() {
    command time -f '%e %M' -o cost rafter analyze "$2" --out "$2.out" >/dev/null
    local seconds kib
    read -r seconds kib <cost
    report "$1: seconds" "$seconds" "<=" 10
    report "$1: MiB" "$((kib / 1024))" "<=" 1024
}

streaming() {
    "$BUILD/tests/make-trace" large 64 245
    analysis_cost "10 million calls of 4,096 ranks" large
    report "their report, in MB" "$(calculate "$(wc -c <large.out/report.html) / 1e6")" "<=" 10
    rm -r large
    "$BUILD/tests/make-trace" small 8 4500
    rafter analyze small --paraver large.prv >/dev/null 2>&1
    analysis_cost "$(calculate "int($(wc -l <large.prv) / 1e6)") million Paraver records" large.prv
    rm -r small large.prv
}

error_of() {
    calculate "($1 > $2 ? $1 / $2 - 1 : 1 - $1 / $2)"
}

against_simgrid() {
    local simulated
    simulated=$(record_and_simulate)
    # The machine is measured as a user would, on a part of it.
    mkdir -p cluster/samples
    on_simgrid 8 "$ROOT/tests/fixtures/mpi/three-segments.xml" "$BUILD/tests/rafter-mpi-by-smpicc" --visits=1 \
        --out=cluster/samples/mpi.jsonl --largest=512KiB --extra-sizes=12 --cold-memory=1MiB
    rafter fit cluster >/dev/null
    report "error against SimGrid, 64 ranks" "$(error_of "$(predicted cluster recorded)" "$simulated")" "<=" 0.05
    report "  the recorded time over SimGrid's" "$(calculate "$(rafter analyze recorded --json | jq '.runs[0].seconds') / $simulated")"
}

predicted() {
    rafter predict trace "$1" "$2" --ranks-per-node 1 --json 2>/dev/null | jq .seconds
}

# traced FOLDER OPTION... -- PROGRAM...: prints the time from MPI_Init to MPI_Finalize.
traced() {
    rm -rf "$1"
    seconds_of rafter trace --out "$@" >/dev/null
    jq '.runs[0].seconds' "$1/analysis.json"
}

# in_turns NAME PROGRAM...
in_turns() {
    local recorded real
    recorded=$(traced shared --ranks 2 -- "${@:2}")
    real=$(traced tcp --ranks 2 --launcher "$two_nodes" -- "${@:2}")
    calculate "$(predicted network shared) / $real" >>"$1.predicted"
    calculate "$recorded / $real" >>"$1.recorded"
}

against_tcp() {
    local round name
    # A small melt, so that the network matters.
    cat >in.melt <<'INPUT'
units lj
lattice fcc 0.8442
region box block 0 6 0 6 0 6
create_box 1 box
create_atoms 1 box
mass 1 1.0
velocity all create 3.0 1 loop geom
pair_style lj/cut 2.5
pair_coeff 1 1 1.0 1.0
neigh_modify every 20 delay 0 check no
fix 1 all nve
run 2000
INPUT
    printf '[mpi]\nseconds = 4\nlargest = 1MiB\n' >network.ini
    for ((round = 1; round <= ROUNDS; round++)); do
        rm -rf network
        seconds_of rafter run --suite mpi --config network.ini --ranks 2 --launcher "$two_nodes" --out network >/dev/null
        in_turns CG "$BUILD/tests/bench-cg" 512 64 6000
        ! command -v lmp >/dev/null || in_turns LAMMPS lmp -in in.melt -log none -screen none
    done
    for name in CG LAMMPS; do
        [ -e $name.predicted ] || { echo "  $name: skipped: it is not installed" && continue; }
        report "error for $name over TCP" "$(error_of "$(median <$name.predicted)" 1)" "<=" 0.10
        report "  predicted over real time" "$(median <$name.predicted)"
        report "  recorded over real time" "$(median <$name.recorded)"
    done
}

echo "Trace analysis and replay"
[[ ${PARTS:=streaming simgrid tcp} != *streaming* ]] || streaming
if [[ $PARTS == *simgrid* ]] && command -v smpirun >/dev/null; then
    against_simgrid
else
    echo "  SimGrid: skipped"
fi
trap '"$two_nodes" down 2>/dev/null || true; rm -rf "$WORK"' EXIT
if [[ $PARTS == *tcp* ]] && command -v mpirun.openmpi >/dev/null && (($(nproc) >= 2)) && "$two_nodes" up 2>/dev/null; then
    against_tcp
else
    echo "  TCP: skipped; it needs Open MPI, two CPUs, and root for the network namespaces"
fi
