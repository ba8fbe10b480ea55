#!/usr/bin/env bats
# rafter history, and the table of many runs.
# shellcheck disable=SC2154
load runs

@test "a lasting change is dated and sized, with what else changed, and a noisy night is none" {
    made runs nights 60 '40:59:cpu.dram.bandwidth:0.88' '40:59:*latency:1.25' '12:12:*:0.6'
    sed -i 's/"6.1"/"6.8"/; s/GCC 12/GCC 13/; s/MPI v4/MPI v5/; s/: 28/: 14/; s/274877906944/274877900000/' runs/00[45]?.json
    run -0 rafter history runs/00[345]* runs/00[012]* --json
    holds '[.changes[] | .key, .date] == ["cpu.dram.latency", "2026-02-10T02:00:00Z", "cpu.dram.bandwidth", "2026-02-10T02:00:00Z"]'
    near "$(jq '.changes[0].ratio' <<<"$output")" 0.8 0.015
    near "$(jq '.changes[1].ratio' <<<"$output")" 0.88 0.015
    holds '[.changes[0].also_changed[].key] == ["cpu.os_release", "mpi.library", "roofs.compiler", "memory.compiler", "roofs.seconds"]'
    holds '.figures[0].odd_runs == ["2026-01-13T02:00:00Z"]'
    [[ $(rafter history runs/* | tr -s ' \n' ' ') == *"kernel release 6.1 to 6.8; MPI Open MPI v4 to Open MPI v5; compiler GCC 12 to GCC 13; roofs.seconds 28 to 14."* ]]
    refuses 3 "2 figures miss the threshold of 0.9: cpu.dram.latency" rafter history runs/* --fail-below 0.9
    rafter history runs/* --fail-below 0.75
    rafter history runs/* --fail-below 0.9 --key 'cpu.fp64.*'
    rafter history runs/* --fail-below 0.9 --since 2026-02-10
}

@test "the gate opens on a drop's third night, adds up steps, and closes after a repair" {
    made runs nights 40 '20:29:cpu.fp64.peak:0.8'
    run -0 rafter history runs/00[01]* runs/002[01].json --fail-below 0.9
    [[ $(tr -s ' \n' ' ' <<<"$output") == *"not yet a lasting change"* ]]
    run -3 rafter history runs/00[01]* runs/002[012].json --fail-below 0.9
    run -0 rafter history runs/* --fail-below 0.9 --json
    holds '[.changes[].ratio > 1] == [false, true]'
    made steps nights 45 '15:44:cpu.fp64.peak:0.93' '30:44:cpu.fp64.peak:0.93'
    run -3 rafter history steps/* --fail-below 0.9
}

@test "copies of a bad night make no level, and a figure that is lost fails" {
    made runs nights 12 '11:11:*:0.5'
    cp runs/0011.json copy1.json
    cp runs/0011.json copy2.json
    ln -s 0011.json runs/latest
    mkdir -p runs/dead/samples
    run -0 rafter history runs/* copy* --json --fail-below 0.9
    holds '.runs == 12 and .changes == [] and (.warnings | length) == 2'
    local night
    for night in 09 10 11; do
        edit "runs/00$night.json" '.figures["cpu.l2.bandwidth"] += {verdict: "unresolved", reason: "no step"}'
    done
    refuses 3 "cpu.l2.bandwidth has no usable value" rafter history runs/* --fail-below 0.5
    [[ $output == *"no step"* ]]
}

@test "one node of nightly jobs is followed when a key names it" {
    made runs nights 1
    edit model.json '.figures["cpu.fp64.peak@node=a"] = .figures["cpu.fp64.peak"]'
    "$BUILD/tests/made-runs" model.json runs nights 20 0.01 '10:19:*node=a:0.7'
    run -0 rafter history runs/* --json --key 'cpu.*'
    holds '.changes == []'
    run -0 rafter history runs/* --json --key '*@node=a'
    holds '[.changes[].key] == ["cpu.fp64.peak@node=a"]'
}

@test "the chart has every figure and the change, and the page holds it" {
    needs gnuplot
    made runs nights 30 '20:29:cpu.l2.bandwidth:0.5'
    edit runs/0029.json '.name = "<b>x"'
    run -0 --separate-stderr rafter history runs/* -o chart.svg
    [ -z "$stderr" ]
    local text
    for text in 'FP64 peak' 'DRAM latency' -50% 2026-01-21; do
        grep -qF -e "$text" chart.svg
    done
    rafter history runs/* -o page.html
    grep -q 'src="data:image/svg' page.html
    run -1 grep '<b>' page.html
    run -0 --separate-stderr rafter history runs/0000.json -o one.svg
    [[ $output == *"none can be found yet"* && -z $stderr ]]
}

@test "bad input for history is refused" {
    made runs nights 2
    refuses 2 "xk6 has no date" rafter history runs/* xk6
    refuses 2 "--since takes a date" rafter history runs/* --since yesterday
    refuses 2 "older than --since" rafter history runs/* --since 2030-01-01
    refuses 2 ".html for a report" rafter history runs/* -o chart.txt
    refuses 2 'matches "cpu.cores"' rafter history runs/* --key cpu.cores
}

@test "the table has a row for each figure of each run and node" {
    made runs nights 3
    edit runs/0001.json '.name = "=a,\"b\"" | .provenance.date = "2026-01-02T03:00:00+01:00" | .figures["cpu.fp64.peak"].value = null'
    job out 3
    quick_fit out
    rafter export runs/* out xk6 --to table -o all.csv
    [ "$(grep -n ^machine, all.csv)" = 1:machine,node,date,key,value,low,high,unit,verdict ]
    grep -qxF "\"'=a,\"\"b\"\"\",\"'=a,\"\"b\"\"\",2026-01-02T02:00:00Z,cpu.fp64.peak,,,,flop/s,stable" all.csv
    near "$(grep '^n0,n0,2026-01-01T00:00:00Z,cpu.l2.bandwidth,' all.csv | cut -d, -f5)" 150e9 0.001
    grep -q '^n0,,2026-01-01T00:00:00Z,cpu.l2.bandwidth,' all.csv
    refuses 2 "only --to table takes several" rafter export runs/* --to csv
    refuses 2 "absent" rafter export runs/* absent.json --to table -o all.csv
    refuses 2 "one of the inputs" rafter export runs/* --to table -o runs/0002.json
    /usr/bin/python3 -c 'import pandas' 2>/dev/null || skip "pandas is not installed"
    /usr/bin/python3 -c '
import pandas
table = pandas.read_csv("all.csv", parse_dates=["date"])
assert [table[name].dtype.kind for name in ("date", "value", "low", "high")] == list("Mfff"), table.dtypes
assert list(table.query("machine == \"host\" and key == \"cpu.fp64.peak\"").date.dt.day) == [1, 3]'
}
