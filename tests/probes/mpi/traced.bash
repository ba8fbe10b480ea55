# shellcheck shell=bash
# What the tests of rafter trace share.
load ../../support/mpi
export PATH=$BUILD/tests:$PATH
# Open MPI takes a fifth of a second to find that there is no fabric.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
# hwloc would load every OpenCL driver into the launcher.
export HWLOC_COMPONENTS=-opencl

# record RANKS [OPTION...] PROGRAM...: into ./trace, which it clears first.
record() {
    rm -rf trace
    rafter trace --no-analysis --out trace --ranks "$@"
}

events() {
    print_events "trace/events/$1.events"
}

# A rank's calls with their details, but without times and polls.
calls() {
    events "$1" | sed -n '/^MPI_/s/ @ .*//p'
}

# pairs RANKS: "source target bytes messages" for each pair that has exchanged any.
pairs() {
    local rank
    for ((rank = 0; rank < $1; rank++)); do
        events "$rank" | grep -oE '\| .?send [0-9]+ peer [0-9]+' |
            awk -v rank="$rank" '{ bytes[$5] += $3; count[$5]++ }
                END { for (peer in count) printf "%d %d %.0f %d\n", rank, peer, bytes[peer], count[peer] }'
    done | sort
}

# ahead NAME COMMAND...: runs it in the background, in a folder of its own. A job spends most of its time waiting
# for its launcher or for a limit, so the jobs of a file run side by side.
ahead() {
    mkdir "$BATS_FILE_TMPDIR/$1"
    (
        cd "$BATS_FILE_TMPDIR/$1" || exit
        # Two launchers that make the same session folder at once can fail.
        export OMPI_MCA_orte_tmpdir_base=$PWD OMPI_MCA_hwloc_base_binding_policy=none
        code=0
        "${@:2}" >stdout 2>stderr || code=$?
        echo "$code" >status
    ) </dev/null 3>&- &
}

# outcome STATUS NAME: waits for that job, enters its folder, and sets output and stderr.
outcome() {
    cd "$BATS_FILE_TMPDIR/$2" || return
    eventually test -s status
    output=$(<stdout) stderr=$(<stderr)
    echo "status $(<status): $output $stderr"
    [ "$(<status)" -eq "$1" ]
}

teardown_file() {
    wait
}
