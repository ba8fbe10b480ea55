#!/usr/bin/env bats
# Jobs in a real Slurm of one node, whose default MPI plug-in is none.
# shellcheck disable=SC2154,SC2016
load ../support/mpi
PATH=$PATH:/usr/sbin

cluster() {
    "$FIXTURES/slurm/cluster" "$@"
}

node_is_idle() {
    [ -s "$CLUSTER/slurm.conf" ] && cluster ss -Htln | grep -q :6818 && [ "$(cluster sinfo -ho %T)" = idle ]
} 2>/dev/null

setup_file() {
    command -v slurmd >/dev/null && unshare --net --pid --fork --mount-proc true 2>/dev/null || return 0
    export CLUSTER=$BATS_FILE_TMPDIR
    "$FIXTURES/slurm/cluster" serve >"$CLUSTER/log" 2>&1 </dev/null 3>&- &
    echo $! >"$CLUSTER/pid"
    disown
    eventually node_is_idle || { cat "$CLUSTER/log" && false; }
}

# unshare ignores gentler signals while it waits.
teardown_file() {
    [ -z "${CLUSTER:-}" ] || kill -KILL "$(<"$CLUSTER/pid")"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    needs slurmd sbatch
    needs_open_mpi
    [ -n "${CLUSTER:-}" ] || skip "making namespaces needs root"
    THREADS_PER_CORE=$(sed -n 's/.*ThreadsPerCore=//p' "$CLUSTER/slurm.conf")
    # Slurm hands out CPUs whether or not the cpuset has them.
    (($(nproc) >= 2 * THREADS_PER_CORE && $(nproc) == $(getconf _NPROCESSORS_ONLN))) ||
        skip "needs the whole of a node with two cores"
    # Only mpirun passes on what mpi.bash asks for, and srun starts these ranks.
    export ASAN_OPTIONS=detect_leaks=0
    tiny_mpi_config
}

# job OPTIONS COMMAND...: runs the command in an allocation.
job() {
    # shellcheck disable=SC2086 # a list of words
    cluster salloc --quiet $1 "${@:2}"
}

@test "the shipped job script measures its node, through the plug-in that fits" {
    mkdir quick
    printf '#!/bin/sh\nexec "%s" "$@" --suite roofs,mpi --config tiny.ini\n' "$BUILD/bin/rafter" >quick/rafter
    chmod +x quick/rafter
    # sbatch --wait would poll for the end at growing intervals.
    local id
    id=$(PATH=$PWD/quick:$PATH cluster sbatch --parsable --nodes=1 --cpus-per-task=1 --output=log "$ROOT/configs/jobs/slurm.sh")
    cluster sh -c 'while [ -n "$(squeue --noheader)" ]; do sleep 0.2; done'
    cat log
    cluster scontrol show job "$id" | grep JobState=COMPLETED
    grep -q "using srun --mpi=pmix" log
    [ "$(rafter get "rafter-$id" cpu.ranks) $(rafter get "rafter-$id" cpu.cores_used)" = "2 2" ]
    rafter get "rafter-$id" cpu.fp64.peak@threads=2
    rafter get "rafter-$id" mpi.intra.latency
}

@test "a job of one task needs no MPI, and its skipped suites are no failure" {
    install_beside rafter-cpu="$BUILD/bin/rafter-cpu" rafter-gpu="$BUILD/tests/rafter-gpu-scripted" \
        rafter-{hybrid,mpi}=/bin/false
    SCRIPT=driver=0 run -0 job "-n1 -c2" bin/rafter run --dry-run
    [[ $output == *"srun --nodes=1 --ntasks=1 --cpus-per-task=2 "*"rafter-cpu"*"threads: "* ]]
    [[ $output == *"mpi: skipped: messages need two ranks or more, and the job has one task"* ]]
    [[ $output == *"gpu: skipped: no NVIDIA driver"* ]]
}

@test "ranks and threads that differ from the job's fit into its CPUs" {
    run -0 job "-n1 -c2" rafter run --suite roofs --ranks 2 --launcher "srun --mpi=pmix" --dry-run
    [[ $output == *"--ntasks=2 --cpus-per-task=1 "*"ranks: 2, of which 2 on this node"* ]]
    run -0 job "--nodes=1 --ntasks-per-node=2" rafter run --suite roofs,mpi --threads 2 --launcher "srun --mpi=pmix" --dry-run
    [[ $output == *"--ntasks=1 --cpus-per-task=2 "*"threads: 2 "*"2 ranks on 1 node"* ]]
}

@test "mpirun takes its slots from the job" {
    # Open MPI 4 passes over the loopback unless it is named.
    export OMPI_MCA_oob_tcp_if_include=lo
    run -0 job -n2 rafter run --suite roofs,mpi --launcher mpirun.openmpi --dry-run
    [[ $output == *"ranks: 2, of which 2 on this node"*"2 ranks on 1 node"* ]]
}

@test "a job with part of the node is offered only that part" {
    run -0 job -n1 rafter run --suite roofs --dry-run
    [[ $output == *"threads: 1 "* && $output != *"cores: "* ]]
}

@test "MPICH gets the plug-in that it speaks" {
    needs mpiexec.mpich
    install_beside rafter-mpi="$BUILD/tests/rafter-mpi-by-mpicc.mpich"
    run -0 job -n2 bin/rafter run --suite mpi --dry-run
    [[ $output == *"started as: srun --mpi=pmi"*"2 ranks on 1 node"* ]]
}

@test "ranks share no files with those of another checkout's cluster" {
    run -0 job -n1 srun sh -c 'echo "$TMPDIR"; stat -c %d /dev/shm'
    [ "${lines[0]}" = "$CLUSTER" ]
    [ "${lines[1]}" != "$(stat -c %d /dev/shm)" ]
}

@test "a plug-in that the user chose is kept, and Open MPI's explanation is shown" {
    run -1 job -n2 rafter run --suite mpi --launcher "srun --mpi=none" --dry-run
    [[ $output == *"OMPI was not built with SLURM's PMI support"* || $output == *"do not see each other"* ]]
    [[ $output != *"--mpi=pmix"* ]]
}
