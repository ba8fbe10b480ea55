# shellcheck shell=bash
# What the tests of rafter trace share.
load ../../support/mpi
export PATH=$BUILD/tests:$PATH
# Open MPI takes a fifth of a second to find that there is no fabric.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader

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
