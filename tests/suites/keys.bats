#!/usr/bin/env bats
# The suites' key rows against what the suites really measure.
load ../support/mpi

# all_settable MACHINE: a machine that has none of its figures and facts takes them all with --set, in their units.
all_settable() {
    local sets
    mapfile -t sets < <(jq -r '(.figures, .hardware) | keys[] | "--set", "\(.)=1"' "$1/machine.json")
    rafter show xk6 --json "${sets[@]}" >set.json
    jq -e --slurpfile set set.json '.figures | length > 0 and all(to_entries[]; .value.unit == $set[0].figures[.key].unit)' "$1/machine.json"
}

@test "every suite's samples are read, and every key that they give can be set" {
    needs_open_mpi
    tiny_mpi_config
    printf '[gpu]\nseconds = 1\ntransfer-size = 1MiB\nstudy-size = 16KiB\nmost-reuses = 2\n' >>tiny.ini
    install_beside "rafter-cpu=$BUILD/bin/rafter-cpu" "rafter-openmp=$BUILD/bin/rafter-openmp" "rafter-mpi=$BUILD/bin/rafter-mpi" "rafter-gpu=$BUILD/tests/rafter-gpu-scripted"
    run -0 bin/rafter run --config tiny.ini --out all
    [[ $output != *"No fit"* && $output != *"suite was skipped"* ]]
    all_settable all
}

@test "a misspelt key or qualifier is still refused" {
    refuses 2 "unknown key cpu.memcpy.bandwidth" rafter get xk6 cpu.cores --set cpu.memcpy.bandwidth=1e9
    refuses 2 "unknown qualifier" rafter get xk6 cpu.cores --set cpu.write_allocate@thread=2=1
    refuses 2 "longer than 255 bytes" rafter get xk6 "cpu.dram.bandwidth@node=$(printf '%0300d' 1)"
}

@test "only a measured figure needs a row to be a roof" {
    rafter show xk6 --json >xk6.json
    for source in measured imported spec; do
        jq --arg source $source '.figures["cpu.memcpy.bandwidth"] = {value: 7e9, unit: "B/s", source: $source}' xk6.json >$source.json
    done
    refuses 2 'no level "memcpy"' rafter predict kernel measured.json --flops 1 --bytes 7e9 --level memcpy
    for source in imported spec; do
        [ "$(rafter predict kernel $source.json --flops 1 --bytes 7e9 --level memcpy --json | jq .seconds)" = 1 ]
    done
    [ "$(rafter predict kernel imported.json --flops 1 --bytes 7e9 --level memcpy --set cpu.memcpy.bandwidth=3.5e9 --json | jq .seconds)" = 2 ]
}

@test "samples that no fit reads get a note" {
    cp -r "$FIXTURES/version-1" old
    sed -i 's/"test":"loaded_latency"/"test":"novelty"/' old/samples/memory.jsonl
    rafter fit old
    [[ $(summary_of old) == *'No fit of this release reads the 1 case of test "novelty" in the memory samples.'* ]]
}

@test "a released file's NUMA keys answer, and fill the matrix that the summary shows" {
    local key=cpu.numa.latency@domain=0@memory=0 old=$FIXTURES/version-1
    near "$(rafter get "$old" $key)" "$(jq --arg key $key '.figures[$key].value' "$old/machine.json")" 1e-9
    run -0 rafter show "$old" --all --set cpu.numa.bandwidth@domain=0@memory=3=7GB/s --set cpu.numa.latency@memory=3@domain=0=2s
    [[ $output == *"memory 0"*"memory 3"*"7.00 GB/s"*"2.00 s"* ]]
}

@test "get answers with a cell of a matrix" {
    rafter show xk6 --json | jq '.matrices["cpu.pairs"] = {unit: "s", row_name: "from", column_name: "to",
        rows: [0, 4], columns: [1, 2], values: [[1, 2], [3, null]]}' >pairs.json
    [ "$(rafter get pairs.json cpu.pairs@to=1@from=4)" = 3 ]
    refuses 2 "has no key" rafter get pairs.json cpu.pairs@from=4@to=2
    jq '.matrices["cpu.pairs"].values = [[1]]' pairs.json >short.json
    refuses 2 "a value or null for each pair" rafter show short.json
}

@test "an option takes effect in its suite, or gets a warning" {
    export HWLOC_SYNTHETIC="numa:1(memory=64GB) l2:1(size=7MiB) l1d:2(size=512KiB) core:1 pu:1"
    printf '[memory]\ncache-multiple = 32\nvector-widths = 1\n' >more.ini
    run -0 rafter run --suite memory --dry-run
    [[ $output == *"latency under load: 1 cases, sizes 64 MiB"* && $output == *"STREAM: 18 cases"* ]]
    run -0 rafter run --suite memory --dry-run --config more.ini
    [[ $output == *"latency under load: 1 cases, sizes 256 MiB"* && $output != *"STREAM: 18 cases"* ]]
    refuses 0 "--device has no effect" rafter run --suite roofs --dry-run --device 1
    refuses 0 "--kernel has no effect on the roofs suite" rafter-cpu --kernel triad --dry-run
}

@test "the list of keys has those that only imports give, and their terms" {
    rafter list --keys --json | jq -e 'any(.keys[]; .key == "library.hpl" and .suite == "import") and
        any(.keys[]; .suite == "roofs") and any(.terms[]; .term == "{nccl_operation}")'
}

@test "the manual's list of keys is that of the rows" {
    "$ROOT/scripts/keys-page" rafter | diff - "$ROOT/docs/keys.md"
}
