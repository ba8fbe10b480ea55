#!/usr/bin/env bats
# How workers are started: the words that each launcher gets, and launchers that fail or hang.
# shellcheck disable=SC2154,SC2016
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
    starts_as "mpirun -H a,b --map-by ppr:1:numa rafter-hybrid" roofs --launcher "mpirun -H a,b --map-by ppr:1:numa"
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
