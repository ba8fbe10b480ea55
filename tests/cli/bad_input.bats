#!/usr/bin/env bats
# Bad usage and damaged files: one line that names the cause, before anything is measured.
load ../support/common

OLD=$FIXTURES/version-1

@test "bad usage" {
    touch plain-file
    while IFS='|' read -r text arguments; do
        # shellcheck disable=SC2086 # the table holds words
        refuses 2 "$text" rafter $arguments
    done <<EOF
no command|
unknown command "rn"|rn
--fast|run --fast
unexpected argument "roofs"|run roofs
unknown suite "cache"|run --suite roofs,cache
unknown profile "fast"|run --profile fast
--threads must be a whole number|run --threads 0
--threads must be a whole number|run --threads 1.5
4000 threads do not fit|run --suite roofs --threads 4000
cores|run --placement scatter
--time must be|run --time 0
--ranks must be|run --ranks many
cannot create the run folder plain-file/run|run --suite roofs --out plain-file/run
missing.ini|run --config missing.ini
unknown kernel "saxpy"|measure saxpy
needs KERNEL|measure
must be a size|measure load --size 12parsecs
too small|measure triad --size 100
more than the|measure load --size 500TiB
takes no size|measure fma --size 1MiB
unknown instruction set|measure load --isa mmx
precision must be|measure load --precision fp8
no key cpu.l9.bandwidth|get $OLD cpu.l9.bandwidth
needs MACHINE KEY|get $OLD
nowhere|show nowhere
.svg, .png or .pdf|plot $OLD -o chart.gif
no chart "pie"|plot $OLD --chart pie
no sample files|fit .
EOF
    [ ! -e results ]
}

@test "a configuration as people type it reads like a clean one" {
    printf '[roofs]\nseconds = 77\nsizes-per-octave = 1\nmemory = 64MiB\n' >clean.ini
    printf '\xef\xbb\xbf; mine\r\n\r\n [Roofs] \r\nSeconds="77"  # long\r\n\tsizes_per_octave = 1 ; few\r\nmemory = 64 mib' >typed.ini
    export HWLOC_SYNTHETIC='numa:1(memory=8GB) l2:2(size=1MiB) l1d:1(size=32KiB) core:1 pu:1'
    run -0 rafter run --suite roofs --dry-run --config clean.ini
    [[ $output == *"estimated time: 77 s"* ]]
    [ "$(rafter run --suite roofs --dry-run --config typed.ini)" = "$output" ]
}

@test "bad configurations" {
    while IFS='|' read -r text content; do
        printf '%b' "$content" >bad.ini
        refuses 2 "$text" rafter run --suite roofs --config bad.ini
    done <<'EOF'
no [section]|
unknown key "secs" in [roofs]|[roofs]\nsecs = 3\n
unknown key "out"|[roofs]\nout = elsewhere\n
unknown section [roof]|[roof]\nseconds = 3\n
not "2,5"|[roofs]\nseconds = 2,5\n
before the first [section]|seconds = 3\n
secon|[roofs]\nsecon
not UTF-8|\xff\xfe[\x00r\x00
leaves no room|[roofs]\nmemory = 900TiB\n
EOF
    truncate -s 2M bad.ini
    refuses 2 "too large" rafter run --config bad.ini
    refuses 2 "it is a device" rafter run --config /dev/zero
}

@test "damaged machine files" {
    : >empty.json
    refuses 2 "empty.json" rafter show empty.json
    head -c 3000 "$OLD/machine.json" >cut.json
    refuses 2 "not valid JSON" rafter show cut.json
    jq '.version = 2' "$OLD/machine.json" >newer.json
    refuses 2 "upgrade Rafter" rafter show newer.json
    jq '.figures["cpu.clock"].value = "fast"' "$OLD/machine.json" >typed.json
    refuses 2 'cpu.clock has no valid "value"' rafter show typed.json
    echo '{"some": "json"}' >other.json
    refuses 2 "not a rafter-machine file" rafter show other.json
    truncate -s 1G huge.json
    refuses 2 "too large" rafter show huge.json
}

@test "damaged samples" {
    samples=$OLD/samples/roofs.jsonl
    : >empty.jsonl
    refuses 2 "no measurement" rafter fit empty.jsonl
    sed '1s/"version":1/"version":2/' "$samples" >newer.jsonl
    refuses 2 "upgrade Rafter" rafter fit newer.jsonl
    sed '40s/.*/Job 17 was here/' "$samples" >mixed.jsonl
    refuses 2 "mixed.jsonl:40:" rafter fit mixed.jsonl
    cat "$samples" "$samples" >twice.jsonl
    refuses 2 "a second header" rafter fit twice.jsonl
    { head -n 1 "$samples" && head -c 100000 /dev/zero | tr '\0' x; } >long.jsonl
    refuses 2 "longer than" rafter fit long.jsonl
    truncate -s 9G huge.jsonl
    refuses 2 "too large" rafter fit huge.jsonl
    [ -z "$(find . -name machine.json)" ]
}

@test "samples that are cut anywhere give a partial machine" {
    samples=$OLD/samples/roofs.jsonl
    for part in 3 11 29 50 77 99; do
        head -c $(($(wc -c <"$samples") * part / 100)) "$samples" >"cut$part.jsonl"
        PATH=$BUILD/bin run -0 rafter fit "cut$part.jsonl"
        [[ $output == *"partial"* ]]
        jq -e .partial "cut$part-fit/machine.json"
    done
}
