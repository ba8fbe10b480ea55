#!/usr/bin/env bats
# The files workers on real, small and faulty file systems, and what they leave behind.
# shellcheck disable=SC2016
load ../../support/mpi

TINY=(--seconds=600 --visits=2 --sample-seconds=1e-5 --threads=2 --file-size=256KiB --largest=16KiB)

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir disk
    echo mine >disk/kept
    { echo '[files]' && printf '%s\n' "${TINY[@]#--}"; } >tiny.ini
    export FILES_LOG=$PWD/log LUSTRE_LOG=$PWD/hints ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0
    export OMPI_MCA_mca_base_env_list=ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0
    FAULTY=(env "LD_PRELOAD=$BUILD/tests/files-faults.so")
    RUN=(rafter run --suite files --dir disk --config tiny.ini --out run)
}

is_clean() {
    [ "$(ls -A disk)" = kept ] && [ "$(cat disk/kept)" = mine ]
}

needs_disk() {
    [[ $(stat -f -c %T .) != @(tmpfs|ramfs|zfs) ]] || skip "needs a temporary folder on a disk"
}

# mounted 'ARGUMENTS' COMMAND...: runs it with a file system of its own on ./small, and lists what is left in ./left.
mounted() {
    mkdir -p small
    unshare -m bash -c 'mount $0 small || exit 77; "$@"; status=$?; ls -A small >left; exit $status' "$@"
}

needs_mount() {
    mounted "$1" true 2>/dev/null || skip "cannot mount $1"
}

# in_samples FILTER: on the array of records in ./samples.
in_samples() {
    jq -e -s "$1" samples
}

# Starts the command, and returns once its worker has written its files and hangs in a read.
stalled() {
    FILES_FAULT=stall "${FAULTY[@]}" "$@" >said 2>&1 3>&- &
    STARTED=$!
    eventually test -s log
    compgen -G 'disk/rafter-scratch-*/data-1'
}

@test "a run gives every figure with its range and verdict, a chart, and leaves nothing" {
    needs_open_mpi
    needs_disk
    run -0 "${RUN[@]}" --ranks 2
    [[ $output == *"File reads"*"File writes"*"thousand creates"* && $output != *"No fit"* ]]
    is_clean
    jq -e '.figures | [.["files." + (("", "per_rank.", "independent.", "collective.") + ("read", "write") + ".bandwidth",
        ("random_read", "create", "stat", "delete") + (".rate", ".rate@threads=1"))]] |
        length == 16 and all(.low > 0 and .low < .value and .value < .high and (.verdict | IN("stable", "noisy")))' run/machine.json
    [ -s run/plots/files.dat ]
    mapfile -t sets < <(jq -r '(.figures, .hardware) | keys[] | "--set", "\(.)=1"' run/machine.json)
    rafter show xk6 --json "${sets[@]}" >set.json
    jq -e --slurpfile set set.json '.figures | all(to_entries[]; .value.unit == $set[0].figures[.key].unit)' run/machine.json
}

@test "transfers are direct, no read follows a write that was not flushed, and the end reads all" {
    needs_disk
    FILES_FAULT=log "${FAULTY[@]}" rafter-files --dir disk "${TINY[@]}" >samples
    in_samples 'any(.access == "direct")' || skip "this file system refuses direct I/O"
    awk '$3 != "direct" || (last == "write" && $1 == "read") { exit 1 } { last = $1 }' log
    [ "$(tail -n 16 log | cut -d ' ' -f 1,4)" = "$(seq -f 'read %g' 0 16384 245760)" ]
    in_samples '[.[] | select(.test == "transfer") | [.threads, .size, .bytes]] | unique ==
        [[1, 4096, 4096], [1, 16384, 16384], [2, 4096, 8192], [2, 16384, 32768]]'
}

@test "a folder that is missing, no folder or not named is bad input, and none is taken over" {
    refuses 2 "needs --dir PATH" rafter run --suite files
    refuses 2 "No such file" rafter run --suite files --dir nowhere
    refuses 2 "Not a directory" rafter run --suite files --dir disk/kept
    refuses 1 "File exists" rafter-files --dir . --scratch disk "${TINY[@]}"
    rafter run --suite files --dir disk --dry-run | grep 'space: at most'
    is_clean
}

@test "one flipped bit, or a write that is lost, fails the run" {
    for fault in flip lose; do
        FILES_FAULT=$fault refuses 1 "other data than was written" "${FAULTY[@]}" rafter-files --dir disk "${TINY[@]}"
        is_clean
    done
}

@test "a flipped bit in the shared file fails the run" {
    needs_open_mpi
    # ROMIO reads with pread.
    FILES_FAULT=flip-shared OMPI_MCA_io=^ompio run -1 "${FAULTY[@]}" mpirun.openmpi -n 2 --oversubscribe rafter-files-mpi --dir disk "${TINY[@]}"
    [[ $output == *"other data than was written, in the block at byte 0"* ]]
    is_clean
}

@test "a file system in memory is named, and gives at most a tenth of its space" {
    needs_mount '-t tmpfs -o size=8m none'
    mounted '-t tmpfs -o size=8m none' rafter-files --dir small "${TINY[@]}" --file-size=1GiB >samples
    in_samples 'any(.access == "memory") and any(.text // "" | contains("(tmpfs) lives in memory"))'
    in_samples '[.[].file_bytes | values] | unique == [262144]'
    [ ! -s left ]
    refuses 4 "has 1 MiB free; to stay within a tenth" mounted '-t tmpfs -o size=1m none' rafter-files --dir small "${TINY[@]}"
}

@test "a file system that refuses direct I/O is measured without" {
    needs_mount '-t ramfs none'
    mounted '-t ramfs none' rafter-files --dir small "${TINY[@]}" >samples
    in_samples 'any(.text // "" | contains("(ramfs) refuses direct I/O")) and last.record == "end"'
}

@test "a disk that refuses direct I/O only at a write goes through the page cache" {
    needs_disk
    FILES_FAULT=no-direct "${FAULTY[@]}" rafter-files --dir disk "${TINY[@]}" >samples
    in_samples 'any(.access == "buffered") and any(.text // "" | contains("dropped from it before each read")) and last.record == "end"'
    # The kernel may keep a page that it is busy with.
    (($(grep -c miss log) > 10 * $(grep -c hit log)))
}

@test "memory under an overlay is found" {
    needs_mount '-t tmpfs none'
    local overlay='mkdir small/{a,b,c,d} && mount -t overlay -o lowerdir=small/a,upperdir=small/b,workdir=small/c none small/d'
    mounted '-t tmpfs none' bash -c "$overlay" || skip "cannot mount an overlay"
    mounted '-t tmpfs none' bash -c "$overlay"' && "$@"' - rafter-files --dir small/d "${TINY[@]}" >samples
    in_samples 'any(.access | IN("cached", "memory")) and any(.text // "" | contains("lives in memory"))'
}

@test "nodes with a disk each get no shared file, and each is left clean" {
    needs_open_mpi
    needs_mount '-t tmpfs none'
    two_nodes_up
    "$TWO_NODES" unshare -m bash -c 'mount -t tmpfs none small && "$@" && ls -A small >"left-$(hostname)"' - \
        "$BUILD/bin/rafter-files-mpi" --dir small "${TINY[@]}" --threads=1 --visits=1 >samples
    in_samples '([.[] | select(.test == "ranks") | [.variant, .nodes]] | unique) == [["per_rank", 2]] and
        any(.text // "" | contains("do not share"))'
    [ "$(cat left-node1 left-node2 && echo clean)" = clean ]
}

@test "a full disk and a limit on file sizes end the run with the cause, and leave nothing" {
    refuses 1 "File too large" bash -c 'ulimit -f 100 && exec "$@"' - rafter-files --dir disk "${TINY[@]}"
    is_clean
    needs_mount '-t tmpfs -o size=300k none'
    FILES_FAULT=roomy refuses 1 "No space left" mounted '-t tmpfs -o size=300k none' "${FAULTY[@]}" rafter-files --dir small "${TINY[@]}"
    [ ! -s left ]
}

@test "a disk that fills under the shared file ends all ranks" {
    needs_open_mpi
    needs_mount '-t tmpfs -o size=1300k none'
    FILES_FAULT=roomy run -1 mounted '-t tmpfs -o size=1300k none' "${FAULTY[@]}" mpirun.openmpi -n 2 --oversubscribe rafter-files-mpi --dir small "${TINY[@]}"
    # Open MPI gives the cause only to the rank that wrote.
    [[ $output =~ "cannot write a file in $PWD/small: "("No space left"|.*"is the disk full?") ]]
    [ ! -s left ]
}

@test "Ctrl-C leaves nothing" {
    stalled "${RUN[@]}"
    kill -INT "$STARTED"
    wait "$STARTED" || grep interrupted said
    is_clean
}

@test "a worker that is killed leaves nothing" {
    stalled rafter-files --dir disk "${TINY[@]}"
    kill -KILL "$STARTED"
    eventually is_clean
}

@test "the front end cleans up where all of a worker's processes are killed" {
    stalled "${RUN[@]}"
    worker=$(awk '{ print $4; exit }' log)
    kill -KILL "$(pgrep -P "$worker")" "$worker"
    wait "$STARTED" || grep "stopped early" said
    is_clean
}

@test "a launcher that is killed leaves nothing" {
    needs_open_mpi
    stalled mpirun.openmpi -n 2 --oversubscribe rafter-files-mpi --dir disk "${TINY[@]}"
    kill -KILL "$STARTED"
    eventually is_clean
}

on_lustre() {
    needs_open_mpi
    mpirun.openmpi -n 2 --oversubscribe "$BUILD/tests/rafter-files-lustre" --dir disk "${TINY[@]}" --threads=1 --visits=1 --most-stripes="$1" >samples
    is_clean
}

@test "on Lustre the hints are swept, and each layout that is granted is measured once" {
    on_lustre 4
    [ "$(xargs <hints)" = "0:0 1:1 1:4 1:16 2:1 2:4 2:16 4:1 4:4 4:16" ]
    in_samples '[.[] | select(.test == "stripes") | [.stripe_count, .stripe_size / 1048576, .variant]] ==
        [[1, 1, null], [1, 4, null], [1, 16, null], [2, 1, null], [2, 4, null], [2, 16, null]]'
}

@test "an MPI that ignores the hints gives no sweep" {
    LUSTRE_HINTS=ignored on_lustre 2
    in_samples 'all(.test != "stripes") and any(.text // "" | contains("ignores the hints"))'
}

@test "layouts that Lustre does not confirm are marked" {
    LUSTRE_HINTS=secret on_lustre 1
    in_samples '[.[] | select(.test == "stripes").variant] == ["unconfirmed", "unconfirmed", "unconfirmed"]'
}
