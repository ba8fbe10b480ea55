#!/usr/bin/env bats
# The search for slow links, on simulated clusters.
# shellcheck disable=SC2154
load ../../support/mpi
load ../../support/network

slow_ones() {
    rafter fleet "$1" --json | jq -r '[.outliers[], .doubtful[] | "\(.node):\(.key | sub(".*[.]"; ""))"] | join(" ")'
}

@test "SimGrid, 64 nodes: the one bad link is named, and none of its partners" {
    needs smpirun
    star_platform 64 37:2.5GBps:1us >out.xml
    run -0 time_links out 64 1
    [[ $output == *"Node node37 is an outlier: its mpi.inter.link.bandwidth"* ]]
    [ "$(slow_ones out)" = node37:bandwidth ]
    # 1 MiB, and the 2 us of two links.
    near "$(rafter get out mpi.inter.link.bandwidth@node=node37)" 2.4881e9 0.002
    near "$(rafter get out mpi.inter.link.bandwidth)" 9.8128e9 0.002
    near "$(rafter get out mpi.inter.link.latency)" 2e-6 0.01
    [ "$(grep -c '"record":"case"' out/samples/mpi.jsonl)" -eq 20 ]
    run -3 rafter fleet out --fail-below 0.9
}

@test "SimGrid: links that are slow in two ways, on an odd number of nodes with two ranks each" {
    needs smpirun
    star_platform 11 0:8GBps:1us 10:10GBps:2us >out.xml
    time_links out 11 2
    [ "$(slow_ones out)" = "node10:latency node0:bandwidth" ]
}

@test "SimGrid: of three nodes the right one is named, and two are too few" {
    needs smpirun
    star_platform 3 1:5GBps:1us | tee two.xml >out.xml
    time_links out 3 1
    [ "$(slow_ones out)" = node1:bandwidth ]
    run time_links two 2 1
    [[ $output == *"finding a slow link needs 3 nodes or more"* ]]
}

@test "SimGrid: sound trees pass, with unequal switches and with few uplinks" {
    needs smpirun
    local nodes tree
    while read -r nodes tree; do
        sed "/<cluster/,/\/>/c <cluster id='tree' prefix='node' suffix='' radical='0-63' speed='10Gf' core='8' bw='10GBps' lat='1us' topology='FAT_TREE' topo_parameters='$tree'/>" \
            "$FIXTURES/mpi/three-segments.xml" >"out$nodes.xml"
        time_links "out$nodes" "$nodes" 1 </dev/null
        rafter fleet "out$nodes" --json --fail-below 0.9 >fleet.json
        jq -e ".nodes == $nodes and .outliers == [] and .groups[0].figures[1].scatter < 0.01" fleet.json
    done <<<$'27 2;16,4;1,16;1,1\n50 2;16,4;1,8;1,1'
    jq -e '.notes | any(contains("in mpi.inter.link.latency, but its range is wide enough"))' out27/machine.json
}
