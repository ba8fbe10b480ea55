#!/usr/bin/env bash
# Attainable times against plain loops. Each round measures the machine afresh and then runs the loops.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

echo "Attainable times against plain loops (median of $ROUNDS rounds)"
for round in $(seq "$ROUNDS"); do
    seconds_of rafter run --suite roofs,memory --profile quick --out "$WORK/run$round" >/dev/null
    rafter validate "$WORK/run$round" --model loops --json >"$WORK/checks$round.json" 2>"$WORK/messages" ||
        { cat "$WORK/messages" >&2 && exit 1; }
done

over_rounds() {
    jq ".errors.$1 * 100" "$WORK"/checks*.json | median
}

for basis in machine in_turns; do
    report "$basis: median error, %" "$(over_rounds $basis.median)" "<=" 10
    report "$basis: worst error from L2 outwards, %" "$(over_rounds $basis.worst_beyond_l1)" "<=" 25
done
report "the roofs alone: median error, %" "$(over_rounds roof.median)"
