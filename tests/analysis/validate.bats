#!/usr/bin/env bats
# The lattice Boltzmann solver on several ranks, and rafter validate.
load ../support/common
load ../support/mpi

CLUSTER=$FIXTURES/models/cluster.json
LAPTOP=$FIXTURES/models/laptop.json
SAMPLES=$FIXTURES/models/solver.jsonl
SMALL=(--cells 12 --time 0.05)
export OMPI_MCA_rmaps_base_oversubscribe=1

# field X Y Z STEPS: every cell's flow after a run on that grid of ranks.
field() {
    mpirun -n $(($1 * $2 * $3)) "$BUILD/tests/lbm-field" "$@" | sort
}

@test "the field is the same on 1, 2 and 4 ranks, whichever axes are cut" {
    needs mpirun
    field 1 1 1 15 >one
    field 1 1 1 0 >initial
    [ "$(wc -l <one)" -eq 1920 ]
    [ -z "$(comm -12 one initial)" ]
    for grid in "2 1 1" "1 1 2" "4 1 1" "1 4 1" "1 1 4" "2 2 1" "1 2 2"; do
        # shellcheck disable=SC2086
        field $grid 15 | cmp - one
    done
}

@test "the error is that of the prediction for the solver's layout against its fastest step" {
    rafter validate "$CLUSTER" --samples "$SAMPLES" --json >checks.json
    near "$(jq '.checks[0].measured_lups' checks.json)" 798600000 1e-8
    near "$(jq '.checks[0].prediction.seconds' checks.json)" 0.292386 2e-6
    near "$(jq '.checks[0].error' checks.json)" 0.094444 1e-3
    [ "$(jq -c '.checks[1] | [.ranks, .measured_lups, .prediction.inter.faces, .verdict]' checks.json)" = '[48,255552000,2,"noisy"]' ]
    run rafter validate "$CLUSTER" --samples "$SAMPLES"
    [[ $output == *"+9.4%"*"-11.7%"*"48 ranks is noisy"* && $output != *"ran on"* ]]
}

@test "samples that stop early or come from another processor are pointed out" {
    sed '$d; s/Made-up CPU/Other CPU/' "$SAMPLES" >other.jsonl
    run rafter validate "$CLUSTER" --samples other.jsonl
    [[ $output == *"ran on Other CPU"*"stopped early"* ]]
}

@test "one rank runs without MPI, and the whole node is skipped with the reason" {
    mkdir bin
    cp "$BUILD/bin/rafter" "$BUILD/bin/rafter-lbm" bin
    bin/rafter validate "$LAPTOP" "${SMALL[@]}" --json >checks.json
    near "$(jq '.checks[0].predicted_lups' checks.json)" 25e6 1e-8
    jq -e '(.checks | length == 1) and .checks[0].measured_lups > 0 and (.notes[0] | contains("--suite mpi"))' checks.json
    run bin/rafter validate "$CLUSTER" "${SMALL[@]}" --ranks 1,2
    [[ $status -eq 1 && $output == *"12^3"* && $output == *"rafter-lbm-mpi is missing"* ]]
}

@test "two ranks run through MPI and are held against predict lbm" {
    needs mpirun
    rafter validate "$CLUSTER" "${SMALL[@]}" --ranks 2 --json >checks.json
    rafter predict lbm "$CLUSTER" --cells 12 --ranks 2 --json >prediction.json
    jq -e --slurpfile same prediction.json '.checks[0] | .ranks == 2 and .measured_lups > 0 and .prediction == $same[0]' checks.json
}

@test "a launcher's own output does not disturb the samples" {
    printf '#!/bin/sh\necho "job 17 starts"\n"$@"\necho "job 17 resources: utime 0s"\n' >chatty
    chmod +x chatty
    rafter validate "$CLUSTER" "${SMALL[@]}" --ranks 1 --launcher "$PWD/chatty" --json | jq -e '.checks[0].measured_lups > 0'
}

@test "the worker runs alone, and validate reads its file" {
    rafter-lbm --cells 5 --seconds 0.02 --isa scalar --out alone.jsonl
    rafter validate "$CLUSTER" --samples alone.jsonl --json | jq -e '.checks[0] | .cells == 5 and .isa == "scalar"'
    refuses 2 "does not run here" rafter-lbm --cells 5 --isa vax --out vax.jsonl
}

@test "validate refuses what it cannot check, with the cause" {
    refuses 2 "--suite memory" rafter validate xk6
    refuses 2 "--ranks must be a whole number" rafter validate "$CLUSTER" --ranks 1,two
    refuses 2 "--time must be" rafter validate "$CLUSTER" --time 0
    refuses 2 "runs nothing" rafter validate "$CLUSTER" --samples "$SAMPLES" --cells 5
    refuses 2 "use fewer --cells" rafter-lbm --cells 4000
    sed 's/"nodes_y":2/"nodes_y":0/' "$SAMPLES" >broken.jsonl
    refuses 2 "nodes_y" rafter validate "$CLUSTER" --samples broken.jsonl
    sed 's/"test":"lbm"/"test":"compute"/' "$SAMPLES" >foreign.jsonl
    refuses 2 "no sample of the solver" rafter validate "$CLUSTER" --samples foreign.jsonl
}

@test "the inputs that ran in turns with the solver give errors of their own" {
    needs mpirun
    mpirun -n 2 rafter-lbm-mpi --cells 12 --seconds 0.05 --out two.jsonl
    jq -se '[.[] | select(.test == "input") | .kernel] == ["streams", "streams", "copy", "mul_add", "ring", "ring"]' two.jsonl
    # A step of 4 ms, a copy at 1 GB/s, a free ring, and arithmetic that takes no time.
    jq -cs '(map(select(.record == "case") | {key: "\(.id)", value: .}) | from_entries) as $cases | .[] |
        if .record != "sample" then . else $cases["\(.case)"] as $case | .iterations = 1 |
            .seconds |= map({d3q19: 0.004, streams: (($case.bytes // 0) / 1e9)}[$case.kernel] // 1e-15) end' two.jsonl >made-up.jsonl
    rafter validate "$CLUSTER" --samples made-up.jsonl --json >checks.json
    near "$(jq '.checks[0].error_in_turns + 1' checks.json)" "$(jq -n '0.004 / (2 * 304 * 1728 / 1e9)')" 1e-6
    jq -e '.checks[0] | .refined_error_in_turns < .error_in_turns and .refined_error < .error' checks.json
    rafter validate "$CLUSTER" --samples "$SAMPLES" --json | jq -e '.checks[0].error_in_turns == null'
}
