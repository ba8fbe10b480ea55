#!/usr/bin/env bats
# The CPU suites on ranks and nodes, and what is left of ranks when a run is cut short.
# shellcheck disable=SC2154
load ../../support/mpi

@test "two ranks measure one node together, and the ring becomes a roof" {
    needs_open_mpi
    tiny_mpi_config
    rafter run --suite roofs,memory,mpi --ranks 2 --threads 1 --config tiny.ini --out out
    [[ $(summary_of out) == *"2 threads in 2 ranks"* && $(summary_of out) != *"launcher's binding"* ]]
    rafter get out cpu.fp64.peak@threads=2
    rafter get out cpu.l1.latency
    # Such small messages leave the ring's bandwidth unresolved.
    rafter plot out --set mpi.intra.ring.bandwidth=1e10 --roofs all -o roofline.svg
    grep -q "MPI within the node" roofline.gp
}

@test "ranks whose threads overlap are reported" {
    needs_open_mpi
    run -0 rafter run --suite roofs --ranks 2 --threads "$(nproc)" --dry-run
    [[ $output == *overlap* ]]
}

@test "a rank with fewer CPUs than threads is reported" {
    needs_open_mpi
    run -0 rafter run --suite roofs --launcher "mpirun.openmpi -n 2 --use-hwthread-cpus --bind-to hwthread" \
        --threads 2 --dry-run
    [[ $output == *"has fewer CPUs"*"than its 2 threads"* ]]
}

@test "each of two nodes gets its own figures" {
    two_nodes_up
    tiny_config
    rafter run --suite roofs --launcher "$TWO_NODES" --threads 1 --config tiny.ini --out out
    near "$(rafter get out cpu.fp64.peak)" \
        "$(awk "BEGIN { print ($(rafter get out cpu.fp64.peak@node=node1) + $(rafter get out cpu.fp64.peak@node=node2)) / 2 }")" 1e-4
}

@test "a node with another processor is recorded as such" {
    two_nodes_up
    needs lstopo-no-graphics
    tiny_config
    lstopo-no-graphics --of xml | sed 's/\(name="CPUModel" value="\)[^"]*/\1Other/' >other.xml
    cat >worker <<END
#!/bin/sh
[ "\$(hostname)" = node1 ] || export HWLOC_XMLFILE=$PWD/other.xml HWLOC_THISSYSTEM=1
exec "$BUILD/bin/rafter-hybrid" "\$@"
END
    chmod +x worker
    install_beside "rafter-hybrid=$PWD/worker"
    bin/rafter run --suite roofs --launcher "$TWO_NODES" --threads 1 --config tiny.ini --out out
    jq -e '.hardware | with_entries(select(.key | contains("@"))) == {"cpu.model@node=node2": "Other"}' out/machine.json
}

@test "a slow node is named" {
    mkdir -p out/samples
    {
        echo '{"record":"header","host":"a","format":"rafter-samples","version":1,"suite":"roofs"}'
        echo '{"record":"case","host":"a","id":1,"test":"compute","device":"cpu","kernel":"fma","isa":"avx2","precision":"fp64","variant":"fma","threads":1,"flops":1e9}'
        printf '{"record":"sample","host":"%s","case":1,"iterations":1,"seconds":[%s]}\n' a 1,1,1 b 1.02,1.02,1.02 c 2,2,2
        echo '{"record":"end"}'
    } >out/samples/roofs.jsonl
    rafter fit out
    near "$(rafter get out cpu.fp64.peak)" 0.98e9 0.001
    near "$(rafter get out cpu.fp64.peak@node=c)" 0.5e9 0.001
    [[ $(summary_of out) == *"Node c is an outlier"* && $(summary_of out) != *"Node a is"* ]]
}

# Starts a long MPI suite in the background, and waits for its first sample.
start_ranks() {
    needs_open_mpi
    printf '[mpi]\nseconds = 100\nlargest = 4KiB\ntests = pingpong\n[run]\ntimeout = %s\n' "$1" >long.ini
    rafter run --suite mpi --ranks 2 --config long.ini --out "$BATS_TEST_TMPDIR/out" >log 2>&1 3>&- &
    started=$!
    eventually grep -qs '"record":"sample"' out/samples/mpi.jsonl
}

@test "no rank outlives a killed rafter" {
    start_ranks 120
    kill -KILL "$started"
    eventually none_left
}

@test "a rank that hangs is ended with the others" {
    start_ranks 4
    kill -STOP "$(own_processes | tail -n 1)"
    local status=0
    wait "$started" || status=$?
    [ "$status" -eq 1 ]
    grep -q "wrote nothing for 4 s and was ended" log
    eventually none_left
}
