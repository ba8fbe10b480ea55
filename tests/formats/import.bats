#!/usr/bin/env bats
# rafter import.
load ../support/common

ERT=$FIXTURES/import/roofline.json
NERSC=$FIXTURES/import/nersc.txt
OSU=$FIXTURES/import/osu-latency.txt

# sweep PROCESSES [METADATA]: an ERT sweep whose levels give 80, 72, 40 and 10 GB/s per process.
sweep() {
    awk -v p="$1" 'BEGIN {
        print "fp64"
        for (s = 8; s < 2^30 / p; s = int(s * 1.1) + 8) {
            r = p * (s <= 2^15 ? 80 : s <= 2^19 ? 72 : s <= 2^24 ? 40 : 10) * s / (s + 60)
            t = 2 * s * p / r / 1000
            printf " %d 1 %.6f %.6f %.6f %.6f %.6f %.6f %.6f %.6f %.6f\n", s * p, t, t, t, r, r, r, r / 8, r / 8, r / 8
        }
    }'
    printf '\nMETA_DATA\n FLOPS 2\n MPI_PROCS %s\n HOSTNAME  node7\n%s\n' "$1" "${2:-}"
}

figures_of() {
    rafter import "$1" --scope inter -o scratch.json --json 2>/dev/null | jq -eS .figures
}

field() {
    jq -r --arg key "$1" ".figures[\$key].$2" m.json
}

@test "ERT's roofline.json gives roofs, threads, host and date" {
    rafter import "$ERT" -o m.json
    near "$(rafter get m.json cpu.fp64.peak)" 410.5e9 1e-9
    near "$(rafter get m.json cpu.fp32.peak)" 820.25e9 1e-9
    near "$(rafter get m.json cpu.dram.bandwidth)" 90.25e9 1e-9
    near "$(rafter get m.json cpu.dram_spec.bandwidth)" 128e9 1e-9
    [ "$(field cpu.l2.bandwidth source) $(field cpu.l2.bandwidth threads)" = "imported 16" ]
    [ "$(jq -r '.name + " " + .provenance.date' m.json)" = "node7 2023-11-14T22:13:20Z" ]
}

@test "a GPU's roofline.json goes under gpu0, and a fourth cache is doubted" {
    jq '.empirical.metadata.GPU_BLOCKS = 64 | .empirical.gbytes.data += [["L4", 95]]' "$ERT" >gpu.json
    rafter import gpu.json -o m.json
    near "$(rafter get m.json gpu0.dram.bandwidth)" 90.25e9 1e-9
    [ "$(field gpu0.l4.bandwidth verdict)" = unresolved ]
}

@test "edited names keep their text, and equal names both stay" {
    jq '.empirical.gbytes.data = [["<b>@x`", 9], ["L1", 8], ["L1", 7], ["缓存", 6]]' "$ERT" >edited.json
    rafter import edited.json -o m.json
    [ "$(field cpu.bx.bandwidth label)" = '<b>@x`' ]
    [ "$(field cpu.level.bandwidth label)" = 缓存 ]
    near "$(rafter get m.json cpu.l1_2.bandwidth)" 7e9 1e-9
}

@test "NERSC roofs: HBM is the DRAM roof, and tensor cores are not the FP64 peak" {
    rafter import "$NERSC" --device gpu1 --name box -o m.json
    near "$(rafter get m.json gpu1.dram.bandwidth)" 750.125e9 1e-9
    near "$(rafter get m.json gpu1.l2.bandwidth)" 2500.5e9 1e-9
    near "$(rafter get m.json gpu1.fp64.nofma)" 3000e9 1e-9
    near "$(rafter get m.json gpu1.fp64.peak)" 6000.25e9 1e-9
    near "$(rafter get m.json gpu1.tensor.peak)" 48000e9 1e-9
    [ "$(field gpu1.dram.bandwidth label) $(jq -r .name m.json)" = "HBM box" ]
}

@test "a sweep is fitted into inferred levels and gives no compute ceiling" {
    sweep 1 >max
    run -0 rafter import max -o m.json
    [[ $output == *inferred* ]]
    near "$(rafter get m.json cpu.l1.bandwidth)" 80e9 0.01
    near "$(rafter get m.json cpu.l2.bandwidth)" 72e9 0.01
    near "$(rafter get m.json cpu.l3.bandwidth)" 40e9 0.01
    near "$(rafter get m.json cpu.dram.bandwidth)" 10e9 0.01
    near "$(rafter get m.json cpu.l2.capacity)" 524288 0.1
    [ "$(field cpu.l1.bandwidth source) $(field cpu.fp64.peak value)" = "inferred null" ]
    sweep 1 "GPU_BLOCKS 448" >max
    rafter import max -o m.json
    near "$(rafter get m.json gpu0.dram.bandwidth)" 10e9 0.01
}

@test "files combine into one machine that other commands take" {
    sweep 1 >one.max
    sweep 4 >four.max
    awk '/^#/ { print; next } { print $1, $2 / 4 }' "$OSU" >intra.txt
    rafter import one.max "$OSU" four.max "$ERT" intra.txt --scope inter --scope intra -o m.json
    near "$(rafter get m.json cpu.dram.bandwidth)" 40e9 0.01
    near "$(rafter get m.json cpu.dram.bandwidth@threads=1)" 10e9 0.01
    near "$(rafter get m.json cpu.fp64.peak)" 410.5e9 1e-9
    near "$(rafter get m.json mpi.inter.latency)" 1.5e-6 0.01
    near "$(rafter get m.json mpi.inter.bandwidth)" 10e9 0.01
    near "$(rafter get m.json mpi.intra.bandwidth)" 40e9 0.01
    rafter export m.json --to simgrid --set cpu.nodes=2 --set cpu.cores=4 -o platform.xml
}

@test "osu_bw never stands in for the ping-pong bandwidth" {
    printf '# OSU MPI Bandwidth Test v7.3\n# Size Bandwidth (MB/s)\n1 5.5\n1024 9100.5\n2048 9000\n' >bw.txt
    rafter import bw.txt --scope inter -o m.json
    near "$(rafter get m.json mpi.inter.windowed.bandwidth)" 9100.5e6 1e-9
    [ "$(field mpi.inter.bandwidth value)" = null ]
}

@test "files as people save them read like clean ones" {
    sweep 1 >max
    for file in max "$OSU" "$NERSC"; do
        figures_of "$file" >clean
        { printf '\xef\xbb\xbf2024 results\n\n' && sed 's/$/\r\n/' "$file"; } >windows
        sed -E '/^#/! { s/^ //; s/ +/;/g; s/([0-9])\.([0-9])/\1,\2/g; s/$/;;/ }' "$file" >german
        sed -E '/^#/! { s/^ //; s/ +/,/g }' "$file" >commas
        sed -E 's/META_DATA|MPI_PROCS|OSU MPI/\L&/; s/Latency|memroofs/\U&/' "$file" >cased
        for saved in windows german commas cased; do
            figures_of $saved | diff clean -
        done
    done
    { echo 'Latency (us),Size' && awk '!/^#/ { print $2 "," $1 }' "$OSU"; } >swapped
    sed '5i [node7:123] 3 more processes have sent a help message' "$OSU" >chatty
    diff <(figures_of "$OSU") <(figures_of swapped)
    diff <(figures_of "$OSU") <(figures_of chatty)
}

@test "bad files are refused with the line and the cause" {
    echo hello >bad
    refuses 2 "bad: found none of" rafter import bad
    head -c 200 "$ERT" >bad
    refuses 2 "bad: line 6" rafter import bad
    jq '.empirical.gbytes.data[1][1] = -1' "$ERT" >bad
    refuses 2 "empirical.gbytes.data: entry 2" rafter import bad
    sed '6s/1.50/nan/' "$OSU" >bad
    refuses 2 "line 6: the latency must be" rafter import bad --scope inter
    sed '6s/1.50/1,500/' "$OSU" >bad
    refuses 2 'line 6: the latency "1,500" is ambiguous' rafter import bad --scope inter
    sed 's/(us)/(ms)/' "$OSU" >bad
    refuses 2 "line 2: the unit" rafter import bad --scope inter
    sed 's/Latency Test/Non-blocking Allreduce &/' "$OSU" >bad
    refuses 2 "only osu_latency, osu_bw and blocking collectives" rafter import bad --scope inter
    head -3 "$OSU" >bad
    refuses 2 "no rows" rafter import bad --scope inter
    sweep 1 | sed '9s/ [^ ]*$//' >bad
    refuses 2 "line 9: a row of an ERT sweep has 11" rafter import bad
    sed "s/ 'HBM'//" "$NERSC" >bad
    refuses 2 "memroofs has 3 entries, but mem_roof_names has 2" rafter import bad
    [ ! -e machine.json ]
}

@test "an ERT summary gives its ceiling and levels, and no roof of its weight" {
    rafter import "$FIXTURES/import/ert-sum.txt" -o m.json
    jq -e '[.figures["cpu.fp64.peak", "cpu.l1.bandwidth", "cpu.dram.bandwidth"].value] == [200e9, 900e9, 40e9]' m.json
    jq -e 'all(.figures[]; .value != 1000e9)' m.json
    [ "$(field cpu.fp64.peak threads)" = 8 ]
}

@test "a machine with only FP32 plots FP32" {
    needs gnuplot
    rafter import "$FIXTURES/import/ert-fp32-only.json" -o m.json
    rafter plot m.json
    grep -q FP32 roofline.svg
    run -1 grep -q FP64 roofline.svg
}

@test "a lost quote, or a roof in another unit, is named" {
    refuses 2 "line 4: a quote (') is missing in comp_roof_names" rafter import "$FIXTURES/import/nersc-lost-quote.txt"
    sed "s|'HBM'|'HBM (TB/s)'|" "$NERSC" >bad
    refuses 2 'the roof "HBM (TB/s)" names a unit' rafter import bad
}

@test "a sweep amid a job's other output is read alone" {
    sweep 1 >max
    { printf '2026-03-04 12:00:01 started\n4 ranks\n' && sed '20a 3 more processes have sent a help message' max; } >job
    diff <(figures_of max) <(figures_of job)
}

@test "a refusal names what the file is" {
    while IFS='|' read -r text content; do
        printf '%b' "$content" >file
        refuses 2 "$text" rafter import file --scope inter
    done <<'EOF'
the file is empty|\n
no line "# Benchmarking NAME"|#bytes #repetitions t[usec] Mbytes/sec\n0 1000 1.5 0.00\n
nccl-tests stops before its check|# size count type redop root time algbw busbw\n8 2 float sum -1 9.1 0.00 0.00 0 9.1 0.00 0.00 0\n
STREAM output, but it holds no result|Function    Best Rate MB/s  Avg time\n
a spec sheet; commands take it as their MACHINE|[spec]\ncpu.fp64.peak = 1e9\n
a file of settings|[roofs]\nseconds = 3\n
a table of application points|name,flops,bytes,seconds\nk,1,1,1\n
a table of application points|flops,bytes,seconds\n1,1,1\n
found none of|{"some": "json"}
EOF
    refuses 2 "Nsight Compute output; give it to" rafter import "$FIXTURES/points/nsight-raw.csv"
    refuses 2 "likwid-perfctr output; give it to" rafter import "$FIXTURES/points/likwid-memory.txt"
    refuses 2 "a run's samples; rafter fit" rafter import "$FIXTURES/version-1/samples/roofs.jsonl"
    gzip <"$OSU" >packed
    refuses 2 "packed is compressed with gzip" rafter import packed
    refuses 2 "OSU benchmark output, not a machine; rafter import" rafter show "$OSU"
    refuses 2 "ERT's roofline.json, not a machine; rafter import" rafter show "$ERT"
    refuses 2 "a machine.json, not a run's samples" rafter fit "$FIXTURES/version-1/machine.json" --out fitted
}

@test "bad usage is refused, and no file is lost" {
    refuses 2 "--scope intra or --scope inter" rafter import "$OSU"
    refuses 2 "--scope is intra or inter" rafter import "$OSU" --scope both
    refuses 2 "one --scope for each" rafter import "$OSU" "$OSU" --scope inter
    refuses 2 "--device is cpu or" rafter import "$NERSC" --device tpu
    refuses 2 "already gave cpu.fp64.peak" rafter import "$ERT" "$ERT"
    cp "$ERT" own.json
    refuses 2 "one of the inputs" rafter import own.json -o ./own.json
    cmp "$ERT" own.json
    rafter import own.json
    refuses 2 "machine.json exists" rafter import own.json
    refuses 2 "machine.json already" rafter import machine.json -o other.json
}

@test "files past the limits are refused" {
    truncate -s 5M large
    refuses 2 "too large" rafter import large
    { head -3 "$OSU" && seq -f '%.0f 1.5' 10001; } >long
    refuses 2 "the limit is 10000" rafter import long --scope inter
    printf 'memroofs %s\nmem_roof_names %s\n' "$(seq -s ' ' 300)" "$(seq -s ' ' 300)" >wide
    refuses 2 "the limit is 256" rafter import wide
}
