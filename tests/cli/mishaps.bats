#!/usr/bin/env bats
# Runs that are killed, starved or disturbed: a clear message, no orphan, and nothing lost or half written.
load ../support/common

teardown() {
    [ -z "${NEIGHBOURS:-}" ] || xargs kill <<<"$NEIGHBOURS"
}

# eventually COMMAND...: waits for a condition, however slow the machine is.
eventually() {
    for _ in $(seq 1200); do
        "$@" && return
        sleep 0.05
    done
    return 1
}

has_samples() {
    [ "$(grep -c '"sample"' "$1/samples/roofs.jsonl" 2>/dev/null)" -gt 50 ] 2>/dev/null
}

no_worker_left() {
    ! pgrep -f -- "--out=$PWD/" >/dev/null
}

start_long_run() {
    printf '[roofs]\nseconds = 600\nmemory = 48MiB\n' >long.ini
    rafter run --suite roofs,memory --config long.ini --out run >summary.txt 2>messages.txt 3>&- &
    PID=$!
    eventually has_samples run
}

# An installation whose CPU worker is this script, once it is past its dry run.
with_worker() {
    mkdir -p fake/bin fake/share
    cp "$BUILD/bin/rafter" fake/bin/
    ln -s "$ROOT/configs" fake/share/rafter
    printf '#!/bin/sh\ncase "$*" in *--dry-run*) exit 0 ;; esac\n%s\n' "$1" >fake/bin/rafter-cpu
    chmod +x fake/bin/rafter-cpu
    tiny_config
}

allowed_cpus() {
    awk '/Cpus_allowed_list/ { print $2 }' /proc/self/status | grep -oE '[0-9]+'
}

stops_cleanly_on() {
    start_long_run
    kill "-$1" "$PID"
    status=0
    wait "$PID" || status=$?
    [ "$status" -eq 1 ]
    no_worker_left
    grep -q interrupted messages.txt
    jq -e '.partial and (.figures | length > 0)' run/machine.json
    [ ! -e run/samples/memory.jsonl ]
}

@test "Ctrl-C stops the worker and keeps what was measured" {
    stops_cleanly_on INT
}

@test "SIGTERM does too" {
    stops_cleanly_on TERM
}

@test "after SIGKILL the worker ends, and fit works on what is there" {
    start_long_run
    kill -KILL "$PID"
    eventually no_worker_left
    [ ! -e run/machine.json ]
    refuses 2 "rafter fit" rafter show run
    run -0 rafter fit run
    [[ $output == *"a partial run"* ]]
}

@test "a crashing worker loses only its own suite" {
    with_worker "case \"\$*\" in *=memory*) kill -SEGV \$\$ ;; esac; exec '$BUILD/bin/rafter-cpu' \"\$@\""
    run -1 --separate-stderr fake/bin/rafter run --suite roofs,memory --config tiny.ini --out run
    # shellcheck disable=SC2154 # run sets it
    [[ $stderr == *"the memory suite stopped early: rafter-cpu died: Segmentation fault" ]]
    jq -e '.partial and .figures["cpu.fp64.peak"].value > 0 and any(.notes[]; contains("Segmentation fault"))' run/machine.json
}

@test "a hanging worker is ended, with its children" {
    with_worker "echo stuck >&2; sh -c 'sleep 600; :' \"\$@\" & wait"
    printf '[run]\ntimeout = 3\n' >>tiny.ini
    run -1 fake/bin/rafter run --suite roofs --config tiny.ini --out run
    [[ $output == *"wrote nothing for 3 s and was ended: stuck"* ]]
    eventually no_worker_left
}

@test "a missing worker is named" {
    with_worker ""
    rm fake/bin/rafter-cpu
    refuses 1 "rafter-cpu is missing" fake/bin/rafter run --suite roofs
    refuses 1 "rafter-cpu is missing" fake/bin/rafter run
    [ ! -e results ]
}

@test "a full disk is named, and what was written can be fitted elsewhere" {
    unshare --map-root-user --mount true || skip "no right to mount a small file system"
    printf '[roofs]\nseconds = 600\nmemory = 48MiB\n' >long.ini
    mkdir disk
    # shellcheck disable=SC2016
    run -1 unshare --map-root-user --mount sh -c 'mount -t tmpfs -o size=128k none disk || exit 9
        rafter run --suite roofs --config long.ini --out disk/run; status=$?; cp -r disk/run kept; exit $status'
    [[ $output == *"No space left on device"* ]]
    [ "$(find kept -type f | sort | xargs)" = "kept/samples/roofs.jsonl kept/samples/run.jsonl" ]
    run -0 rafter fit kept
    [[ $output == *"a partial run"* ]]
}

@test "output that cannot be written is a failure" {
    run -1 sh -c "rafter show '$FIXTURES/version-1' >/dev/full"
    [[ $output == *"No space left on device" ]]
}

@test "runs that start in the same second get folders of their own" {
    tiny_config
    for second in $(seq 0 60); do
        mkdir -p "results/$(hostname)-$(date -d "+$second seconds" +%Y%m%d-%H%M%S)/samples"
    done
    rafter run --suite roofs --threads 1 --config tiny.ini >first.txt 3>&- &
    rafter run --suite roofs --threads 1 --config tiny.ini >second.txt
    wait $!
    [ "$(find results -name machine.json -path '*-[23]/*' | wc -l)" -eq 2 ]
}

@test "one allowed CPU, other than CPU 0 where there is one" {
    tiny_config
    cpu=$(allowed_cpus | tail -n 1)
    run -0 taskset -c "$cpu" rafter run --config tiny.ini --out run
    [ "$(jq -r 'select(.record == "crew") | .cpus' run/samples/{roofs,memory}.jsonl | sort -u)" = "$cpu" ]
    jq -e 'any(.notes[]; startswith("The mpi suite was skipped"))' run/machine.json
    jq -e '[.notes[] | select(test("^The (cores|openmp) suite was skipped: .*only one"))] | length == 2' run/machine.json
}

@test "with too little memory the DRAM tests say so, and nothing is killed" {
    if nm "$BUILD/bin/rafter" | grep -q __asan_init; then
        skip "a sanitized build cannot run under an address-space limit"
    fi
    tiny_config
    sed -i '/^memory/d' tiny.ini
    run -0 bash -c 'ulimit -v 60000; rafter-cpu --threads 1 --seconds 0.2 --out roofs.jsonl && rafter-cpu --suite memory --threads 1 --seconds 0.2 --out memory.jsonl'
    run -0 rafter fit .
    [ "$(jq -s '[.[] | .size // 0] | max' roofs.jsonl memory.jsonl)" -lt 30000000 ]
    if [ "$(jq -s '[.[] | select(.record == "crew") | .cache_bytes | add] | max' roofs.jsonl)" -gt 8000000 ]; then
        refuses 2 "valid DRAM test" rafter get . cpu.dram.bandwidth
        refuses 2 "valid DRAM test" rafter get . cpu.streams19.copy
    fi
}

@test "hostile OpenMP settings change nothing" {
    [ "$(nproc)" -ge 2 ] || skip "needs two CPUs"
    tiny_config
    export OMP_NUM_THREADS=97 OMP_DYNAMIC=true OMP_PROC_BIND=master OMP_PLACES=threads OMP_WAIT_POLICY=passive
    rafter-cpu --suite measure --kernel divide --threads 2 --seconds 0.05 | jq -es 'any(.[]; .record == "crew" and (.cpus | test("[-,]")))'
    export OMP_THREAD_LIMIT=1
    refuses 1 "OMP_THREAD_LIMIT" rafter-cpu --threads 2 --out limited.jsonl
    OMP_STACKSIZE=900G run -0 rafter run --suite roofs --threads 2 --config tiny.ini --out run
    jq -e '.figures["cpu.fp64.peak"].threads == 2' run/machine.json
}

@test "a comma-decimal locale, and a path with spaces and other letters" {
    mkdir locales
    localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8 || skip "no locale sources"
    tiny_config
    mv tiny.ini "мои настройки.ini"
    in_german() { env LOCPATH="$PWD/locales" LC_ALL=de_DE.UTF-8 "$@"; }
    [ "$(in_german printf %.1f 1)" = 1,0 ]
    run -0 in_german rafter run --suite roofs --config "мои настройки.ini" --out "測定 'one'/läuft"
    [[ $output =~ at\ [0-9]\.[0-9]+\ GHz && $output == *"測定 'one'/läuft/plots"* ]]
    [[ $(in_german rafter get "測定 'one'/läuft" cpu.l1.capacity) =~ ^[0-9.]+$ ]]
    LC_ALL=C rafter plot "測定 'one'/läuft" --chart bandwidth-cpu -o "графики ü.svg"
    xmllint --noout "графики ü.svg"
}

@test "a busy neighbour on the same core shows as noisy" {
    cpu=$(allowed_cpus | tail -n 1)
    for _ in 1 2 3; do
        taskset -c "$cpu" timeout 120 sh -c 'while :; do :; done' 3>&- &
        NEIGHBOURS+=" $!"
    done
    taskset -c "$cpu" rafter-cpu --seconds 2 --sizes-per-octave 1 --memory 16MiB --out roofs.jsonl
    PATH=$BUILD/bin rafter fit roofs.jsonl >/dev/null
    # The neighbours may also scatter the sweep so much that it names no level.
    jq -e 'def blames: .verdict == "noisy" and (.reason | contains("other work"));
        .figures | (.["cpu.fp64.peak"] | blames) and (.["cpu.l1.bandwidth"] | blames or .verdict == "unresolved")' roofs-fit/machine.json
}

@test "a run that stops before its first sample leaves no folder, so its --out serves again" {
    # shellcheck disable=SC2016
    with_worker 'kill -TERM $PPID; exec sleep 600'
    run -1 fake/bin/rafter run --suite roofs --config tiny.ini --out run
    [[ $output == *"nothing was measured, so no run is kept"*interrupted* ]]
    [ ! -e run ]
    mkdir own
    touch own/notes.txt
    run -1 fake/bin/rafter run --suite roofs --config tiny.ini --out own
    [ "$(ls own)" = notes.txt ]
}
