# shellcheck shell=bash disable=SC2154
# What the tests of ranks and launchers share.
load "$(dirname "${BASH_SOURCE[0]}")/common"

# A job that the tests happen to run in must not choose the launcher.
unset "${!SLURM_@}" "${!PBS_@}"
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
# A failed run need not wait a second for its ranks.
export OMPI_MCA_odls_base_sigkill_timeout=0
# Ranks that spin crawl on a busy machine, and Open MPI itself never frees all of its memory.
export OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_mca_base_env_list=ASAN_OPTIONS=detect_leaks=0

needs_two_cpus() {
    (($(nproc) >= 2)) || skip "needs two CPUs"
}

needs_open_mpi() {
    needs mpirun.openmpi rafter-mpi
    needs_two_cpus
}

# Writes tiny.ini. One visit per case ends the MPI suite, so what it measures does not depend on the time.
tiny_mpi_config() {
    tiny_config
    printf '[mpi]\nseconds = 600\nvisits = 1\nlargest = 4KiB\nextra-sizes = 0\ncold-memory = 1MiB\nsample-seconds = 1e-5\n' >>tiny.ini
}

# install_beside WORKER...: a copy of rafter in ./bin with just these workers, each given as NAME=PATH.
install_beside() {
    mkdir -p bin share
    cp "$BUILD/bin/rafter" bin/
    ln -s "$ROOT/configs" share/rafter
    local worker
    for worker in "$@"; do
        ln -s "${worker#*=}" "bin/${worker%%=*}"
    done
}

# The whole summary, with its sentences unwrapped.
summary_of() {
    rafter show "$1" --all | tr -s ' \n' ' '
}

# eventually COMMAND...: waits for it to succeed. The limit only keeps a failing test from hanging.
eventually() {
    local try
    for ((try = 0; try < 600; try++)); do
        "$@" && return
        sleep 0.1
    done
    return 1
}

# The processes whose command line names this test's folder: the launcher and its ranks.
own_processes() {
    pgrep -f -- "--out=$BATS_TEST_TMPDIR/"
}

none_left() {
    ! own_processes >/dev/null
}

# Makes the two hosts of fixtures/mpi/two-nodes, and sets TWO_NODES to their launcher.
two_nodes_up() {
    needs_open_mpi
    needs ip unshare
    export NODES=rafter$$- TWO_NODES=$FIXTURES/mpi/two-nodes
    "$TWO_NODES" up 2>/dev/null || skip "making network namespaces needs root"
}

teardown() {
    [ -z "${TWO_NODES:-}" ] || "$TWO_NODES" down 2>/dev/null || true
}
