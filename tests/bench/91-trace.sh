#!/usr/bin/env bash
# What recording costs: per call, and on LAMMPS. And its matrix against Open MPI's own count.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
MELT=/usr/share/lammps/examples/melt/in.melt
cd "$WORK"

traced() {
    rm -rf trace
    rafter trace --no-analysis --out trace "$@" 2>messages || { cat messages >&2 && return 1; }
}

echo "Nanoseconds of CPU time that the probe adds to a call, with writing the file (median of $ROUNDS rounds)"
for mpi in openmpi mpich; do
    program=$BUILD/tests/call_cost.$mpi
    [ -x "$program" ] || continue
    for _ in $(seq "$ROUNDS"); do
        echo "$("$program") $(traced "$program")"
    done >costs
    column=0
    for kind in "Irecv, Send and Wait" Allreduce "failed Iprobe"; do
        column=$((column + 1))
        report "$mpi: $kind" "$(awk -v k=$column '{ print $(k + 3) - $k }' costs | median)" "<=" 150
    done
done

if [ ! -e "$MELT" ]; then
    echo "LAMMPS: skipped; it needs lammps and lammps-examples"
    exit
fi

loop_seconds() {
    awk '/^Loop time/ { print $4 }'
}

# Many short pairs, in both orders: the machine's speed changes more within seconds than the probe changes it.
pairs=$((6 * ROUNDS))
echo "LAMMPS, in.melt on 2 ranks (median of $pairs alternating pairs)"
for pair in $(seq $pairs); do
    ((pair % 2)) || plain=$(mpirun.openmpi -n 2 lmp -in "$MELT" -log none | loop_seconds)
    recorded=$(traced --launcher "mpirun.openmpi -n 2" lmp -in "$MELT" -log none | loop_seconds)
    ((pair % 2 == 0)) || plain=$(mpirun.openmpi -n 2 lmp -in "$MELT" -log none | loop_seconds)
    calculate "100 * ($recorded / $plain - 1)"
done >slowdowns
report "slowdown of its loop, %" "$(median <slowdowns)" "<=" 2
report "calls per rank and second" "$(calculate "$("$BUILD/tests/print_events" trace/events/0.events | grep -c ^MPI_) / $recorded")"

echo "LAMMPS, in.melt on 8 ranks, against Open MPI's monitoring"
OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml_monitoring_enable=2 OMPI_MCA_pml_monitoring_enable_output=3 \
    OMPI_MCA_pml_monitoring_filename=seen traced --ranks 8 --launcher mpirun.openmpi lmp -in "$MELT" -log none -screen none
for rank in {0..7}; do
    "$BUILD/tests/print_events" "trace/events/$rank.events" | grep -oE '\| .?send [0-9]+ peer [0-9]+' |
        awk -v rank="$rank" '{ bytes[$5] += $3; count[$5]++ }
            END { for (peer in count) printf "%d %d %.0f %d\n", rank, peer, bytes[peer], count[peer] }'
done >ours
report "pairs" "$(wc -l <ours)"
report "messages" "$(awk '{ sum += $4 } END { print sum }' ours)"
report "pairs that differ in bytes or messages" \
    "$(awk '$1 == "E" && $6 > 0 { print $2, $3, $4, $6 }' seen.*.prof | sort - ours | uniq -u | wc -l)" "==" 0
