#!/usr/bin/env bats
# predict kernel and plot, with points in every format.
load ../support/common
load ../support/points

@test "a loop is bound by the slower of its flops and its bytes" {
    predict --flops 2e9 --bytes 25GB
    holds '.bound_by == "dram" and (.seconds | is(0.5)) and (.bound | is(4e9)) and (.ridge_point | is(2))'
    predict --flops 2e12 --bytes 1e9
    holds '.bound_by == "fma" and (.seconds | is(20))'
    predict --flops 0 --bytes 1e11
    holds '.bound == 0 and (.seconds | is(2))'
    run rafter predict kernel "$MACHINE" --flops 2e9 --bytes 25GB
    [[ $output == *"At most 4.00 GFLOP/s and at least 500 ms: bandwidth-bound by DRAM."* ]]
}

@test "flags choose the roof" {
    local flags bound
    while read -r bound flags; do
        # shellcheck disable=SC2086
        predict --flops 1e9 $flags
        holds ".bound | is($bound)"
    done <<'END'
40e9 --bytes 1e10 --level L2
0.5e9 --bytes 1e10 --level network
20e9 --bytes 1 --ceiling scalar
200e9 --bytes 1 --precision fp32
100e9 --bytes 1e10 --device 0
10e9 --bytes 1e10 --set cpu.dram.bandwidth=100e9
100e9 --bytes 1e10 --set cpu.dram.bandwidth=inf
500e9 --bytes 1 --set cpu.fp64.peak=500e9
END
}

@test "bad arguments are refused" {
    refuses 2 "needs --flops and --bytes" rafter predict kernel "$MACHINE" --flops 1
    refuses 2 "--flops takes" rafter predict kernel "$MACHINE" --flops -1 --bytes 1
    refuses 2 "--bytes takes" rafter predict kernel "$MACHINE" --flops 1 --bytes lots
    refuses 2 "either" rafter predict kernel "$MACHINE" --flops 1 --points "$POINTS/counts.csv"
    refuses 2 "l1, l2, l3, dram" rafter predict kernel "$MACHINE" --flops 1 --bytes 1 --level l9
    refuses 2 "cannot read" rafter plot "$MACHINE" --points missing.csv
    refuses 2 "infinite" rafter plot "$MACHINE" --set cpu.dram.bandwidth=inf
    refuses 2 "one machine" rafter plot "$MACHINE" "$MACHINE" --chart roofline
    truncate -s 300M huge.csv
    refuses 2 "the limit is 256 MiB" rafter plot "$MACHINE" --points huge.csv
    cp "$POINTS/counts.csv" mine.dat
    refuses 2 "would replace mine.dat" rafter plot "$MACHINE" --points mine.dat -o mine.svg
    cmp mine.dat "$POINTS/counts.csv"
}

@test "counts, rates and a spreadsheet's file give the same places" {
    { printf '\xef\xbb\xbfMy kernels;;;\r\n\r\n' && sed 's/,/;/g; s/\./,/g; s/$/\r/' "$POINTS/counts.csv"; } >saved.csv
    for file in "$POINTS/counts.csv" "$POINTS/rates.csv" saved.csv; do
        predict --points "$file"
        holds '[.points[].bound_by] == ["dram", "fma", "dram"] and all(.points[]; .above_roof | not)'
        holds '.points[0] | (.rate | is(6.25e9)) and (.intensity.dram | is(0.25)) and (.share | is(0.5)) and (.gain | is(2))'
    done
}

@test "likwid's runs are joined by totals, in either order" {
    predict --points "$POINTS/likwid-memory.txt" "$POINTS/likwid-flops.csv"
    mv result.json reversed.json
    predict --points "$POINTS/likwid-flops.csv" --points "$POINTS/likwid-memory.txt"
    cmp result.json reversed.json
    holds '.points | length == 1 and (.[0] | .name == "sweep" and .counting == "traffic" and (.rate | is(4e9)) and (.intensity.dram | is(0.25)))'
    holds '.notes[0] | contains("setup")'
    refuses 2 "no byte count" rafter predict kernel "$MACHINE" --points "$POINTS/likwid-flops.csv"
}

@test "Nsight's launches are summed per kernel and held against the GPU" {
    predict --points "$POINTS/nsight-long.csv"
    holds '.device == "gpu0" and (.points | length) == 1'
    holds '.points[0] | (.seconds | is(0.008)) and (.rate | is(1e12)) and .intensity == {l1: 0.5, l2: 1, dram: 2} and (.share | is(0.5))'
    holds '(.notes[0] | contains("--tensor-flops")) and (.notes[1] | contains("launch failed"))'
    predict --points "$POINTS/nsight-long.csv" --tensor-flops gemm=512 --tensor-flops 4096
    holds '.points[] | select(.name == "gemm<half, 16>") | .rate | is(1.024e12)'
    predict --points "$POINTS/nsight-raw.csv"
    holds '.precision == "fp32" and (.points[0] | (.rate | is(1e11)) and (.intensity.dram | is(1 / 6)))'
}

@test "NERSC's points have an intensity per level" {
    predict --points "$POINTS/nersc.txt" --device gpu0
    holds '[.points[] | .name, .bound_by] == ["first, plain", "dram", "second", "peak"]'
    holds '.points[1] | (.rate | is(4000.5e9)) and .intensity == {l1: 2.5, l2: 4, dram: 8}'
}

@test "a point above its roof is flagged in the table, the JSON and the chart" {
    needs gnuplot
    printf 'name,intensity,GFLOP/s\nfast,0.1,20\n' >fast.csv
    predict --points fast.csv
    holds '.points[0] | .above_roof and .exceeds == "dram" and .gain == null and (.share | is(4))'
    run rafter plot "$MACHINE" --points fast.csv
    [[ $status == 0 && $output == *"ABOVE the DRAM roof"* ]]
    grep -q "above its roof" roofline.svg
}

@test "names stay text in the chart" {
    needs gnuplot
    cat >names.csv <<'END'
name,intensity,GFLOP/s
`touch ran`,0.1,1
"a ""b"" <c>",1,2
=x_1@y^2,10,4
END
    rafter plot "$MACHINE" --points names.csv
    [ ! -e ran ]
    # shellcheck disable=SC2016
    for text in '`touch ran`' 'a "b" &lt;c' '=x_1@y^2'; do grep -qF "$text" roofline.svg; done
}

@test "a crowd is drawn whole, and only its longest kernels are named" {
    needs gnuplot
    awk 'BEGIN { print "name,flops,bytes,seconds"
        for (i = 1; i <= 1000; i++) print "loop" i "," i * (1 + i % 37) * 1e8 "," i * (1 + i % 41) * 1e8 "," i }' >many.csv
    rafter plot "$MACHINE" --points many.csv >table
    [ "$(grep -c '^  loop' table)" -eq 1000 ]
    [ "$(awk '/^#/ { on = /kernels, by/; next } on && NF' roofline.dat | wc -l)" -eq 1000 ]
    grep -q '>loop1000<' roofline.svg
    [ "$(grep -c '>loop[0-9]*<' roofline.svg)" -le 12 ]
}

@test "a far point does not stretch the axes" {
    needs gnuplot
    printf 'name,flops,bytes,seconds\nsetup,12,1e9,1\nregisters,1e9,0,1\n' >far.csv
    rafter plot "$MACHINE" --points far.csv
    grep xrange roofline.gp >with
    grep -q "beyond the axes" roofline.svg
    rafter plot "$MACHINE"
    grep xrange roofline.gp | cmp - with
}

@test "machines are overlaid, and --set changes the first" {
    needs gnuplot
    rafter plot "$MACHINE" "$MACHINE" xk6 --set cpu.dram.bandwidth=10e9
    for text in 'DRAM: 10.0 GB/s (set)' 'DRAM: 50.0 GB/s' 'DRAM: 31.2 GB/s (published)' 'round, ridge point 10.0'; do
        grep -qF "$text" roofline.svg
    done
}

@test "shares, comments and missing values change no point" {
    for file in points-time-percent.csv points-comment.csv points-na.csv; do
        predict --points "$POINTS/$file"
        holds '.points | length == 1 and (.[0] | (.rate | is(6.25e9)) and .intensity == {dram: 0.25})'
    done
    refuses 2 '"Time (мс)" has no known unit of time' \
        rafter predict kernel "$MACHINE" --points "$POINTS/points-unknown-unit.csv"
}

@test "points come through pipes" {
    predict --points "$POINTS/likwid-flops.csv" --points "$POINTS/likwid-memory.txt"
    mv result.json files.json
    # shellcheck disable=SC2002
    cat "$POINTS/likwid-flops.csv" | predict --points /dev/stdin --points <(cat "$POINTS/likwid-memory.txt")
    cmp result.json files.json
}

@test "the regions of 512 nodes are read" {
    awk 'BEGIN { for (rank = 0; rank < 1024; rank++) {
        file = "rafter-regions." rank ".csv"
        print "name,flops,bytes,seconds,hostname,rank,ranks" >file
        for (region = 0; region < 20; region++) print "loop" region ",1e9,4e9,1,node" int(rank / 2) "," rank ",1024" >file
        close(file) } }'
    predict --points rafter-regions.*.csv
    holds '.notes == [] and (.points | length == 10240 and all(.rate | is(2e9)))'
}

@test "each point is held against its own precision's ceiling, unless one is named" {
    printf 'name,intensity,GFLOP/s,precision\na,100,50,fp64\nb,100,150,fp32\nc,100,300,fp16\nd,1,25,fp16\n' >mixed.csv
    predict --points mixed.csv
    holds '[.points[].bound] == [100e9, 200e9, null, 50e9] and all(.points[]; .above_roof | not)'
    run rafter predict kernel "$MACHINE" --points mixed.csv
    [[ $output == *"FP64 and FP32 roofline"* && $output == *"no FP16 ceiling"* ]]
    predict --points mixed.csv --precision fp64
    holds '[.points[] | .bound, .above_roof] == [100e9, false, 100e9, true, 100e9, true, 50e9, false]'
}

@test "the chart draws the ceiling of each precision among the points" {
    needs gnuplot
    printf 'name,intensity,GFLOP/s,precision\na,100,50,fp64\nb,100,150,fp32\n' >mixed.csv
    rafter plot "$MACHINE" --points mixed.csv
    grep -q 'FP64 FMA: 100' roofline.svg
    grep -q 'FP32 FMA: 200' roofline.svg
    run ! grep -q 'above its roof' roofline.svg
}

@test "a machine with only FP32 holds points against FP32" {
    jq '.figures |= with_entries(select(.key | contains("fp64") | not))' "$MACHINE" >single.json
    MACHINE=single.json predict --points "$POINTS/counts.csv"
    holds '.precision == "fp32" and all(.points[]; .ceiling.value == 200e9)'
}

@test "a packed table is named as that" {
    gzip -c "$POINTS/counts.csv" >counts.csv.gz
    refuses 2 "unpack it first" rafter predict kernel "$MACHINE" --points counts.csv.gz
}
