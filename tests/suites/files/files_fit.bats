#!/usr/bin/env bats
# The files suite's fit on scripted samples, its advice on stripes, and its roofs.
load ../../support/mpi

# begin ACCESS [FOLDER]
begin() {
    CASES=0
    echo '{"record":"header","host":"n1","format":"rafter-samples","version":1,"suite":"files"}'
    echo '{"record":"topology","device":"files","system":"Lustre","access":"'"$1"'","folder":"'"${2:-/scratch}"'"}'
}

# timed MEMBERS SECONDS...: a case, with a visit for each time, four times over.
timed() {
    local members=$1 seconds
    shift
    echo '{"record":"case","host":"n1","device":"files","id":'$((++CASES))",$members}"
    for seconds in "$@" "$@" "$@" "$@"; do
        echo '{"record":"sample","host":"n1","case":'$CASES',"iterations":1,"seconds":['"$seconds"']}'
    done
}

# node NODES: a node that reads 2 GB/s and writes 1 GB/s, and ranks on NODES nodes that write 1.6 GB/s.
node() {
    timed '"test":"transfer","kernel":"read","threads":1,"size":4096,"bytes":1e6' 0.01
    timed '"test":"transfer","kernel":"read","threads":1,"size":1048576,"bytes":1e6' 0.002
    timed '"test":"transfer","kernel":"read","threads":4,"size":1048576,"bytes":4e6' 0.002 0.0001 0.002
    timed '"test":"transfer","kernel":"write","threads":4,"size":1048576,"bytes":4e6' 0.004
    timed '"test":"operation","kernel":"create","threads":4,"operations":4' 0.001
    timed '"test":"ranks","kernel":"write","variant":"per_rank","ranks":8,"bytes":8e6,"nodes":'"$1" 0.005
}

# stripes VARIANT COUNT:MEBIBYTES:SECONDS...
stripes() {
    local variant=$1 layout count size seconds
    for layout in "${@:2}"; do
        IFS=: read -r count size seconds <<<"$layout"
        timed '"test":"stripes","kernel":"write","ranks":8,"bytes":8e6,"variant":"'"$variant"'","stripe_count":'"$count"',"stripe_size":'$((size << 20)) "$seconds"
    done
}

# Fits standard input, with an end, into ./run.
fitted() {
    mkdir -p run/samples
    { cat && echo '{"record":"end"}'; } >run/samples/files.jsonl
    rafter fit run >said
}

@test "a figure that a slow flush or GPFS's cache would falsify is unresolved" {
    {
        begin direct | sed s/Lustre/GPFS/ && node 1
        timed '"test":"operation","kernel":"delete","threads":4,"operations":4,"flush_share":0.4' 0.001
        timed '"test":"ranks","kernel":"read","variant":"collective","ranks":8,"bytes":8e7,"nodes":1' 0.001
    } | fitted
    [ "$(jq -c '.figures | [."files.delete.rate", ."files.collective.read.bandwidth"] | map(.verdict)' run/machine.json)" = '["unresolved","unresolved"]' ]
    near "$(rafter get run files.read.bandwidth)" 2e9 1e-6
}

@test "a rate is the best case's median, and only ranks on one node raise the node's" {
    { begin direct && node 2; } | fitted
    near "$(rafter get run files.read.bandwidth)" 2e9 1e-6
    near "$(rafter get run files.read.bandwidth@threads=1)" 5e8 1e-6
    near "$(rafter get run files.write.bandwidth)" 1e9 1e-6
    near "$(rafter get run files.per_rank.write.bandwidth)" 1.6e9 1e-6
    near "$(rafter get run files.create.rate)" 4000 1e-6
    jq -e '.figures | all(.verdict == "stable")' run/machine.json
    { begin direct && node 1; } | fitted
    near "$(rafter get run files.write.bandwidth)" 1.6e9 1e-6
}

@test "reads from a cache that cannot be emptied are unresolved" {
    { begin cached && node 2; } | fitted
    jq -e '.figures | .["files.read.bandwidth"].verdict == "unresolved" and .["files.write.bandwidth"].verdict == "stable"' run/machine.json
}

@test "the advice is the fewest and smallest stripes near the best, as a command that a shell takes" {
    { begin direct '/scratch/my run;x' && stripes "" 1:1:0.008 1:4:0.008 4:1:0.003 4:16:0.00204 4:4:0.00206 16:1:0.0025 16:4:0.002; } | fitted
    [[ $(summary_of run) == *"has not met a real Lustre"*"lfs setstripe -c 4 -S 4M '/scratch/my run;x'"* ]]
    grep -F "lfs setstripe -c 4 -S 4M" said
    [ -s run/plots/files-stripes.dat ]
    { begin direct && stripes unconfirmed 1:1:0.008 4:1:0.002; } | fitted
    [[ $(summary_of run) == *"No stripes can be advised"* && $(summary_of run) != *setstripe* ]]
}

@test "the file system is a roof for predictions and charts, and never the default one" {
    local machine=(xk6 --set files.read.bandwidth=2GB/s --set files.write.bandwidth=1GB/s) pair
    for pair in files:5 files-read:5 files-write:10; do
        rafter predict kernel "${machine[@]}" --flops 1e9 --bytes 10GB --level "${pair%:*}" --json |
            jq -e ".seconds == ${pair#*:} and .bound_by == \"${pair%:*}\""
    done
    rafter predict kernel "${machine[@]}" --flops 1 --bytes 1GB --json | jq -e '.level.name == "dram"'
    rafter predict kernel xk6 --set files.write.bandwidth=1GB/s --flops 1 --bytes 1GB --level files --json | jq -e '.seconds == 1'
    needs gnuplot
    rafter plot "${machine[@]}" --roofs default,files -o roofs.svg
    grep -q 'Files' roofs.svg
}
