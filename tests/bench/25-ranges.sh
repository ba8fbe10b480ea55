#!/usr/bin/env bash
# Ten quick runs: whether their ranges and verdicts hold for each other, and how well they predict messages.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

for round in $(seq 10); do
    seconds_of rafter run --suite roofs,memory,mpi --profile quick --out "$WORK/run$round" >>"$WORK/seconds"
done

# shares FILTER: the shares, over the figures that FILTER keeps and that most runs give a range.
shares() {
    jq -rs "[.[].figures | to_entries[] | select(.value.low != null) | select($1)]"' |
        def share(condition): if length > 0 then (map(select(condition)) | length) / length else 0 end;
        def within($part): (.value - .middle | fabs) <= $part * .middle;
        group_by(.key) | map(select(length >= 8) | map(.value) |
            (map(.value) | sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2) as $middle |
            map(.middle = $middle) | all(within(0.05)) as $repeats | map(.repeats = $repeats)) | flatten |
        "\(share(.low <= .middle and .middle <= .high)) \(map(select(.verdict == "stable")) | share(within(0.1))) " +
        "\(map(select(.repeats)) | share(.verdict == "stable")) \(share(.verdict == "stable")) \(share(.repeats))"' "$WORK"/run*/machine.json
}

report_shares() {
    local held right called stable repeating
    read -r held right called stable repeating < <(shares "$2")
    echo "$1, over ten quick runs"
    report "ranges that hold the runs' median" "$held" ">=" 0.9
    report "stable figures within 10% of it" "$right" ">=" 0.97
    if [ "$repeating" != 0 ]; then
        report "figures that repeat within 5% and are called stable" "$called" ">=" 0.8
    fi
    report "figures that repeat within 5%" "$repeating"
    report "figures that are called stable" "$stable"
}

report_shares "All figures" true
report_shares "The CPU's figures" '.key | startswith("cpu.")'

of_runs() {
    jq --arg key "$1" '.figures[$key].value' "$WORK"/run*/machine.json | median
}

echo "Messages, each size left out in turn: medians of those runs"
report "median error of the predictions" "$(of_runs mpi.intra.error.median)" "<=" 0.05
report "worst error of the predictions" "$(of_runs mpi.intra.error.worst)" "<=" 0.25
report "worst error of the segments alone" "$(of_runs mpi.intra.segments.error.worst)"
