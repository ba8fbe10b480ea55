#!/usr/bin/env bats
# rafter plot for papers: sizes, styles, formats, and texts that neither overlap nor clip.
# shellcheck disable=SC2154,SC2016
load ../support/common

RUN=$ROOT/results/curated/zen3-vm
COLUMN=(--width 3.3in --font-size 8)

setup() {
    needs gnuplot xmllint pdftotext
    cd "$BATS_TEST_TMPDIR" || return
    cat >long.csv <<'CSV'
name,AI_L1,AI_L2,AI_DRAM,GFLOP/s
"md::PairShortRange::compute(int, int)",0.3,0.9,6,14
"md::PairEmbedded::compute(int, int)",0.2,0.7,4,8
"md::NeighbourListHalfBinnedWithNewtonOn::build(md::List*)",0.12,0.4,2,2
"md::NeighbourListHalfBinnedWithNewtonOff::build(md::List*)",0.1,0.3,1.5,1.7
triad,0.08,0.08,0.083,7
triad_nt,0.06,0.08,0.09,5
CSV
}

# scatter COUNT: points all over the room under the roofs.
scatter() {
    awk -v count="$1" 'BEGIN { print "name,AI,GFLOP/s"
        for (i = 1; i <= count; i++) print "loop" i "," 10 ^ (i * 0.618 % 1 * 3 - 1.5) "," 10 ^ (i * 0.755 % 1 * 2 - 1) }'
}

# A picture's texts, one to a line.
texts() {
    xmllint --xpath '//*[local-name() = "text"]//text()' "${1:-roofline.svg}" | awk NF
}

# What collisions.js finds in the SVG files here, and then their count.
collisions() {
    local picture
    {
        echo '<!doctype html><meta charset="utf-8">'
        for picture in *.svg; do
            echo "<div id=\"$picture\">" && sed 1d "$picture" && echo '</div>'
        done
        echo '<script>' && cat "$BATS_TEST_DIRNAME/collisions.js" && echo '</script>'
    } >page.html
    HOME=$PWD timeout 120 chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --disable-component-update --no-first-run --host-resolver-rules='MAP * ~NOTFOUND' \
        --user-data-dir="$PWD/profile" --dump-dom "file://$PWD/page.html" 2>/dev/null | grep -E '^[^<]+$'
}

# pdf_faults FILE POINTS: the words that leave the page, and the level ones that overlap. poppler cuts sloped text into
# scraps, whose boxes say little; a level word has several letters in a box of one line's height.
pdf_faults() {
    pdftotext -bbox "$1" - | awk -F '"' -v size="$2" '
        /<page / { width = $2; height = $4 }
        /<word / {
            word = $9; gsub(/^>|<.word>/, "", word); slack = size * 0.1
            if ($2 < 0 || $6 > width || $4 < -slack || $8 > height + slack) print word " is clipped"
            if (word !~ /[[:alnum:]].*[[:alnum:]]/ || ($8 - $4 - size * 1.116) ^ 2 > 0.01) next
            for (i = 0; i < n; i++)
                if ($2 < right[i] && $6 > left[i] && $4 + slack < bottom[i] && $8 - slack > top[i])
                    print word " overlaps " words[i]
            i = n++; words[i] = word; left[i] = $2; right[i] = $6; top[i] = $4 + slack; bottom[i] = $8 - slack
        }
        END { if (n < 8) print "only " n " level words" }'
}

# Every size in use, to a third of a point.
font_sizes() {
    pdftohtml -xml -stdout -zoom 3 -i "$1" | awk -F '"' '/<fontspec/ { print $4 / 3 }' | sort -nu | xargs
}

@test "a PDF has the asked size and font size" {
    rafter plot "$RUN" "${COLUMN[@]}" --height 2.5in -o a.pdf
    pdfinfo a.pdf | grep 'Page size: *237 x 180 pts'
    [ "$(font_sizes a.pdf)" = 8 ]
    rafter plot "$RUN" --chart latency --width 17.8cm --font-size 10 -o b.pdf
    pdfinfo b.pdf | grep 'Page size: *504 x'
    [ "$(font_sizes b.pdf)" = 10 ]
    rafter plot "$RUN" --chart locality --width 229.5pt -o c.pdf
    pdfinfo c.pdf | grep 'Page size: *228 x'
    [ "$(font_sizes c.pdf)" = 8 ]
}

@test "EPS, SVG and PNG have that size too" {
    scatter 100 >many.csv
    for format in eps svg png; do rafter plot "$RUN" --points many.csv "${COLUMN[@]}" --height 3in -o "a.$format"; done
    grep -a '^%%BoundingBox: 0 0 237 216' a.eps
    run ! grep -a 'Fallback Image' a.eps
    [ "$(xmllint --xpath 'concat(/*/@width, " ", /*/@height)' a.svg)" = "237pt 216pt" ]
    # 988 dots wide, and a chunk that says 300 to the inch.
    [ "$(od -An -tx1 -j16 -N4 a.png | xargs)" = "00 00 03 dc" ]
    [ "$(od -An -tx1 -j37 -N17 a.png | xargs)" = "70 48 59 73 00 00 2e 23 00 00 2e 23 01 78 a5 3f 76" ]
}

@test "no word of a PDF overlaps another or is clipped" {
    scatter 25 >some.csv
    rafter plot "$RUN" --points long.csv some.csv "${COLUMN[@]}" -o points.pdf
    rafter plot "$RUN" xk6 westmere "${COLUMN[@]}" --grey -o several.pdf
    for chart in bandwidth-cpu streams19 mpi-intra locality; do
        rafter plot "$RUN" --chart $chart "${COLUMN[@]}" -o $chart.pdf
    done
    for file in *.pdf; do
        run -0 pdf_faults "$file" 8
        echo "$file: $output"
        [ -z "$output" ]
    done
    sed 's/fontscale [0-9.]*/fontscale 1/' points.gp | gnuplot
    [[ $(pdf_faults points.pdf 16) == *overlaps* && $(pdf_faults points.pdf 16) == *clipped* ]]
}

@test "no text touches a text, a line or a mark, at any size" {
    needs chromium
    scatter 25 >some.csv
    scatter 300 >many.csv
    for size in 2.4in:8 3.3in:8 3.3in:10 7in:9; do
        draw() { rafter plot "$RUN" "${@:2}" --width ${size%:*} --font-size ${size#*:} -o "$size-$1.svg"; }
        draw all --roofs all
        draw several xk6 westmere --grey
        draw long --points long.csv --title "$(printf 'A long title %.0s' {1..8})"
        draw some --points some.csv
        draw many --points many.csv --xrange 0.05:20 --yrange 0.2:
        for chart in bandwidth-cpu streams19 scaling locality; do draw $chart --chart $chart; done
    done >/dev/null 2>&1
    rafter plot "$RUN" --points long.csv some.csv --roofs all -o screen.svg
    run -0 collisions
    echo "$output"
    [ "$output" = "37 charts" ]
}

@test "that check finds each kind of collision" {
    needs chromium
    rafter plot "$RUN" --points long.csv "${COLUMN[@]}"
    sed "s/font ',12'/font ',20'/" roofline.gp | gnuplot
    run -0 collisions
    [[ $output == *clipped* && $output == *'covers "'* && $output == *"a line"* && $output == *"a mark"* ]]
}

@test "by default the levels, the peak and FMA are labelled on their lines, and doubt is a sign" {
    for size in --title= --width=3.3in; do
        rafter plot "$RUN" $size
        # A label in the key would be level, and follow the frame's.
        [ "$(grep -cE '^set label "(L[123]|DRAM): .* rotate by [1-9]' roofline.gp)" -eq 4 ]
        [ "$(texts | grep -cE '^FP64 (peak: 155.*†|FMA: 103[^†]*)$')" -eq 2 ]
        [ "$(texts | grep -c noisy)" -eq 1 ]
        texts | grep -x 'L1: 612 GB/s†'
        run ! grep -E 'scalar|divide|MPI|polynomial' roofline.svg
    done
    jq '.figures["cpu.dram.bandwidth"].verdict = "noisy" | .figures["cpu.l3.bandwidth"].verdict = "unresolved"' \
        "$RUN/machine.json" >m.json
    rafter plot xk6 "${COLUMN[@]}"
    [ "$(texts | grep -cxE 'FP64 FMA: 105\*|\* published')" -eq 2 ]
    rafter plot m.json
    [ "$(texts | grep -cE '^ridge point: 1.37 flop/B†$|^L3: 313 GB/s‡$|^‡ unresolved')" -eq 3 ]
}

@test "--roofs picks roofs, and leaves a kind that it does not name" {
    roofs() { rafter plot "$RUN" "$@" && texts | grep -E 'GB/s|GFLOP/s[^)]*$' | cut -d: -f1 | LC_ALL=C sort | paste -sd/; }
    [ "$(roofs --roofs L2,scalar)" = "FP64 scalar/L2" ]
    run ! grep 'ridge point' roofline.svg
    [ "$(roofs --roofs dram)" = "DRAM/FP64 FMA/FP64 peak" ]
    [ "$(roofs --roofs default --roofs divide)" = "DRAM/FP64 FMA/FP64 divide/FP64 peak/L1/L2/L3" ]
    [[ $(roofs --roofs all) == *"without FMA"*chain*"MPI within the node" ]]
    grep -q 'polynomial in L1' roofline.svg
    [[ $(roofs --chart roofline-cpu-fp32 --roofs l1,fma) == "FP32 FMA/L1" ]]
}

@test "in a column, the axis ends near the last mark, however long its name" {
    printf 'name,AI_L1,AI_DRAM,GFLOP/s\nNeighbourList::build_half,0.08,700,1\n' >far.csv
    rafter plot "$RUN" --points far.csv "${COLUMN[@]}"
    sed -n 's/^set xrange .*:\(.*\)]/\1/p' roofline.gp | awk '{ end = $1 } END { exit !(end > 700 && end < 3000) }'
}

@test "--kernels picks points and curves" {
    kept() { rafter plot "$RUN" --points long.csv "$@" >table && grep -c "^ *[A-Za-z:_]*\(triad\|::\)" table; }
    [ "$(kept --kernels triad)" -eq 1 ]
    [ "$(kept --kernels 'triad*')" -eq 2 ]
    [ "$(kept --kernels 'compute(int, int),triad_nt' --kernels NewtonOff)" -eq 4 ]
    texts | grep -x 'PairEmbedded::compute'
    [ "$(awk '/^#/ { on = /kernels, by DRAM/; next } on && NF' roofline.dat | wc -l)" -eq 4 ]
    rafter plot "$RUN" --chart bandwidth-cpu --kernels 'load|copy*' -o sweep.svg
    [ "$(texts sweep.svg | grep -E '^[a-z]' | xargs)" = "load copy copy_nt fitted level, † noisy" ]
    texts sweep.svg | grep -x 'L2: .* GB/s†'
}

@test "ranges are in the axes' units, and the chart counts the points that they leave out" {
    rafter plot "$RUN" --points long.csv --xrange 0.1:10 --yrange 3:0.2TFLOP/s
    grep -Fx 'set xrange [0.1:10]' roofline.gp
    grep -Fx 'set yrange [3:200]' roofline.gp
    texts | grep -x '4 points lie outside the ranges'
    rafter plot "$RUN" --chart latency --xrange 4KiB:1MiB --yrange :20ns -o latency.svg
    grep -Fx 'set xrange [4096:1048576]' latency.gp
    grep 'set yrange .*:2e-08]' latency.gp
}

@test "in grey, every level and every machine has its own dashes" {
    patterns() { grep -E "^(plot|   ) data .* with $1" roofline.gp | sed -E 's/.*linewidth [0-9.]*//; s/(linecolor|pointtype).*//' | sort -u | wc -l; }
    rafter plot "$RUN" --grey --roofs l1,l2,l3,dram,fma --yrange :100
    [ "$(patterns 'lines ')" -eq 4 ]
    rafter plot "$RUN" xk6 xe6 westmere --grey
    [ "$(patterns linespoints)" -eq 4 ]
    for chart in latency stream locality; do rafter plot "$RUN" --chart $chart --grey -o $chart.svg; done
    rafter plot "$RUN" --points long.csv --grey -o points.svg
    grep -ohE 'rgb\([ 0-9,]*\)' ./*.svg | tr -dc '0-9,\n' | awk -F, '$1 != $2 || $2 != $3 { print; bad = 1 } END { exit bad || !NR }'
}

@test "in grey, a dense curve keeps only some marks, and a sparse stretch of it all" {
    rafter plot "$RUN" --chart bandwidth-cpu --grey "${COLUMN[@]}" -o dense.svg
    rafter plot "$RUN" --chart bandwidth-cpu --grey --xrange 16KiB:24KiB -o sparse.svg
    rafter plot "$RUN" --chart bandwidth-cpu -o colour.svg
    grep -q 'linespoints.*pointinterval' dense.gp
    run -1 grep pointinterval sparse.gp colour.gp
}

@test "--title replaces the title, or leaves it out" {
    for chart in roofline latency scaling; do
        rafter plot "$RUN" --chart $chart --title 'Mine, 100% `true`' -o a.svg
        texts a.svg | grep -Fx 'Mine, 100% `true`'
        rafter plot "$RUN" --chart $chart --title '' -o b.svg
        run ! grep EPYC a.svg b.svg
    done
}

@test "LaTeX gets every text as text, at the asked size, over a PDF without any" {
    mkdir figures scratch
    echo mine >figures/a.pdf
    TMPDIR=$PWD/scratch rafter plot "$RUN" --points long.csv --width 229.5pt --title '50% \x_{1} #&$ é漢' -o figures/a.tex
    rmdir scratch
    [ "$(cat figures/a.pdf)" = mine ]
    grep -F '50\% \textbackslash{}x\_\{1\} \#\&\$ é\rafterother{漢}}' figures/a.tex
    grep -F '\fontsize{8}' figures/a.tex
    grep -F 'a-inc.pdf}' figures/a.tex
    [ "$(grep -c '^\\put' figures/a.tex)" -eq "$(($(grep -c '^set label "' figures/a.gp) + 1))" ]
    pdfinfo figures/a-inc.pdf | grep 'Page size: *228 x'
    [ -z "$(pdftotext figures/a-inc.pdf - | tr -d '[:space:]')" ]
    rafter plot xk6 -o figures/a.tex
    echo mine >b-inc.pdf
    refuses 2 "b-inc.pdf, which Rafter did not draw" rafter plot xk6 -o b.tex
    [[ $(cat b-inc.pdf) == mine && ! -e b.tex ]]
}

@test "a style that cannot be drawn is refused with its cause" {
    while IFS='|' read -r message flags; do
        read -ra words <<<"$flags"
        refuses 2 "$message" rafter plot "$RUN" "${words[@]}"
    done <<'TABLE'
with its unit|--width 3.3
with its unit|--width 3,3in
with its unit|--height=-2in
with its unit|--width nanin
4 to 72 points|--font-size 0
at least 3in|--width 2in --font-size 12
larger --font-size|--width 50in
leave no room|--width 3.3in --height 1in
leave no room|--chart scaling --width 3.3in --height 2in
takes FROM:TO|--xrange 5
takes FROM:TO|--yrange 1:inf
such as 4KiB:1GiB|--chart latency --xrange 1ns:2ns
logarithmic|--xrange 0:10
must rise|--xrange 10:1
no roof lies within|--yrange 1e9:1e11
names, not numbers|--chart stream --xrange 1:2
different units|--chart mpi-intra --yrange 1:2
--roofs takes l1, l2, l3, dram|--roofs l9
at least one name|--roofs ,
for rooflines|--chart latency --roofs l1
needs --points|--kernels triad
the chart has md::PairShortRange::compute|--points long.csv --kernels triad,absent
the chart has huge pages|--chart latency --kernels absent
TABLE
    [ ! -e roofline.svg ]
}
