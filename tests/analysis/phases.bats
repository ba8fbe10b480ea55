#!/usr/bin/env bats
# Phases from a real trace. How bursts cluster depends on timing, so test_phases has the exact values.
load ../support/mpi

@test "the timer samples of planted phases fold into their functions, in their order" {
    needs mpicc mpirun.openmpi
    env -u OMPI_CC mpicc -O1 -g "$FIXTURES/phases/planted.c" -o planted
    rafter trace --ranks 1 --out out -- ./planted 40
    jq '.runs[0].phases' out/analysis.json | tee phases.json
    jq -e 'length > 0 and (map(.share) | add <= 1.000001) and (map(.bursts) | add <= 125)' phases.json
    # Whichever bursts a cluster holds, none solves before it packs.
    jq -e 'all(.[].folded // empty; map(.function) | (index("solve") // infinite) > (index("pack") // -1))' phases.json
    jq -e '[.[].functions[]?.name] | index("solve") and index("pack")' phases.json
    ls out/plots/*phases-clusters.dat out/plots/*phases-folded.dat
}
