#!/usr/bin/env bats
# A run uses the cores that it is offered, and says so first when it gets far fewer.
# shellcheck disable=SC2154,SC2016
load ../../support/mpi

# 200 cores with two hardware threads each.
LARGE='pack:2 numa:1(memory=256GB) l3:1(size=64MiB) l2:100(size=1MiB) l1d:1(size=32KiB) core:1 pu:2'

needs_two_cores() {
    CORES=$(lscpu -p=core | grep -v '#' | sort -u | wc -l)
    ((CORES >= 2 && $(nproc) == $(getconf _NPROCESSORS_ONLN))) || skip "needs the whole of a node with two cores"
}

# The summary without its title.
opening_of() {
    summary_of "$1" | sed 's/^Machine //'
}

# with_quota MICROSECONDS COMMAND...: the command sees control groups that give it so much of every 100,000.
with_quota() {
    unshare --mount sh -ec 'mount -t tmpfs none /sys/fs/cgroup; cd /sys/fs/cgroup; mkdir cpu
        echo "$0 100000" >cpu.max; echo "$0" >cpu/cpu.cfs_quota_us; echo 100000 >cpu/cpu.cfs_period_us
        cd - >/dev/null; exec "$@"' "$@"
}

@test "one rank per node gets all the cores, however Open MPI is told" {
    needs_open_mpi
    needs_two_cores
    local flags
    for flags in "-N 1" "-npernode 1" "--map-by ppr:1:node" "--host localhost -pernode"; do
        run -0 rafter run --suite roofs --launcher "mpirun.openmpi $flags" --dry-run
        [[ $output == *"threads: $CORES on CPUs"* && $output != *"cores: "* ]]
    done
}

@test "Open MPI's slots give way to the threads" {
    needs_open_mpi
    needs_two_cores
    run -0 rafter run --suite roofs --threads "$CORES" --launcher "mpirun.openmpi --host localhost:2" --dry-run
    [[ $output == *"-n 1 --map-by node:PE=$CORES"*"threads: $CORES on CPUs"* && $output != *warning* ]]
    run -0 rafter run --suite mpi --threads "$CORES" --launcher "mpirun.openmpi --host localhost:2" --dry-run
    [[ $output == *"2 ranks on 1 node"* && $output != *warning* ]]
}

@test "a launcher's binding opens the summary" {
    needs_open_mpi
    needs_two_cores
    tiny_config
    rafter run --suite roofs --launcher "mpirun.openmpi -n 1 --bind-to core" --config tiny.ini --out out
    [ "$(rafter get out cpu.cores_used) $(rafter get out cpu.cores_offered)" = "1 $CORES" ]
    [[ $(opening_of out) == "Warning: this run got only 1 of the $CORES cores on offer"*"launcher's binding"* ]]
}

@test "taskset is told from --threads" {
    needs_two_cores
    run -0 taskset -c 0 rafter run --suite roofs --dry-run
    [[ $output == *"cores: 1 of the $CORES offered, limited by affinity"* ]]
    run -0 rafter run --suite roofs --threads 1 --dry-run
    [[ $output == *"cores: 1 of the $CORES offered, limited by threads"* ]]
}

@test "cores outside the cpuset are on offer, unless a job made the cpuset" {
    export HWLOC_XMLFILE=$FIXTURES/topologies/hybrid.xml
    sed 's/allowed_cpuset="[^"]*"/allowed_cpuset="0x00000006"/' "$HWLOC_XMLFILE" >confined.xml
    HWLOC_XMLFILE=confined.xml run -0 rafter-cpu --dry-run
    [[ $output == *"cores: 1 of the 6 offered, limited by affinity"* ]]
    HWLOC_XMLFILE=confined.xml PBS_JOBID=7 run -0 rafter-cpu --dry-run
    [[ $output == *"threads: 1 "* && $output != *"cores: "* ]]
}

@test "on a large node a Slurm job is offered its own cores" {
    export HWLOC_SYNTHETIC=$LARGE
    run -0 rafter-cpu --dry-run --threads 8
    [[ $output == *"cores: 8 of the 200 offered, limited by threads"* ]]
    SLURM_JOB_CPUS_PER_NODE='64(x999),128' run -0 rafter-cpu --dry-run --threads 8 --placement compact
    [[ $output == *"cores: 4 of the 32 offered, limited by threads"* ]]
    run -0 rafter-cpu --dry-run
    [[ $output == *"threads: 200 "* && $output != *"cores: "* ]]
}

@test "a CPU quota limits the threads and the ranks, and opens the summary" {
    needs_open_mpi
    needs_two_cores
    with_quota 100000 true 2>/dev/null || skip "making a mount namespace needs root"
    tiny_config
    with_quota 150000 rafter run --suite roofs --config tiny.ini --out out
    [ "$(rafter get out cpu.threads) $(rafter get out cpu.quota)" = "1 1.5" ]
    [[ $(opening_of out) == "Warning: a CPU quota gave this run the time of only 1.5 cores; it ran on 1 of the $CORES"* ]]
    run -0 with_quota 50000 rafter run --suite roofs --threads 2 --dry-run
    [[ $output == *"a CPU quota of 0.5 throttles the 2 threads"* ]]
    refuses 1 "messages need two CPUs or more" with_quota 150000 rafter run --suite mpi --dry-run
    run -0 with_quota 150000 mpirun.openmpi -n 2 rafter-mpi --dry-run
    [[ $output == *"ranks outnumber the CPUs"* ]]
}

# opens_with TEXT USED OFFERED LIMIT
opens_with() {
    printf '{"format":"rafter-machine","version":1,"name":"node","figures":{},"hardware":
        {"cpu.cores_used":%s,"cpu.cores_offered":%s,"cpu.cores_limit":"%s"}}' "${@:2}" >machine.json
    opening_of machine.json
    [[ $(opening_of machine.json) == "$1"* ]]
}

@test "a choice is stated, a loss is a warning, and a few idle cores are neither" {
    opens_with "This run used 8 of the 200 cores on offer, as --threads asked. node" 8 200 threads
    opens_with "This run used 8 of the 16 cores on offer, as --placement asked. node" 8 16 placement
    opens_with "Warning: this run got only 5 of the 8 cores on offer, so its figures are not the whole node's. Choose" 5 8 ranks
    opens_with node 196 200 affinity
}

@test "an MPI that grants no threads gets none" {
    needs_open_mpi
    run -4 mpirun.openmpi -n 1 --bind-to none "$BUILD/tests/rafter-hybrid-unthreaded" --threads 2 --placement spread --dry-run
    [[ $output == *"grants only MPI_THREAD_SINGLE"* ]]
    mpirun.openmpi -n 1 "$BUILD/tests/rafter-hybrid-unthreaded" --threads 1 --dry-run
}
