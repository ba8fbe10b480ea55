#!/usr/bin/env bats
# rafter report, and the report in a run's folder.
load ../support/common

MACHINE=$FIXTURES/report/machine.json

# Opens the page in Chromium, lets report_reader.js use it, and leaves what that saw in seen.json.
use_page() {
    { cat "$1" && echo '<script>' && cat "$BATS_TEST_DIRNAME/report_reader.js" && echo '</script>'; } >used.html
    HOME=$PWD timeout 120 chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
        --disable-component-update --no-first-run --host-resolver-rules='MAP * ~NOTFOUND' \
        --user-data-dir="$PWD/profile" --dump-dom "file://$PWD/used.html" 2>/dev/null |
        sed -n 's/.*<output id="seen">\([^<]*\)<.*/\1/p' | base64 -d | tee seen.json
}

saw() {
    [ "$(jq "$1" seen.json)" = true ]
}

pictures_in() {
    grep -c 'src="data:image/svg+xml' "$1"
}

@test "the page has its sections in order and refers to nothing outside" {
    needs gnuplot
    mkdir scratch
    TMPDIR=$PWD/scratch rafter report "$MACHINE"
    [ "$(grep -o '<section id="[a-z]*' report.html | cut -d'"' -f2 | xargs)" = \
        "overview interactive charts figures topology method provenance" ]
    sed '/id="interactive"/q' report.html >top
    grep -q '600 GFLOP/s' top
    grep -q 'a neighbour was busy' top
    grep -q '48 KiB' report.html
    grep -q 'GCC 12.2.0' report.html
    run -1 grep -P '(src|href)="(?!data:|#)|url\(|@import|https?:' report.html
    [ -z "$(ls scratch)" ]
}

@test "a reader can switch roofs, hover and add a point, and names stay text" {
    needs chromium gnuplot
    jq '.name = "</script><b>x</b>" | .notes = ["<i>n</i> & <!--"] | .hardware["<b>"] = "<i>"' "$MACHINE" >m.json
    printf 'name,intensity,GFLOP/s\n</script><i>k</i>,0.5,10\n' >points.csv
    rafter import "$FIXTURES/import/osu-latency.txt" --scope inter -o network.json
    rafter report m.json network.json --points points.csv -o both.html
    use_page both.html
    saw '.pictures == [true]'
    rafter report m.json --points points.csv -o page.html
    use_page page.html
    saw '.pictures == [] and .injected == 0 and .injectedLater == 0'
    saw '.lines == [4, 3, 4, 5] and .linesWithAllOff == 0'
    saw 'any(.roofTips[]; contains("</script><b>x</b>") and contains("DRAM: 50.0 GB/s"))'
    saw '.marks == [1, 1, 2] and .marksAfterRemoval == 1'
    saw '.markTips == ["</script><i>k</i> (DRAM)\n10 GFLOP/s at 0.5 flop/B", "<b>mine</b>\n25 GFLOP/s at 2 flop/B"]'
    saw '.added | contains("25% of the 100 GFLOP/s that DRAM allows")'
    saw '.phoneOverflow == 0'
}

@test "the roofline starts with the usual roofs, and a mark's area is its function's share" {
    needs chromium
    jq '.figures["cpu.fp64.scalar"] = (.figures["cpu.fp64.fma"] | .value /= 16 | del(.low, .high))' "$MACHINE" >m.json
    jq -n '{format: "rafter-profile", version: 1, command: "./app", seconds: 1, passes: [{}, {}],
        functions: [["small", 0.16, 1e9], ["large", 0.64, 4e9]] | map({name: .[0], module: "app", seconds: .[1], share: .[1],
            flops: 1e9, rate: (1e9 / .[1]), mix: {dram: {read: .[2]}}})}' >profile.json
    rafter report m.json --points profile.json
    grep -q '"FP64 scalar"' report.html
    use_page report.html
    saw '.lines[0] == 4 and .radii == [12.8, 6.4, 5.5]'
    saw '.markTips[0] | startswith("large") and endswith("64% of the time")'
}

@test "several machines share one roofline" {
    needs gnuplot
    cp "$MACHINE" again.json
    rafter import "$FIXTURES/import/osu-latency.txt" --scope inter -o network.json
    rafter report "$MACHINE" -o one.html
    rafter report "$MACHINE" again.json -o two.html
    [ "$(pictures_in one.html)" -eq 1 ]
    [ "$(pictures_in two.html)" -eq 1 ]
    grep -A1 '<noscript>' two.html | grep -q 'Rooflines of 2 machines'
    grep -qF '<h3>made-up [again.json]</h3>' two.html
    rafter report network.json -o network.html
    grep -q 'Network latency' network.html
    run -1 grep 'id="interactive"' network.html
}

@test "without gnuplot only the pictures are missing" {
    run -0 env PATH=/nonexistent "$BUILD/bin/rafter" report "$MACHINE"
    [[ $output == *"without pictures"* ]]
    grep -q 'gnuplot was not installed' report.html
    grep -q 'id="roofline-data"' report.html
    run -1 pictures_in report.html
}

@test "a run's report holds the very pictures in its plots folder" {
    needs gnuplot
    tiny_config
    run -0 rafter run --suite roofs --config tiny.ini --out run
    [[ $output == *run/report.html* ]]
    for picture in run/plots/{roofline,bandwidth-*}.svg; do
        base64 -w0 "$picture" >encoded
        grep -qFf encoded run/report.html
    done
    env PATH=/nonexistent "$BUILD/bin/rafter" fit run
    run -1 pictures_in run/report.html
}

@test "bad usage is refused before anything is written" {
    cp "$MACHINE" m.json
    refuses 2 "end m.json in .html" rafter report m.json -o m.json
    refuses 2 "absent.csv" rafter report m.json --points absent.csv
    refuses 2 'no level "l9"' rafter report m.json --level l9
    refuses 1 "cannot write" rafter report m.json -o absent/page.html
    [ ! -e report.html ]
}
