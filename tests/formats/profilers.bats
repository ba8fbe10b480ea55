#!/usr/bin/env bats
# Points from files in the shapes that Nsight Compute, likwid and rafter profile write.
load ../support/common
load ../support/points

# on_gpu FILE ARGUMENT...: predict, on a GPU with ceilings of 9.7, 19.5 and 78 TFLOP/s.
on_gpu() {
    [ -e gpu.json ] || rafter import "$POINTS/gpu-roofs.txt" --device gpu0 -o gpu.json
    MACHINE=gpu.json predict --points "$POINTS/$1" "${@:2}"
}

@test "each of Nsight's pages gives the kernel's rate and intensity" {
    local file rate intensity precision seconds
    while read -r file rate intensity precision seconds; do
        on_gpu "$file"
        holds ".points | length == 1 and (.[0] | (.rate | is($rate)) and (.intensity.dram | is($intensity)))"
        holds ".points[0] | .precision == \"$precision\" and (.seconds | is($seconds))"
    done <<'END'
ncu-hfma2-move.csv 1e12 1 fp32 1e-3
ncu-raw-set-full.csv 50e9 0.1 fp64 1e-4
ncu-smsp-cycles.csv 1e12 1 fp32 1e-3
ncu-summary.csv 1e12 1 fp32 1e-2
END
}

@test "tensor instructions under any name need their flops" {
    rafter import "$POINTS/gpu-roofs.txt" --device gpu0 -o gpu.json
    refuses 2 "--tensor-flops" rafter predict kernel gpu.json --points "$POINTS/ncu-smsp-tensor.csv"
    on_gpu ncu-smsp-tensor.csv --tensor-flops 4096
    holds '.points[0] | (.rate | is(102401e9)) and .ceiling == null and (.above_roof | not)'
    on_gpu ncu-smsp-tensor.csv --tensor-flops 4096 --set gpu0.fp16.tensor=120e12
    holds '.points[0] | .bound_by == "tensor" and (.bound | is(120e12))'
}

@test "kernels have their own precisions' ceilings, and names that differ" {
    on_gpu ncu-mixed-long-names.csv
    holds '[.points[].ceiling.value] == [19.5e12, 19.5e12, 78e12]'
    holds 'all(.points[]; .above_roof | not)'
    run rafter predict kernel gpu.json --points "$POINTS/ncu-mixed-long-names.csv"
    [[ $output == *Advect*Diffuse*Pack* && $output != *ABOVE* ]]
}

@test "a launch that is cut short is left out, with a note" {
    on_gpu ncu-cut.csv
    holds '(.points[0].intensity.dram | is(2)) and (.notes[0] | contains("1 of the 2 launches"))'
}

@test "likwid-mpirun's ranks are summed" {
    predict --points "$POINTS/likwid-mpirun.txt"
    holds '.points | length == 1 and (.[0] | .name == "solve" and (.rate | is(2e9)) and (.intensity.dram | is(0.25)))'
}

@test "a short region takes the time that has more digits" {
    predict --points "$POINTS/likwid-short-region.csv"
    holds '.points[0] | (.flops | is(10400)) and (.seconds | is(1.04e-5))'
}

@test "a stray byte in the program's own output does not matter" {
    predict --points "$POINTS/likwid-latin1-output.csv" "$POINTS/likwid-memory.txt"
    holds '.points[0] | .name == "sweep" and (.rate | is(4e9)) and (.intensity.dram | is(0.25))'
}

@test "every flop and memory group of the installed likwid is read" {
    needs likwid-perfctr
    local groups file read=0
    groups=$(dirname "$(command -v likwid-perfctr)")/../share/likwid/perfgroups
    # Its rows, each with the same made-up value.
    table_of() {
        printf 'TABLE,Group 1 Metric,%s,1\nMetric,HWThread 0\n' "$(basename "$1" .txt)"
        sed -n '/^METRICS/,/^LONG/{/[ \t]/{s/[ \t]\+[^ \t]\+[ \t]*$/,2/;p}}' "$1"
    }
    printf 'TABLE,Group 1 Metric,L2,1\nMetric,HWThread 0\nRuntime (RDTSC) [s],2\nL2 bandwidth [MBytes/s],2\n' >l2.csv
    for file in "$groups"/*/{FLOPS,MEM}_[DS]P.txt; do
        [[ $file != */nvidia_gpu* ]] || continue
        table_of "$file" >group.csv
        predict --points group.csv l2.csv
        holds ".points[0] | (.rate | is(2e6)) and .precision == \"$([[ $file == *DP.txt ]] && echo fp64 || echo fp32)\""
        [[ $file == */FLOPS* ]] || holds '.points[0].intensity.dram | is(1)'
        ((++read))
    done
    ((read > 50))
}

@test "a stored profile of version 1 gives its functions' intensities" {
    predict --points "$POINTS/profile.json"
    holds '.points | map(.name) == ["smooth._omp_fn.0", "decay.constprop.0"]'
    holds '.points[0].intensity | (.l1 * 10 + 0.5 | floor) == 1 and (.dram * 100 + 0.5 | floor) == 25'
}
