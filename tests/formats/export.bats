#!/usr/bin/env bats
# rafter export: SimGrid, Kerncraft, a shell and a compiler run what it writes.
load ../support/common

CLUSTER=$FIXTURES/exports/cluster.ini
AWKWARD=$FIXTURES/exports/awkward.json

setup_file() {
    if command -v smpicc >/dev/null; then
        smpicc -O1 "$FIXTURES/exports/messages.c" -o "$BATS_FILE_TMPDIR/messages"
    fi
}

# simulate HOST SIZE...: times messages between node0 and HOST on platform.xml, into the file timings.
simulate() {
    printf 'node0\n%s\n' "$1" >hosts
    shift
    smpirun -np 2 -platform platform.xml -hostfile hosts --cfg=smpi/simulate-computation:no \
        "$BATS_FILE_TMPDIR/messages" "$@" >timings
    [ "$(wc -l <timings)" -eq $# ]
}

# follows FORMULA: every simulated one-way time is within 2% of this function of the size n.
follows() {
    local bytes seconds
    while read -r bytes seconds _; do
        near "$seconds" "$(awk -v n="$bytes" "BEGIN { print ($1) }")" 0.02 || return
    done <timings
}

@test "SimGrid follows the curve between nodes, on both sides of each break" {
    needs smpirun
    rafter export "$CLUSTER" --to simgrid -o platform.xml
    simulate node3 0 8 1000 2047 2048 65536 131071 131072 4194304
    follows 'n < 2048 ? 1.2e-6 + n / 1.5e9 : n < 131072 ? 3.5e-6 + n / 5e9 : 11e-6 + n / 9e9'
    near "$(awk 'END { print 2 * $1 / ($3 - 11e-6) }' timings)" 12e9 0.02
    simulate node0 0 16777216
    follows 'n ? 1.1e-6 + n / 14e9 : 0.25e-6'
}

@test "SimGrid follows the curve within a node with --scope intra" {
    needs smpirun
    rafter export "$CLUSTER" --to simgrid --scope intra -o platform.xml
    simulate node0 0 8 4095 4096 1048576
    follows 'n < 4096 ? 0.25e-6 + n / 3e9 : 1.1e-6 + n / 14e9'
}

@test "a one-node machine with an awkward name gives a one-node platform" {
    needs smpirun xmllint
    rafter export "$AWKWARD" --to simgrid -o platform.xml
    [ "$(xmllint --nonet --xpath 'concat(//@radical, " ", //@speed, " ", //@core)' platform.xml)" = "0-0 4e+10f 4" ]
    simulate node0 8 1048576
    follows '5e-7 + n / 4e9'
}

@test "SimGrid runs the ideal network, and a faster one" {
    needs smpirun
    rafter export "$CLUSTER" --to simgrid --set mpi.inter.bandwidth=inf --set mpi.inter.latency=2us -o platform.xml
    simulate node1 8 4194304
    follows 2e-6
    rafter export "$CLUSTER" --to simgrid --set mpi.inter.bandwidth=50GB/s --set mpi.inter.latency=0 -o platform.xml
    simulate node1 4194304
    follows 'n / 50e9'
    near "$(awk '{ print 2 * $1 / $3 }' timings)" 100e9 0.02
}

@test "Kerncraft's memory-bound prediction for a triad is Rafter's" {
    needs "$BUILD/kerncraft/bin/kerncraft"
    rafter export "$CLUSTER" --to kerncraft --set 'cpu.model=x: [y, "ü"] #z' -o machine.yml
    printf 'double a[N], b[N], c[N], s;\nfor (int i = 0; i < N; i++)\n    a[i] = b[i] + s * c[i];\n' >triad.c
    for cores in 1 2; do
        "$BUILD/kerncraft/bin/kerncraft" -m machine.yml -p RooflineFLOP --cores $cores --unit FLOP/s -v \
            -D N 1000000 triad.c | tee analysis
        bandwidth=$(rafter get "$CLUSTER" cpu.dram.triad.bandwidth@threads=$cores)
        # Two flops for 24 named bytes.
        near "$(awk -F '|' '$1 ~ /MEM/ && $3 ~ /GFLOP/ { print $3 * 1e9 * 24 / 2 }' analysis)" "$bandwidth" 0.005
    done
}

@test "Kerncraft gets no exponent, and only kernels that every level has" {
    rafter export "$CLUSTER" --to kerncraft -o machine.yml
    grep -F 'load: [600.000000 GB/s, 1200.000000 GB/s]' machine.yml
    grep -F '{sets: 32, ways: 4, cl_size: 64, load_from: L2, store_to: L2}' machine.yml
    grep -F 'DP: {total: 16.0000}' machine.yml
    run ! grep copy machine.yml
}

@test "control characters in a name never reach an export as they are" {
    needs xmllint
    rafter show "$CLUSTER" --json | jq '.name = "a]]>--\u0001\u007f\u0085\uffffz" | .hardware["cpu.model"] = .name | .partial = true' >m.json
    rafter export m.json --to simgrid | xmllint --nonet --noout -
    rafter export m.json --to kerncraft -o machine.yml
    grep -Fx 'model name: "a]]>--\U00000001\U0000007F\U00000085\U0000FFFFz"' machine.yml
    LC_ALL=C run -1 grep -n '[^ -~]' machine.yml
}

@test "Dimemas gets the single lines in MiB/s, and a warning about them" {
    rafter export "$CLUSTER" --to dimemas -o machine.cfg
    [ "$(head -n 1 machine.cfg)" = '#DIMEMAS_CONFIGURATION' ]
    [ "$(grep -c ';;$' machine.cfg)" -eq 4 ]
    grep -F '{"cluster", 0, "", 4, 8192.000000000, 0, 3};;' machine.cfg
    grep -F '{0, 4, "", 2, 1.0, 0.000000400000, 10240.000000000, 0, 0, 0, 0.000002000000, 1, 1, 0.0};;' machine.cfg
    grep -F '// Between nodes this line misses the segmented fit by up to 67%.' machine.cfg
    rafter export "$CLUSTER" --to dimemas --set mpi.inter.bandwidth=inf | grep -F '"", 4, 0.000000000, 0, 3}'
    rafter export "$AWKWARD" --to dimemas | grep -E '^"environment information" \{"[^,}/"]+", 0, "", 1, 3814\.697'
}

@test "ERT's file parts spec from empirical roofs, for either device" {
    [ "$(rafter export xk6 --to ert | jq -c '[.empirical, .spec | .gflops, .gbytes | [.data[][1]]]')" = \
        '[[105.34],[360.04,185.15,31.16],[140.8],[51.2]]' ]
    [ "$(rafter export xk6 --to ert --device 0 | jq -c '[.empirical | .gflops, .gbytes | .data[][1]]')" = \
        '[1225.48,559.14,160.66]' ]
    [ "$(rafter export xe6 --to ert | jq -c '.empirical.gbytes.data')" = '[["DRAM traffic",54.1]]' ]
    [ "$(rafter export "$AWKWARD" --to ert | jq '.empirical.metadata.HOSTNAME[0]')" = "$(jq .name "$AWKWARD")" ]
}

@test "rafter import reads ERT's file back" {
    rafter export xk6 --to ert -o cpu.json
    rafter export xk6 --to ert --device 0 -o gpu.json
    rafter import cpu.json gpu.json -o machine.json
    for key in cpu.fp64.fma cpu.l2.bandwidth cpu.dram.bandwidth gpu0.fp64.peak gpu0.dram.bandwidth; do
        near "$(rafter get machine.json $key)" "$(rafter get xk6 $key)" 1e-9
    done
}

@test "a run of the MPI suite alone gives Dimemas its nodes and ranks" {
    jq '.hardware = {"mpi.nodes": 3, "mpi.ranks": 24}' "$AWKWARD" >mpi.json
    rafter export mpi.json --to dimemas --set mpi.inter.latency=1us --set mpi.inter.bandwidth=1GiB/s |
        grep -F '{0, 3, "", 8, 1.0,'
}

@test "CSV lists every key, and keeps texts from being formulas" {
    rafter export "$AWKWARD" --to csv -o all.csv
    grep -Fx 'cpu.fp64.peak,80000000000,flop/s,noisy,measured,,"busy, ""very"""' all.csv
    grep -Fx 'cpu.dram.bandwidth,,B/s,unresolved,measured,,too little memory' all.csv
    grep -Fx 'cpu.l1.bandwidth,200000000000,B/s,stable,measured,named,' all.csv
    grep -F "name,\"'=it's \"\"ü\"\"" all.csv
    [ "$(grep -cE '^(cpu|mpi)\.' all.csv)" -eq 8 ]
}

@test "a shell reads env back, names and all" {
    rafter export "$AWKWARD" --to env -o machine.sh
    [ "$(sh -c '. ./machine.sh; printf %s "$RAFTER_NAME"')" = "$(jq -r .name "$AWKWARD")" ]
    [ "$(sh -c '. ./machine.sh; echo $RAFTER_MPI_INTRA_LATENCY ${RAFTER_CPU_DRAM_BANDWIDTH-unset}')" = "5e-07 unset" ]
    [ "$(sh -c '. ./machine.sh; set | grep -c ^RAFTER_CPU_FP64_PEAK_NODE_A_1')" -eq 2 ]
    [ ! -e x ]
}

@test "a compiler reads the header back, names and all" {
    rafter export "$AWKWARD" --to header --set mpi.inter.bandwidth=inf -o machine.h
    cat >model.c <<'END'
#include <stdio.h>
#include "machine.h"
#ifndef RAFTER_CPU_DRAM_BANDWIDTH
int main(void)
{
    return printf("%s %d %g %g", RAFTER_NAME, RAFTER_CPU_CORES, RAFTER_CPU_FP64_PEAK / RAFTER_CPU_L1_BANDWIDTH,
                  1 / RAFTER_MPI_INTER_BANDWIDTH) < 0;
}
#endif
END
    cc -std=c11 -Wall -Werror model.c -o model
    [ "$(./model)" = "$(jq -r .name "$AWKWARD") 4 0.4 0" ]
}

@test "a noisy figure is named on standard error" {
    rafter export "$AWKWARD" --to simgrid >platform.xml 2>warnings
    [ "$(cat warnings)" = 'cpu.fp64.peak is noisy: busy, "very"' ]
}

@test "a missing parameter names its suite and its --set, and the old file stays" {
    echo old >kept
    refuses 2 "--suite mpi, or give it with --set mpi.intra.latency=" rafter export xk6 --to simgrid -o kept
    refuses 2 "--suite mpi on two or more nodes" rafter export "$AWKWARD" --to simgrid --scope inter -o kept
    refuses 2 "--set mpi.inter.latency=" rafter export "$AWKWARD" --to dimemas --set cpu.nodes=2 -o kept
    refuses 2 "--set cpu.nodes=" rafter export "$AWKWARD" --to dimemas --set mpi.inter.latency=1us -o kept
    refuses 2 "--suite roofs, or give it with --set cpu.dram.load.bandwidth=" rafter export xk6 --to kerncraft -o kept
    refuses 2 "bandwidth above 0" rafter export "$CLUSTER" --to dimemas --set mpi.inter.bandwidth=0 -o kept
    refuses 2 "infinite" rafter export xk6 --to ert --set cpu.dram.bandwidth=inf -o kept
    [ "$(cat kept)" = old ]
}

@test "bad usage is refused" {
    refuses 2 "needs --to" rafter export xk6
    refuses 2 "there are simgrid, kerncraft" rafter export xk6 --to yaml
    refuses 2 "intra or inter" rafter export xk6 --to simgrid --scope all
    refuses 2 "does not apply to csv" rafter export xk6 --to csv --scope intra
    refuses 1 "cannot write" rafter export xk6 --to csv -o missing/all.csv
}
