#!/usr/bin/env bats
# rafter analyze and rafter predict trace, on made-up traces whose figures are known.
# shellcheck disable=SC2154,SC2016
load ../../support/common
load simgrid

PARAVER=$FIXTURES/paraver/two-tasks.prv

make_trace() {
    "$BUILD/tests/make-trace" "$@"
}

# run_of INPUT FILTER: a part of the first run's JSON.
run_of() {
    rafter analyze "$1" --json | jq -c ".runs[0] | $2"
}

# In percent, rounded: parallel, load balance, communication, serialisation and transfer.
factors_of() {
    run_of "$1" '[.efficiency[] * 1e4 | round / 100]'
}

words_of() {
    rafter "$@" | tr -s ' \n' ' '
}

# 1 us and 1 GB/s between nodes, and free within them.
network_sheet() {
    printf '%s\n' '[machine]' name=wire '[spec]' mpi.inter.{latency=1us,bandwidth=1GB/s} mpi.intra.{latency=0,bandwidth=1e30} >wire.ini
}

@test "a Rafter trace gives its planted efficiencies, calls, ranks and messages" {
    make_trace grid 4 10
    [ "$(factors_of grid)" = "[60,75,80,100,80]" ]
    [ "$(run_of grid '[.ranks, .seconds, .partial, .messages.bytes, .messages.count, .messages.pairs]')" = "[16,0.01,false,5242880,640,64]" ]
    [ "$(run_of grid '.calls[0] | [.name, .count, .seconds, .most_seconds]')" = '["MPI_Allreduce",160,0.003,0.005]' ]
    [ "$(run_of grid '.by_rank[15] | [.useful, .point_to_point, .collective]')" = "[0.008,0.001,0.001]" ]
    [[ $(words_of analyze grid) == *"load imbalance, 20% of the run (2.00 ms): rank 15 computes for 8.00 ms"* ]]
    [ "$(factors_of grid/events)" = "$(factors_of grid/events/3.events)" ]
}

@test "a Paraver trace reads alike compressed, in two members, with CRLF and a BOM, and under another name" {
    # Both tasks are useful for 5 of 10 us. Task 1 has 6 us outside MPI, and the ideal replay takes 8.
    [ "$(factors_of "$PARAVER")" = "[50,100,50,75,66.67]" ]
    [ "$(run_of "$PARAVER" '[.partial, .instructions, .cycles, .messages.bytes, .calls[0].name]')" = '[false,27000,18000,64,"MPI_Allreduce"]' ]
    gzip <"$PARAVER" >packed.prv.gz
    { head -n 9 "$PARAVER" | gzip && tail -n +10 "$PARAVER" | gzip; } >members.prv.gz
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$PARAVER"; } >windows.prv
    head -c -1 "$PARAVER" >unended.prv
    cp packed.prv.gz renamed
    for file in packed.prv.gz members.prv.gz windows.prv unended.prv renamed; do
        [ "$(run_of $file 'del(.input)')" = "$(run_of "$PARAVER" 'del(.input)')" ]
    done
}

@test "a Paraver trace takes its unit from the header and its names from the .pcf" {
    sed 's/10000_ns/10000/' "$PARAVER" >old.prv
    printf 'EVENT_TYPE\n9 50000002 Collective\nVALUES\n10 MPI_Own\n\nEVENT_TYPE\n0 70000001 Caller\nVALUES\n10 main\n' >old.pcf
    [ "$(run_of old.prv '[.seconds, .calls[0].name]')" = '[0.01,"MPI_Own"]' ]
}

@test "a Paraver trace of states alone gives no serialisation or transfer" {
    grep -v '^2:' "$PARAVER" >states.prv
    [ "$(run_of states.prv '[.efficiency[]]')" = "[0.5,1,0.5,null,null]" ]
    network_sheet
    refuses 2 "no events of MPI calls" rafter predict trace wire.ini states.prv
}

@test "a trace written for Paraver is in order, is labelled, and reads back the same" {
    make_trace grid 3 5
    rafter analyze grid --paraver out.prv
    local same='[.seconds, .partial, .efficiency, .messages, .calls, .by_rank]'
    [ "$(run_of out.prv "$same")" = "$(run_of grid "$same")" ]
    [[ $(head -n 2 out.prv) == *"):5000000_ns:1(9):1:9(1:1,1:1,1:1,1:1,1:1,1:1,1:1,1:1,1:1),1"$'\n'"c:1:1:9:1:2:3:4:5:6:7:8:9" ]]
    tail -n +3 out.prv | cut -d: -f6 | sort -cn
    grep -qx '10   MPI_Allreduce' out.pcf
    grep -qx 'LEVEL THREAD SIZE 9' out.row
    rafter analyze grid --paraver out.prv
}

@test "in a written Paraver trace a broadcast's root sends, and the others receive" {
    sed 's/50000002:10/50000002:7/' "$PARAVER" | sed '/^2:1:.*50000002:7/s/$/:50100003:1/' >in.prv
    rafter analyze in.prv --paraver out.prv
    grep -E '^2:1:.*:50000002:7:50100001:8:50100002:0:.*:50100003:1$' out.prv
    grep -E '^2:2:.*:50000002:7:50100001:0:50100002:8:' out.prv
    grep -qx node1 out.row
}

@test "a trace of more ranks than CPUs says so, and so does its prediction" {
    make_trace grid 2 3
    network_sheet
    # The host's CPUs are the header's word at byte 96.
    set_cpus() {
        for file in grid/events/*; do printf '%b' "\\x0$1" | dd of="$file" bs=1 seek=96 conv=notrunc status=none; done
    }
    set_cpus 4
    [ "$(run_of grid .notes)" = "[]" ]
    set_cpus 3
    [[ $(words_of analyze grid) == *"4 ranks shared the 3 CPUs of "* ]]
    [[ $(words_of predict trace wire.ini grid) == *"4 ranks shared the 3 CPUs of "* ]]
}

@test "an OTF2 trace gives its efficiencies, world ranks and counters, and agrees with otf2-print" {
    [ -x "$BUILD/tests/make-archive" ] || skip "built without OTF2"
    needs otf2-print
    "$BUILD/tests/make-archive" archive
    [ "$(factors_of archive/traces.otf2)" = "[44.44,88.89,50,60,83.33]" ]
    [ "$(run_of archive '[.seconds, .partial, .instructions, .cycles, .calls[0].bytes]')" = "[0.006,false,16000000,8000000,24]" ]
    [ "$(run_of archive .messages.count)" = "$(otf2-print archive/traces.otf2 2>/dev/null | grep -c '^MPI_ISEND ')" ]
    rafter analyze archive --paraver out.prv
    grep -q '^3:3:1:3:1:3000000:3000000:1:1:1:1:1000000:3500000:1000:5$' out.prv
    rm archive/traces/11.evt
    [ "$(run_of archive .partial)" = true ]
    rm archive/traces.def
    refuses 2 "cannot read it as OTF2" rafter analyze archive
}

@test "a Rafter trace that was cut short is analysed as far as all ranks go" {
    make_trace grid 4 10
    # The header and 15 records come first, and a step has 27.
    truncate -s $((512 + 32 * (15 + 6 * 27) + 40)) grid/events/5.events
    [ "$(run_of grid '[.partial, .seconds]')" = "[true,0.006]" ]
    [ "$(factors_of grid)" = "[60,75,80,100,80]" ]
    [[ $(words_of analyze grid) == *"(partial)"*"after which rank 5 has no record"* ]]
    rm grid/events/0.events
    : >grid/events/1.events
    [ "$(run_of grid '[.ranks, .by_rank[1].useful]')" = "[16,null]" ]
    [[ $(words_of analyze grid --out out) == *"2 of 16 ranks have no record"* ]]
    network_sheet
    [ "$(rafter predict trace wire.ini grid --json | jq .partial)" = true ]
}

@test "a Paraver trace that was cut short is partial, wherever the cut is" {
    make_trace grid 2 200
    rafter analyze grid --paraver whole.prv
    head -n 9000 whole.prv >lines.prv
    head -c 300007 whole.prv >bytes.prv
    gzip <whole.prv | head -c 40000 >packed.prv.gz
    for file in lines.prv bytes.prv packed.prv.gz; do
        [ "$(run_of $file '[.partial, .seconds < 0.15]')" = "[true,true]" ]
        near "$(run_of $file .efficiency.parallel)" 0.6 0.02
        near "$(run_of $file .efficiency.transfer)" 0.8 0.02
    done
}

# amdahl RANKS: rank 0 computes alone for 100 us, and then each for its share of 6400.
amdahl() {
    local task share=$((6400 / $1))
    echo "#Paraver (01/01/2026 at 12:00):$((100 + share)):1($1):1:$1($(seq -s, "$1" | sed -E 's/[0-9]+/1:1/g'))"
    for ((task = 1; task <= $1; task++)); do
        echo "1:$task:1:$task:1:0:$((share + (task == 1 ? 100 : 0))):1"
    done
}

@test "several traces give a scaling table, and a range that holds Amdahl's law" {
    for ranks in 1 2 4 8 32; do amdahl $ranks >$ranks.prv; done
    rafter analyze 8.prv 1.prv 4.prv 2.prv --extrapolate 32 --json >all.json
    [ "$(jq -c '[[.runs[].ranks], [.scaling.runs[].ranks], .scaling.kind]' all.json)" = '[[8,1,4,2],[1,2,4,8],"strong"]' ]
    near "$(jq '.scaling.runs[3].speedup' all.json)" 7.2222 1e-4
    local next='.scaling.extrapolation[0]'
    near "$(jq "$next.parallel.low" all.json)" "$(run_of 32.prv .efficiency.parallel)" 1e-6
    near "$(jq "$next.seconds.high" all.json)" 300e-6 1e-6
    jq -e "$next.parallel | .low < .value and .value < .high" all.json
    [[ $(words_of analyze 1.prv 2.prv) == *"Scaling ranks 1 2 "*"Extrapolated ranks 4 8 16 "* ]]
    refuses 2 "--extrapolate 2 needs traces" rafter analyze 1.prv 2.prv --extrapolate 2
}

@test "weak scaling is recognised, and can be overridden" {
    make_trace 4 2 5
    make_trace 16 4 5
    [ "$(rafter analyze 4 16 --json | jq -c '.scaling | [.kind, .runs[1].speedup]')" = '["weak",4]' ]
    [ "$(rafter analyze 4 16 --scaling strong --json | jq -c '.scaling | [.kind, .runs[1].speedup]')" = '["strong",1]' ]
}

@test "what a matrix cannot give is null" {
    printf '0,5\n7,0\n' >matrix.csv
    [ "$(run_of matrix.csv '[.ranks, .seconds, .efficiency, .phases, .messages.bytes, .messages.count]')" = "[2,null,null,null,12,null]" ]
    refuses 2 "is a matrix" rafter analyze matrix.csv --paraver out.prv
}

@test "the report of 4,096 ranks has every picture and stays small, and names stay text" {
    needs gnuplot
    make_trace '<b>`x`' 64 3
    rafter analyze '<b>`x`' --out out
    ls out/plots/{timeline,efficiency,matrix}.svg
    (($(grep -c '<figure>' out/report.html) >= 4 && $(wc -c <out/report.html) < 10000000))
    grep -q '&lt;b&gt;`x`' out/report.html
    run ! grep -q '<b>' out/report.html
    [ "$(jq -c '[.format, .version, (.runs[0].by_rank | length)]' out/analysis.json)" = '["rafter-analysis",1,4096]' ]
}

@test "no file of the user's is replaced" {
    cp "$PARAVER" in.prv
    mkdir out
    echo mine | tee out/analysis.json other.pcf
    refuses 2 "Rafter did not write it" rafter analyze in.prv --out out
    refuses 2 "Rafter did not write it" rafter analyze in.prv --paraver other.prv
    refuses 2 "one of the inputs" rafter analyze in.prv --paraver ./in.prv
    refuses 2 "end in .prv" rafter analyze in.prv --paraver out.txt
    [ "$(cat out/analysis.json other.pcf)" = $'mine\nmine' ]
    cmp in.prv "$PARAVER"
}

@test "bad traces are refused with their cause" {
    sed '5s/1000/x/' "$PARAVER" >letter.prv
    refuses 2 "letter.prv: line 5 is not a Paraver record" rafter analyze letter.prv
    sed '4s/^1:2:1:2/1:2:1:3/' "$PARAVER" >task.prv
    refuses 2 "line 4 names task 3, and the header has 2" rafter analyze task.prv
    sed '1s/:1:2(/:2:2(/' "$PARAVER" >coupled.prv
    refuses 2 "2 applications" rafter analyze coupled.prv
    : >empty.prv
    refuses 2 "does not start with #Paraver" rafter analyze empty.prv
    printf '\x1f\x8b\x08\0\0\0\0\0\0\0\xff\xff\xff\xff' >damaged.prv.gz
    refuses 2 "compressed data are damaged" rafter analyze damaged.prv.gz
    refuses 2 "holds 5 traces" rafter analyze .
    refuses 2 "no such file" rafter analyze missing.prv
    echo words >notes.txt
    refuses 2 "a trace is a folder from rafter trace" rafter analyze notes.txt
    make_trace four 2 1
    make_trace nine 3 1
    cp nine/events/2.events four/events
    refuses 2 "from different runs" rafter analyze four
    printf '\x02' | dd of=four/events/0.events bs=1 seek=16 conv=notrunc
    refuses 2 "has version 2" rafter analyze four
    truncate -s 7G nine/events/1.events
    refuses 2 "over 200 million events" rafter analyze nine
    mkdir -p none/events
    refuses 2 "no rank has recorded anything" rafter analyze none
}

@test "predict trace follows the placement, --set and contention, and says what it leaves out" {
    make_trace grid 2 10
    network_sheet
    seconds() { rafter predict trace wire.ini grid --json "$@" | jq .seconds; }
    near "$(seconds)" 0.008 1e-6
    near "$(seconds --ranks-per-node 1 --set mpi.inter.latency=0 --set mpi.inter.bandwidth=inf)" 0.008 1e-6
    # The last rank's 4 halos of 8192 B leave in turn or at once, and the sum takes 2 rounds.
    near "$(seconds --ranks-per-node 1)" "$(awk 'BEGIN { print 10 * (800 + 1 + 4 * 8.192 + 2 * 1.008) * 1e-6 }')" 1e-5
    near "$(seconds --ranks-per-node 1 --no-contention)" "$(awk 'BEGIN { print 10 * (800 + 1 + 8.192 + 2 * 1.008) * 1e-6 }')" 1e-5
    [[ $(words_of predict trace wire.ini grid --ranks-per-node 2) == *"4 ranks on 2 nodes"*"50% of the point-to-point bytes"*"Left out: "* ]]
    [ "$(rafter analyze grid --machine wire.ini --json | jq .runs[0].prediction.seconds)" = "$(seconds)" ]
}

@test "predict trace names what is missing" {
    make_trace grid 2 1
    network_sheet
    grep -v inter wire.ini >node.ini
    refuses 2 mpi.inter.latency rafter predict trace node.ini grid --ranks-per-node 1
    refuses 2 "never arrives" rafter predict trace wire.ini grid --ranks-per-node 1 --set mpi.inter.bandwidth=0
    refuses 2 "is not a trace" rafter predict trace wire.ini node.ini
    refuses 2 --ranks-per-node rafter predict trace wire.ini grid --ranks-per-node 0
    grep -v intra wire.ini >network.ini
    [[ $(words_of analyze grid --machine network.ini) == *"There is no prediction"*mpi.intra.latency* ]]
}

@test "a replay of 64 ranks is within 5% of SimGrid" {
    needs smpirun
    simulated=$(record_and_simulate)
    network_sheet
    printf 'mpi.inter.segment%s\n' 1.{from=0B,latency=2us,bandwidth=1GB/s} 2.{from=3000B,latency=6us,bandwidth=4GB/s} \
        3.{from=90000B,latency=20us,bandwidth=10GB/s} >>wire.ini
    near "$(rafter predict trace wire.ini recorded --ranks-per-node 1 --json | jq .seconds)" "$simulated" 0.05
}

@test "a stored trace of version 1 still reads" {
    mkdir events
    split -n 2 -d -a 1 --additional-suffix=.events "$FIXTURES/events/two-ranks.bin" events/r
    mv events/r0.events events/0.events
    mv events/r1.events events/1.events
    [ "$(run_of . '[.partial, .seconds, .messages.bytes, .by_rank[].mpi]')" = "[false,0.01,100016,0.0046,0.0036]" ]
}
