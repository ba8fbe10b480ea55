#!/usr/bin/env bash
# rafter place: the share of bytes that its orders leave between nodes, against the best known, and its time.
# shellcheck source=tests/bench/common.bash
source "$(dirname "$0")/common.bash"

# grid NAME SHAPE [FLAG...]: writes NAME.csv.
grid() {
    local name=$1 flag flags=(-v "shape=$2")
    shift 2
    for flag in "$@"; do
        flags+=(-v "$flag=1")
    done
    awk "${flags[@]}" -f "$ROOT/tests/fixtures/matrices/grid.awk" >"$WORK/$name.csv"
}

mesh() {
    awk -v "ranks=$2" -f "$ROOT/tests/fixtures/matrices/irregular.awk" >"$WORK/$1.csv"
}

# quality LABEL NAME RANKS_PER_NODE BEST_PERCENT
quality() {
    report "$1, $3 a node: off the node (%)" \
        "$(rafter place "$WORK/$2.csv" --ranks-per-node "$3" --json | jq '100 * .off_node_after')" "<=" "$(calculate "1.03 * $4")"
}

# metis_percent NAME RANKS RANKS_PER_NODE: what METIS cuts of a symmetric matrix, where it may overfill a node.
metis_percent() {
    awk -F, -v ranks="$2" -v total="$WORK/total" '
        NR > 1 { weight = int($3 / 1000); line[$1] = line[$1] " " $2 + 1 " " weight; sum += weight }
        END { print ranks, (NR - 1) / 2, "001"; for (r = 0; r < ranks; r++) print line[r]; print sum / 2 >total }' \
        "$WORK/$1.csv" >"$WORK/graph"
    gpmetis -ptype=rb -ufactor=1 -ncuts=10 "$WORK/graph" $(($2 / $3)) |
        awk -v total="$(<"$WORK/total")" '/Edgecut/ { print 100 * $3 / total }'
}

# speed LABEL NAME ROUNDS TARGET
speed() {
    report "$1 (s)" "$(for ((i = 0; i < $3; i++)); do
        seconds_of rafter place "$WORK/$2.csv" --ranks-per-node 64 -o "$WORK/order"
    done | median)" "<=" "$4"
}

echo "Placement"
grid open 41x33
grid plane 64x64 periodic
grid cube 16x16x16 periodic
grid shuffled 16x16x16 periodic shuffled
grid diagonals 16x16x16 diagonals
grid large 32x32x64 periodic shuffled
mesh mesh 4096
mesh large-mesh 65536
quality "41 x 33, open" open 24 20.6
quality "64 x 64, periodic" plane 64 12.5
quality "16 x 16 x 16, periodic" cube 64 25
quality "the same, shuffled" shuffled 64 25
if command -v gpmetis >/dev/null; then
    quality "a mesh of 4,096 against gpmetis" mesh 64 "$(metis_percent mesh 4096 64)"
else
    echo "  the mesh is not compared: gpmetis is not installed"
fi
speed "4,096 ranks, a shuffled grid" shuffled "$ROUNDS" 2
speed "4,096 ranks, 26 neighbours" diagonals "$ROUNDS" 2
speed "4,096 ranks, a mesh" mesh "$ROUNDS" 2
speed "65,536 ranks, a shuffled grid" large 1 60
speed "65,536 ranks, a mesh" large-mesh 1 60
