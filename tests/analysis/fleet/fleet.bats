#!/usr/bin/env bats
# rafter fleet, and the slow nodes in a job's summary.
# shellcheck disable=SC2154
load runs

@test "of 200 runs the slow nodes are named, worst first, and gate the result" {
    made runs nodes 200 '7:7:cpu.dram.bandwidth:0.85' '150:150:cpu.l2.bandwidth:0.6' '199:199:*latency:1.4' \
        '20:20:cpu.stream.copy:0.5' '30:30:*latency:0.7'
    run -0 rafter fleet runs/* --json
    holds '[.outliers[] | "\(.node) \(.key)"] == ["n0150 cpu.l2.bandwidth", "n0199 cpu.dram.latency", "n0007 cpu.dram.bandwidth"]'
    holds '.doubtful + .missing == [] and (.warnings[0] | contains("far ahead") and contains("n0030"))'
    near "$(jq '.outliers[1].ratio' <<<"$output")" 0.714 0.04
    near "$(jq '.groups[0].figures[0].scatter' <<<"$output")" 0.015 0.15
    run -0 rafter fleet runs/* --json --key 'cpu.stream.*'
    holds '[.outliers[].node] == ["n0020"]'
    refuses 3 "2 nodes miss the threshold of 0.8: n0150" rafter fleet runs/* --fail-below 0.8
    [[ ${lines[2]} == *n0150*"L2 bandwidth"*FAILS ]]
    rafter fleet runs/* --fail-below 0.5
}

@test "a job's summary names its slow node, and so does fleet" {
    job out 200 150:0.6
    [[ $(quick_fit out) == *"Node n150 is an outlier: its cpu.l2.bandwidth is "*"below the median of 150 GB/s"* ]]
    [ "$(jq '[.notes[] | select(startswith("Node"))] | length' out/machine.json)" = 1 ]
    rafter show out --all | grep -A2 '^Nodes, the slowest first' | grep 'n150 .*L2 bandwidth .*slow'
    run -0 rafter fleet out --json
    holds '.nodes == 200 and [.outliers[] | .node, .key] == ["n150", "cpu.l2.bandwidth"]'
    refuses 2 "only its main figures for each node" rafter fleet out --key cpu.l2.load.bandwidth
}

@test "a cache that is no faster than the next level is unresolved, and still named" {
    job out 12 5:0.13
    [[ $(quick_fit out) == *"Node n5 is an outlier: its cpu.l2.bandwidth"*unresolved* ]]
}

@test "the short summary counts the slow nodes that it has no room for" {
    job out 60 {40..51}:0.7 59:0.5
    [[ $(quick_fit out) == *"attention Node n59 is"*"5 more nodes are slow; rafter fleet names them all"* ]]
}

@test "unlike nodes of one job are kept apart" {
    job out 12 {8..10}:0.6 11:0.3
    printf '{"record":"node","host":"n%s","device":"cpu","model":"Beta"}\n' {8..11} >>out/samples/roofs.jsonl
    quick_fit out
    run -0 rafter fleet out --json
    holds '[.groups[] | .hardware, (.nodes | length)] == ["Alpha, 1 core", 8, "Beta, 1 core", 4]'
    holds '[.outliers[].node] == ["n11"]'
}

@test "unlike hardware has groups of its own, but a node that lost cores or memory does not" {
    made runs nodes 40 '20:29:*:0.5' '25:25:cpu.fp64.peak:0.8' '30:33:cpu.dram.bandwidth:0.8' '39:39:*:0.3' \
        '1:1:cpu.fp64.peak:0.5' '2:2:cpu.dram.bandwidth:0.8'
    sed -i s/Alpha/Beta/ runs/002?.json
    sed -i s/274877906944/1099511627776/ runs/003[0-3].json
    sed -i s/Alpha/Gamma/ runs/0039.json
    sed -i 's/: 64/: 32/' runs/0001.json
    sed -i s/274877906944/240518168576/ runs/0002.json
    run -0 rafter fleet runs/* --json
    holds '[.groups[].nodes | length] == [25, 10, 4, 1] and ([.outliers[].node] | sort) == ["n0001", "n0002", "n0025"]'
    holds '.outliers[0].differences[0] == {key: "cpu.cores", usual: "64", own: "32"}'
    holds '.warnings[0] | startswith("Not judged") and contains("n0039")'
    [[ $(rafter fleet runs/*) == *"n0002 has memory 224 GiB where most have 256 GiB."* ]]
}

@test "GPUs are grouped by their own model, and a lost one is missed" {
    made runs nodes 9
    local node
    for node in {0..8}; do
        edit "runs/000$node.json" "reduce range(if $node == 1 then 1 else 2 end) as \$g (.;
            .hardware[\"gpu\(\$g).model\"] = (if $node < 6 then \"Big\" else \"Small\" end) |
            .figures[\"gpu\(\$g).dram.bandwidth\"] = {value: (if $node < 6 then 3e12 else 1e12 end), unit: \"B/s\", source: \"measured\"})"
    done
    run -0 rafter fleet runs/* --json
    holds '[.groups[].nodes | length] == [9, 6, 3] and .outliers == [] and [.missing[] | .node, .key] == ["n0001", "gpu1.dram.bandwidth"]'
    refuses 3 "n0001 has no gpu1.dram.bandwidth" rafter fleet runs/* --fail-below 0.5
}

@test "a node that has lost its only GPU lacks a figure, and several without one were built so" {
    made runs nodes 16
    for node in runs/*; do
        edit "$node" 'if .name == "n0003" then . else .hardware["gpu0.model"] = "Big" |
            .figures["gpu0.dram.bandwidth"] = {value: 3e12, unit: "B/s", source: "measured"} end'
    done
    run -0 rafter fleet runs/* --json
    holds '[.missing[] | .node, .key, .differences[0].usual] == ["n0003", "gpu0.dram.bandwidth", "Big"]'
    refuses 3 "n0003 has no gpu0.dram.bandwidth" rafter fleet runs/* --fail-below 0.5
    for node in runs/000[45].json; do
        edit "$node" 'del(.figures["gpu0.dram.bandwidth"], .hardware["gpu0.model"])'
    done
    run -0 rafter fleet runs/* --fail-below 0.5 --json
    holds '.missing == [] and (.warnings[0] | contains("3 nodes") and contains("no GPU"))'
    refuses 3 "3 runs have none of the figures" rafter fleet runs/* --fail-below 0.5 --key 'gpu*'
    edit runs/0006.json 'del(.figures["gpu0.dram.bandwidth"])'
    refuses 3 "1 node misses the threshold of 0.5: n0006 has no" rafter fleet runs/* --fail-below 0.5
}

@test "a run without any figure fails the gate until its node is measured again" {
    made runs nodes 5
    jq '.provenance.date = "2027-01-01"' runs/0002.json >again.json
    edit runs/0002.json '.figures = {}'
    rafter fleet runs/*
    refuses 3 "1 run has none of the figures, such as runs/0002.json" rafter fleet runs/* --fail-below 0.5
    rafter fleet runs/* again.json --fail-below 0.5
}

@test "a node whose own range explains its gap is to be measured again, and its later run counts" {
    made runs nodes 30 '3:3:cpu.dram.bandwidth:0.8'
    edit runs/0003.json '.figures["cpu.dram.bandwidth"] += {high: 2.1e11, verdict: "noisy"}'
    run -0 rafter fleet runs/* --json
    holds '.outliers == [] and [.doubtful[].node] == ["n0003"]'
    run -3 rafter fleet runs/* --fail-below 0.9
    jq '.name = "n0003" | .provenance.date = "2027-01-01"' runs/0004.json >again.json
    run -0 rafter fleet again.json runs/* runs/0005.json --fail-below 0.9 --json
    holds '.nodes == 30 and .doubtful == [] and (.warnings[0] | startswith("1 node is in several runs"))'
}

@test "the gate holds where the scatter is too wide to name a node" {
    made runs nodes 21 '0:6:cpu.fp64.peak:0.75' '7:13:cpu.fp64.peak:0.87' '0:0:cpu.fp64.peak:0.8' '19:20:cpu.fp64.peak:1.1'
    run -3 --separate-stderr rafter fleet runs/* --fail-below 0.8 --json
    holds '.outliers == [] and [.doubtful[] | .node, .fails] == ["n0000", true]'
}

@test "runs with one host name are told apart by their paths" {
    made runs nights 8 '2:2:cpu.fp64.peak:0.7'
    run -0 rafter fleet runs/* --json
    holds '[.outliers[].node] == ["runs/0002.json"]'
}

@test "a run reads alike in any layout, and not when it is cut within its curves" {
    "$BUILD/tests/made-runs" "$FIXTURES/version-1/machine.json" runs nodes 4 0.01
    rafter fleet runs/* --json >before.json
    jq -cS '.curves["a\"}{\\"] = {x_unit: "B", y_unit: "s", x: [], y: []}' runs/0001.json >sorted && mv sorted runs/0001.json
    edit runs/0002.json '{notes: ["\"curves\": {", "curves"], provenance} + del(.notes)'
    sed -i 's/$/\r/; 1s/^/\xEF\xBB\xBF/' runs/0003.json
    rafter fleet runs/* --json | diff - before.json
    head -n -50 runs/0000.json >cut.json
    refuses 2 "cut.json: line $(($(wc -l <cut.json) + 1)):" rafter fleet runs/* cut.json
}

@test "a run that died is named, and fails the gate" {
    made runs nodes 5
    mkdir -p runs/dead/samples
    [[ $(rafter fleet runs/*) == *"Left out"*runs/dead* ]]
    refuses 3 "1 run did not finish, such as runs/dead" rafter fleet runs/* --fail-below 0.5
}

@test "the report of 1,000 nodes is small, and names stay text" {
    needs gnuplot
    made runs nodes 1000 '0:99:cpu.l2.bandwidth:0.8' '500:500:cpu.fp64.peak:0.5'
    # shellcheck disable=SC2016
    edit runs/0500.json '.name = "<b>`touch ran`" | .hardware["cpu.os_release"] = "<i>"'
    rafter fleet runs/* --out out >/dev/null
    (($(wc -c <out/report.html) < 200000))
    grep -qF '&lt;b&gt;`touch ran' out/report.html
    grep -qF 'touch ran' out/plots/group-1.svg
    grep -q 'src="data:image/svg' out/report.html
    run -1 grep '<[bi]>' out/report.html
    [ -z "$(find . -name ran)" ]
    run -0 env PATH=/nonexistent "$BUILD/bin/rafter" fleet runs/000* --out out
    [[ $output == *"without pictures"* ]]
}

@test "a report on 30 runs has their figures side by side, and only the first one's charts" {
    needs gnuplot
    "$BUILD/tests/made-runs" "$FIXTURES/version-1/machine.json" runs nodes 30 0.015
    rafter report runs/*
    (($(wc -c <report.html) < 5000000))
    grep -q 'alt="L2 bandwidth of 30 machines"' report.html
    grep -q 'alt="[^"]*n0000' report.html
    run -1 grep 'alt="[^"]*n0001' report.html
}

@test "what would compare nothing, or replace a file, is refused" {
    made runs nodes 3
    refuses 2 "two nodes or more" rafter fleet runs/0000.json
    refuses 2 "no two of the 2 nodes have the same hardware" rafter fleet xe6 westmere
    refuses 2 'no rate or time matches "cpu.darm*"' rafter fleet runs/* --key 'cpu.darm*'
    refuses 2 "such as 0.9" rafter fleet runs/* --fail-below 90
    echo '{' >broken.json
    refuses 2 "broken.json: line" rafter fleet runs/* broken.json absent.json
    mkdir mine run
    echo mine >mine/report.html
    cp runs/0000.json run/machine.json
    refuses 2 "Rafter did not write it" rafter fleet runs/* --out mine
    refuses 2 "a run's folder" rafter fleet runs/* --out run
    refuses 2 "takes a folder" rafter fleet runs/* --out broken.json
}
