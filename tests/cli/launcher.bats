#!/usr/bin/env bats
# How workers are started: the words that each launcher gets, and launchers that fail or hang.
# shellcheck disable=SC2154,SC2016,SC2030,SC2031
load ../support/mpi

# Workers that do nothing, and launchers that print their words as the plan of a dry run.
fake_cluster() {
    install_beside rafter-{cpu,hybrid,mpi,gpu}=/bin/true
    mkdir fake
    local name
    for name in "$@"; do
        printf '#!/bin/sh\necho "words: ${0##*/} $*"\n' >"fake/$name"
        chmod +x "fake/$name"
    done
    PATH=$PWD/fake:$PATH
}

# starts_as WORDS SUITE OPTION...: WORDS are the command up to the worker's name, or empty for no launcher.
starts_as() {
    local words
    words=$(bin/rafter run --dry-run --suite "${@:2}" | sed -n 's|^words: \(.*\) [^ ]*/\(rafter-[a-z]*\) .*|\1 \2|p')
    echo "got: $words"
    [ "$words" = "$1" ]
}

@test "a Slurm job starts every worker through srun" {
    fake_cluster srun
    starts_as "" roofs
    export SLURM_JOB_ID=7
    starts_as "srun --cpu-bind=cores --kill-on-bad-exit=1 rafter-mpi" mpi
    starts_as "srun --ntasks=4 --cpus-per-task=8 --cpu-bind=none --kill-on-bad-exit=1 rafter-hybrid" memory --ranks 4 --threads 8
    SLURM_CPUS_PER_TASK=6 starts_as "srun --cpus-per-task=6 --cpu-bind=none --kill-on-bad-exit=1 rafter-hybrid" roofs
    starts_as "srun -c2 --cpu-bind=ldoms --kill-on-bad-exit=1 rafter-hybrid" roofs --threads 8 --launcher "srun -c2 --cpu-bind=ldoms"
    starts_as "srun --gpus=1 --nodes=1 --ntasks=1 --cpu-bind=none --kill-on-bad-exit=1 rafter-gpu" gpu \
        --launcher "srun -N 4 -n16 --gpus=1 --ntasks-per-node=4"
    rm bin/rafter-hybrid
    starts_as "srun --nodes=1 --ntasks=1 --cpu-bind=none --kill-on-bad-exit=1 rafter-cpu" roofs
}

@test "a step fits into a Slurm job of 1,000 nodes" {
    fake_cluster srun
    export SLURM_JOB_ID=7 SLURM_JOB_NUM_NODES=1000 SLURM_NTASKS=2000 SLURM_CPUS_PER_TASK=100
    export SLURM_TASKS_PER_NODE='2(x1000)' SLURM_JOB_CPUS_PER_NODE='400(x999),200'
    local rest="--cpu-bind=none --kill-on-bad-exit=1 rafter-hybrid"
    starts_as "srun --cpus-per-task=100 $rest" roofs
    starts_as "srun --ntasks=8000 --cpus-per-task=25 $rest" roofs --ranks 8000
    starts_as "srun --ntasks=2500 --cpus-per-task=66 $rest" roofs --ranks 2500
    starts_as "srun -n 10 --cpus-per-task=200 $rest" roofs --launcher "srun -n 10"
    starts_as "srun --cpus-per-task=50 $rest" roofs --threads 50
    starts_as "srun --ntasks=1999 --cpus-per-task=200 $rest" roofs --threads 200
}

@test "PALS is told the job's counts, a depth and a binding" {
    fake_cluster aprun mpiexec
    mkdir -p pals/1.8
    mv fake pals/1.8/bin
    ln -s pals/1.8/bin fake
    seq -f 'x%g.cluster' 1000 | sed 'p;p;p' >nodes
    export PBS_JOBID=7 PBS_NODEFILE=$PWD/nodes
    starts_as "aprun -n 4000 -N 4 --cc depth rafter-mpi" mpi
    starts_as "aprun -n 2000 -N 2 -d 100 --cc none rafter-hybrid" roofs --ranks 2000 --threads 100
    starts_as "aprun -N 1 -n 1000 --cc none rafter-hybrid" roofs --launcher "aprun -N 1"
    starts_as "aprun -n 1 --cc none rafter-gpu" gpu --launcher "aprun -n 64 -N 16"
    starts_as "mpiexec -n 4000 --ppn 4 --depth 50 --cpu-bind none rafter-hybrid" roofs --threads 50 --launcher mpiexec
    starts_as "mpiexec -n 4000 --ppn 4 --depth 50 --cpu-bind depth rafter-mpi" mpi --threads 50 --launcher mpiexec
    starts_as "mpiexec -n 8 -d 2 --cpu-bind numa --ppn 1 rafter-hybrid" roofs --threads 50 --launcher "mpiexec -n 8 -d 2 --cpu-bind numa"
    starts_as "mpiexec --hosts a,b --cpu-bind none rafter-hybrid" roofs --launcher "mpiexec --hosts a,b"
}

# with_slots N: an Open MPI with 1,000 hosts, each with N slots and 200 cores of two hardware threads.
with_slots() {
    cat >fake/orterun <<END
#!/bin/sh
case "\$*" in
*rafter-slot*) seq 0 $(($1 * 1000 - 1)) | awk '{ print "rafter-slot node" \$1 % 1000, 400, 400, 200 }' ;;
*) echo "words: orterun \$*" ;;
esac
END
}

@test "Open MPI starts a rank in as many slots as have room for the threads" {
    fake_cluster orterun
    with_slots 200
    starts_as "orterun -hostfile h -n 4000 --map-by node:PE=50 rafter-hybrid" roofs --threads 50 --launcher "orterun -hostfile h"
    with_slots 2
    starts_as "orterun -hostfile h --map-by node:PE=50 rafter-mpi" mpi --threads 50 --launcher "orterun -hostfile h"
    starts_as "orterun -hostfile h -n 1000 --map-by node --bind-to none rafter-hybrid" roofs --threads 400 --launcher "orterun -hostfile h"
}

# speaking_launcher COMMANDS: an srun in a job that does COMMANDS, with the GPU worker's words in $said.
speaking_launcher() {
    printf '#!/bin/sh\nsaid=$(SCRIPT=driver=0 "$BUILD/tests/rafter-gpu-scripted" --dry-run 2>&1)\n%s\n' "$1" >fake/srun
    export SLURM_JOB_ID=7
}

@test "the worker's words are told from the launcher's, whatever their order, label, stream and status" {
    fake_cluster srun
    local commands
    for commands in 'echo "srun: error: node: task 0: Exited with exit code 4" >&2; echo "$said" >&2; exit 4' \
        'echo "node1 0: $said" >&2; exit 143' 'printf "%s\r\n" "$said"; exit 4' 'echo "$said" >&2'; do
        speaking_launcher "$commands"
        refuses 1 "the gpu suite cannot run: no NVIDIA driver" bin/rafter run --suite gpu --dry-run
    done
    speaking_launcher 'for rank in $(seq 200); do echo "[node:$rank] lost"; done >&2
        echo "The reason." >&2; echo "srun: error: Aborted" >&2; exit 2'
    refuses 1 "srun exited with status 2: [node:1] lost The reason. srun: error: Aborted" bin/rafter run --suite gpu --dry-run
    refuses 1 "srun: error: Aborted (srun --mpi=pmix and --mpi=pmi2 fail too)" bin/rafter run --suite mpi --dry-run
}

@test "a PBS job uses aprun where there is one, and otherwise mpiexec" {
    fake_cluster aprun mpiexec
    export PBS_JOBID=7
    starts_as "aprun -B rafter-mpi" mpi
    PBS_NP=64 starts_as "aprun -n 8 -d 8 -cc none rafter-hybrid" roofs --threads 8
    starts_as "aprun -n 64 -N 16 rafter-mpi" mpi --launcher "aprun -n 64 -N 16"
    starts_as "aprun -n 1 -cc none rafter-gpu" gpu --launcher "aprun -n 64 -N 16"
    rm fake/aprun
    starts_as "mpiexec -n 4 rafter-mpi" mpi --ranks 4
}

@test "mpirun leaves room for threads, and the user's own placement wins" {
    needs_two_cpus
    fake_cluster orterun mpiexec.hydra
    ln -s orterun fake/mpirun
    starts_as "" roofs --threads 2
    starts_as "" gpu --ranks 2
    starts_as "mpirun -n 9999 --oversubscribe --bind-to none rafter-hybrid" roofs --ranks 9999
    starts_as "mpirun -H a,b -n 4 --map-by node:PE=8 rafter-hybrid" roofs --ranks 4 --threads 8 --launcher "mpirun -np 2 -H a,b"
    starts_as "mpirun -H a,b --map-by ppr:1:numa --bind-to none rafter-hybrid" roofs --launcher "mpirun -H a,b --map-by ppr:1:numa"
    starts_as "mpirun --map-by ppr:1:numa:PE=4 rafter-hybrid" roofs --launcher "mpirun --map-by ppr:1:numa:PE=4"
    starts_as "mpirun -N 1 --bind-to numa rafter-hybrid" roofs --launcher "mpirun -N 1 --bind-to numa"
    starts_as "mpirun -H a,b -N 2 rafter-mpi" mpi --launcher "mpirun -H a,b -N 2"
    starts_as "mpirun -v -n 1 --bind-to none rafter-gpu" gpu --launcher "mpirun -pernode -v"
    starts_as "mpiexec.hydra -f my hosts --bind-to core rafter-mpi" mpi --launcher "mpiexec.hydra -f 'my hosts'"
}

@test "rafter refuses to run as many copies" {
    local setting
    for setting in OMPI_COMM_WORLD_SIZE=2 PMI_SIZE=2 SLURM_STEP_NUM_TASKS=2 ALPS_APP_PE=0 PALS_RANKID=1; do
        refuses 2 "start rafter once" env "$setting" rafter run --suite roofs --dry-run
    done
    SLURM_STEP_NUM_TASKS=2 SLURM_PTY_PORT=1 rafter run --suite roofs --dry-run
}

@test "without MPI, or on one CPU, the suite is skipped with the reason" {
    fake_cluster orterun
    ln -s orterun fake/mpirun
    run -0 taskset -c "$(taskset -cp $$ | grep -oE '[0-9]+$')" bin/rafter run --dry-run
    [[ $output == *"mpi: skipped: messages need two CPUs or more"* ]]
    run -0 env PATH=/nonexistent bin/rafter run --dry-run
    [[ $output == *"mpi: skipped: neither mpirun nor mpiexec"* ]]
    refuses 1 "--ranks is 1" bin/rafter run --suite mpi --ranks 1
    rm bin/rafter-mpi
    refuses 1 "building it needs an MPI compiler" bin/rafter run --suite mpi
}

@test "a launcher that is no command is bad input" {
    refuses 2 'cannot find the launcher "no-such-launcher"' rafter run --launcher "no-such-launcher -n 2"
    refuses 2 "--launcher needs a command" rafter run --launcher "mpirun 'open"
    refuses 2 "--launcher needs a command" rafter run --launcher ""
}

# troubled_launcher COMMANDS: runs the CPU worker and all dry runs, and COMMANDS in place of the MPI suite.
troubled_launcher() {
    install_beside rafter-cpu="$BUILD/bin/rafter-cpu" rafter-mpi=/bin/true
    printf '#!/bin/sh\ncase "$*" in *rafter-mpi*--out=*) %s ;; esac\n[ "$1" = -n ] && shift 2\nexec "$@"\n' "$1" >launcher
    chmod +x launcher
    tiny_config
}

@test "a launcher that fails shows its message, and the other suite is kept" {
    troubled_launcher 'echo "no nodes are free" >&2; exit 9'
    run -1 bin/rafter run --suite roofs,mpi --launcher ./launcher --config tiny.ini --out out
    [[ $output == *"launcher exited with status 9: no nodes are free"* ]]
    rafter get out cpu.fp64.peak
}

@test "a rank that answers only once its job is being ended counts as silent" {
    for rank in 0 1; do
        jq -c --argjson rank $rank 'select(.rank == 0) | {format, version, rank: $rank, ranks: 2, thread, cause, code, host, frames}' \
            "$FIXTURES/stacks/hang.jsonl" >stack$rank
    done
    troubled_launcher 'trap "cat stack0" USR1; trap "cat stack1; exit" TERM; while :; do sleep 0.1; done'
    printf '[run]\ntimeout = 3\n' >>tiny.ini
    run -1 bin/rafter run --suite mpi --launcher ./launcher --config tiny.ini --out out
    [[ $output == *"Likely culprit: rank 1, which did not answer"* ]]
}

@test "a launcher that hangs is ended, and the other suite is kept" {
    troubled_launcher 'while :; do echo "waiting for nodes" >&2; sleep 1; done'
    printf '[run]\ntimeout = 3\n' >>tiny.ini
    run -1 bin/rafter run --suite roofs,mpi --launcher ./launcher --config tiny.ini --out out
    [[ $output == *"wrote nothing for 3 s and was ended: waiting for nodes"* ]]
    rafter get out cpu.fp64.peak
    none_left
}

@test "the job examples start rafter with options that it knows" {
    fake_cluster srun aprun
    printf '#!/bin/sh\nexec "%s/bin/rafter" "$@" --dry-run\n' "$PWD" >fake/rafter
    chmod +x fake/rafter
    run -0 env SLURM_JOB_ID=7 SLURM_CPUS_PER_TASK=4 bash "$ROOT/configs/jobs/slurm.sh"
    [[ $output == *"words: srun --cpus-per-task=4 "*rafter-hybrid* ]]
    run -0 env PBS_JOBID=7 PBS_O_WORKDIR="$PWD" bash "$ROOT/configs/jobs/pbs-aprun.sh"
    [[ $output == *"words: aprun -n 8 -N 2 -d 8 "*rafter-hybrid* ]]
}
