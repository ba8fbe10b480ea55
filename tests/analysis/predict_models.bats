#!/usr/bin/env bats
# rafter predict message and rafter predict lbm, against sums done by hand on made-up machines.
load ../support/common

CLUSTER=$FIXTURES/models/cluster.json
LAPTOP=$FIXTURES/models/laptop.json
PAPER=(--cells 110 --ranks 240 --ranks-per-node 24)

# predicts MODEL FIELD EXPRESSION ARGUMENT...: that field of the JSON has the expression's value.
predicts() {
    local model=$1 field=$2 expected
    expected=$(awk "BEGIN { printf \"%.12g\", $3 }")
    shift 3
    near "$(rafter predict "$model" "$@" --json | jq "$field")" "$expected" 1e-7
}

@test "a message takes the time of the segment that holds it" {
    predicts message .seconds "2e-7" "$CLUSTER" --size 0 --scope intra
    predicts message .seconds "2e-7 + 4095 / 2e9" "$CLUSTER" --size 4095 --scope intra
    predicts message .seconds "1e-6 + 4096 / 8e9" "$CLUSTER" --size 4KiB --scope intra
    predicts message .seconds "1.5e-6 + 1e6 / 3e9" "$CLUSTER" --size 1MB
    run rafter predict message "$CLUSTER" --size 1GiB --scope intra
    [[ $output == *"segment 2 of 2"*"extrapolated"*"4 MiB"* ]]
}

@test "a message's latency or bandwidth can be set for every segment" {
    predicts message .seconds "2e-7" "$CLUSTER" --size 1000 --scope intra --set mpi.intra.bandwidth=inf
    predicts message .seconds "8192 / 8e9" "$CLUSTER" --size 8192 --scope intra --set mpi.intra.latency=0
    predicts message .seconds "1e-6 + 1e-7" "$LAPTOP" --size 100 --set mpi.intra.latency=1e-6 --set mpi.intra.bandwidth=1e9
    [ "$(rafter predict message "$CLUSTER" --size 1MiB --set mpi.inter.latency=0 --set mpi.inter.bandwidth=inf --json |
        jq .seconds)" = 0 ]
}

@test "a message that cannot be predicted is refused with the cause" {
    refuses 2 "needs --size" rafter predict message "$CLUSTER"
    refuses 2 "--size must be a size" rafter predict message "$CLUSTER" --size=-1
    refuses 2 "intra|inter" rafter predict message "$CLUSTER" --size 8 --scope far
    refuses 2 "--suite mpi" rafter predict message "$LAPTOP" --size 8
    refuses 2 "mpi.inter.bandwidth" rafter predict message "$LAPTOP" --size 8 --set mpi.inter.latency=1e-6
    refuses 2 "never arrives" rafter predict message "$CLUSTER" --size 8 --set mpi.inter.bandwidth=0
}

@test "the lattice Boltzmann model gives the check by hand, from --set and from a face's segment" {
    rafter predict lbm "$LAPTOP" "${PAPER[@]}" --json --set cpu.streams19.copy=34.6e9 \
        --set mpi.inter.ring.latency=2e-6 --set mpi.inter.ring.bandwidth=10e9 \
        --set mpi.intra.ring.latency=1e-6 --set mpi.intra.ring.bandwidth=20e9 >set.json
    rafter predict lbm "$CLUSTER" "${PAPER[@]}" --json >measured.json
    for file in set.json measured.json; do
        near "$(jq .seconds $file)" 0.292386 2e-6
        near "$(jq .lups $file)" 1.09253e9 5e-6
        [ "$(jq -c .notes $file)" = "[]" ]
    done
    run rafter predict lbm "$CLUSTER" "${PAPER[@]}"
    [[ $output == *"98 faces"*"46 faces"*"292 ms"*"1093 million"*"measured with 24 threads"* ]]
}

@test "smaller and larger faces use their own segments" {
    predicts lbm .inter.transfer_seconds "98 * 4000 / 2e9" "$CLUSTER" --cells 10 --ranks 240
    predicts lbm .inter.latency_seconds "3 * 9e-6" "$CLUSTER" --cells 200 --ranks 240
}

@test "one rank, one node and one rank per node need only their own terms" {
    predicts lbm .lups "1.5 * 5e9 / 456" "$CLUSTER" --ranks 1
    predicts lbm .seconds "456e6 / (1.5 * 15.2e9 / 2) + 3e-6 + 2 * 4e5 / 1e9" "$LAPTOP" --cells 100 \
        --set mpi.intra.ring.latency=1e-6 --set mpi.intra.ring.bandwidth=2e9
    predicts lbm .seconds "456e6 / (1.5 * 5e9) + 3 * 3e-6 + 6 * 4e5 / 2.5e9" "$CLUSTER" --cells 100 --ranks 8 --ranks-per-node 1
}

@test "a count that was not measured is interpolated or extrapolated, and says so" {
    predicts lbm .seconds "456e6 / (1.5 * 14e9 / 4) + 3 * (5e-7 + 5e-7 * 2 / 22) + 6 * 4e5 / (10e9 / 2)" \
        "$CLUSTER" --cells 100 --ranks 4
    run rafter predict lbm "$CLUSTER" --ranks 4
    [[ $output == *"interpolated between 2 and 8 threads"*"interpolated between 2 and 24 ranks"* && $output == *noisy* ]]
    predicts lbm .lups_without_communication "1.5 * 34.6e9 / 456" "$CLUSTER" --ranks 48 --ranks-per-node 48
    rafter predict lbm "$CLUSTER" --ranks 48 --ranks-per-node 48 --json | jq -e 'all(.parameters[]; .estimated)'
    predicts lbm .lups "1.5 * 7.6e9 / 456" "$LAPTOP" --ranks 1
    rafter predict lbm "$LAPTOP" --ranks 1 --json | jq -e '.notes[0] | contains("interpolated")'
}

@test "a value from --set is used as it is, whatever was measured for that count" {
    predicts lbm .lups "1.5 * 20e9 / 456" "$CLUSTER" --ranks 1 --set cpu.streams19.copy=20e9
    predicts lbm .lups "1.5 * 7e9 / 456" "$CLUSTER" --ranks 1 --set cpu.streams19.copy=20e9 --set cpu.streams19.copy@threads=1=7e9
    predicts lbm '.inter | .latency_seconds + .transfer_seconds' "3 * 4e-6 + 10 * 4e5 / 25e9" \
        "$CLUSTER" --cells 100 --ranks 8 --ranks-per-node 2 --set mpi.inter.ring.bandwidth=50e9
    predicts lbm .inter.transfer_seconds "98 * 484000 / 5e9" "$CLUSTER" "${PAPER[@]}" --set mpi.inter.ring.latency=0
}

@test "the ideal network leaves only computation" {
    predicts lbm .lups "10 * 1.5 * 34.6e9 / 456" "$CLUSTER" "${PAPER[@]}" \
        --set mpi.inter.ring.latency=0 --set mpi.inter.ring.bandwidth=inf \
        --set mpi.intra.ring.latency=0 --set mpi.intra.ring.bandwidth=inf
}

@test "a fixed domain is cut into slabs, pencils or blocks" {
    local domain=("$CLUSTER" --domain 400 --ranks 64 --ranks-per-node 2) computation="456 / (1.5 * 9e9 / 2)"
    predicts lbm .seconds "7 * 400 * 400 * $computation + 4e-6 + 2 * 64e5 / 3e9 + 5e-7 + 2 * 64e5 / 4.5e9" \
        "${domain[@]}" --decomposition 1d
    predicts lbm .seconds "1e6 * $computation + 8e-6 + 6 * 8e5 / 3e9 + 1e-6 + 2 * 8e5 / 4.5e9" "${domain[@]}" --decomposition 2D
    predicts lbm .seconds "1e6 * $computation + 12e-6 + 10 * 4e5 / 3e9 + 1.5e-6 + 2 * 4e5 / 4.5e9" "${domain[@]}"
    predicts lbm '.lups * .seconds' "400 ^ 3" "${domain[@]}" --decomposition 1d
    near "$(rafter predict lbm "$CLUSTER" --domain 5280x220x220 --ranks 192 --json | jq .seconds)" 0.292386 2e-6
}

@test "a node whose ranks do not fit in a row holds a box" {
    rafter predict lbm "$CLUSTER" --domain 400x300x200 --ranks 24 --json >one.json
    [ "$(jq -c '[.block, .node_ranks, .inter.faces, .intra.faces]' one.json)" = "[[100,100,100],[4,3,2],0,92]" ]
}

@test "the scaling chart has both panels, and its numbers are the model's" {
    needs gnuplot
    rafter predict lbm "$CLUSTER" "${PAPER[@]}" --max-nodes 100 -o scaling.svg --json >scaling.json
    for text in "Strong scaling" "Weak scaling" "1D decomposition" "without communication"; do
        grep -q "$text" scaling.svg
    done
    [ "$(jq -c '[.scaling.weak[].nodes]' scaling.json)" = "[1,2,4,8,16,32,64,100]" ]
    near "$(jq '.scaling.weak[-1].lups_3d' scaling.json)" 1.09253e10 5e-6
    predicts lbm .lups "$(jq '.scaling.strong[-1].lups_2d' scaling.json)" "$CLUSTER" --domain 684 --ranks 2400 --decomposition 2d
    jq -e '.scaling.strong[-1] | .lups_1d == null and .lups_2d < .lups_3d and .lups_3d < .lups_without_communication' scaling.json
}

@test "lattices that fit the caches, or not the memory, are pointed out" {
    rafter predict lbm "$CLUSTER" --cells 10 | grep -q "caches"
    rafter predict lbm "$CLUSTER" --cells 200 | grep -q "more than its memory"
}

@test "a problem that cannot be predicted is refused with the cause" {
    refuses 2 "--set mpi.inter.ring.latency=VALUE" rafter predict lbm "$LAPTOP" --ranks 4 --ranks-per-node 1
    refuses 2 "--set mpi.inter.ring.latency=VALUE" rafter predict lbm "$LAPTOP" --ranks 1 -o chart.svg
    refuses 2 "--suite memory" rafter predict lbm xk6 --ranks 1
    refuses 2 "--cells must be a whole number" rafter predict lbm "$CLUSTER" --cells 0
    refuses 2 "more than --ranks" rafter predict lbm "$CLUSTER" --ranks 2 --ranks-per-node 4
    refuses 2 "not both" rafter predict lbm "$CLUSTER" --cells 10 --domain 100
    refuses 2 "one edge or three" rafter predict lbm "$CLUSTER" --domain 10x10
    refuses 2 "whole nodes" rafter predict lbm "$CLUSTER" --domain 100 --ranks 25
    refuses 2 "no 1D grid" rafter predict lbm "$CLUSTER" --domain 20 --decomposition 1d
    refuses 2 "never ends" rafter predict lbm "$CLUSTER" --set mpi.intra.ring.bandwidth=0
    refuses 2 "no time" rafter predict lbm "$CLUSTER" --ranks 1 --set cpu.streams19.copy=inf
    refuses 2 ".svg" rafter predict lbm "$CLUSTER" -o chart.gif
    [ ! -e chart.svg ]
}
