#!/usr/bin/env bash
# The lattice Boltzmann model against the solver. Each round measures the machine afresh and then runs the solver.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

echo "Lattice Boltzmann model against the solver, 110^3 cells per rank (median of $ROUNDS rounds)"
for round in $(seq "$ROUNDS"); do
    seconds_of rafter run --suite memory,mpi --out "$WORK/run$round" >/dev/null
    rafter validate "$WORK/run$round" --ranks 1,2 --json >"$WORK/checks$round.json" 2>"$WORK/messages" ||
        { cat "$WORK/messages" >&2 && exit 1; }
done

# over_rounds RANKS EXPRESSION: the median of a jq expression on that rank count's checks.
over_rounds() {
    jq ".checks[] | select(.ranks == $1) | $2" "$WORK"/checks*.json | median
}

for ranks in 1 2; do
    report "$ranks rank(s): predicted, million updates/s" "$(over_rounds $ranks '.predicted_lups / 1e6')"
    report "$ranks rank(s): measured, million updates/s" "$(over_rounds $ranks '.measured_lups / 1e6')"
    report "$ranks rank(s): size of the error, %" "$(over_rounds $ranks '.error * 100 | fabs')" "<=" 10
    report "$ranks rank(s): the same with inputs in turns" "$(over_rounds $ranks '.error_in_turns * 100 | fabs')"
    report "$ranks rank(s): refined, with inputs in turns" "$(over_rounds $ranks '.refined_error_in_turns * 100 | fabs')" "<=" 5
done
