#!/usr/bin/env bats
# rafter place: its figures, the launchers' files, and what it refuses.
load ../support/mpi

DENSE=$FIXTURES/traffic/dense.csv

@test "the order keeps the heavy pairs on a node, and nothing is written unasked" {
    rafter place "$DENSE" --ranks-per-node 2 --json >out.json
    jq -e '.order == [0, 2, 1, 3] and .file == null and .seconds_saved == null' out.json
    near "$(jq .off_node_before out.json)" 0.989011 1e-5
    near "$(jq .off_node_after out.json)" 0.010989 1e-4
    [ "$(ls)" = out.json ]
    rafter place "$DENSE" --ranks-per-node 2 | grep -E 'share of the bytes +98.9% +1.1%'
    rafter place "$DENSE" --ranks-per-node 9 | grep 'All ranks fit on one node'
}

@test "a matrix reads from a pipe, with a byte-order mark and CRLF" {
    { printf '\xEF\xBB\xBF' && sed 's/$/\r/' "$DENSE"; } | rafter place /dev/stdin --ranks-per-node 2 --json |
        jq -e '.order == [0, 2, 1, 3]'
}

@test "each launcher gets its file and its command" {
    rafter place "$DENSE" --ranks-per-node 2 --to cray | grep 'MPICH_RANK_REORDER_METHOD=3 srun -N 2 -n 4'
    [ "$(grep -v '^#' MPICH_RANK_ORDER | xargs)" = "0,2 1,3" ]
    rafter place "$DENSE" --ranks-per-node 2 -o 'my order' | grep "MPICH_RANK_REORDER_FILE='my order'"
    rafter place "$DENSE" --ranks-per-node 2 --to openmpi | grep 'mpirun -n 4 --rankfile rafter.rankfile'
    grep -x 'rank 2=+n0 slot=1' rafter.rankfile
    rafter place "$DENSE" --ranks-per-node 2 --to openmpi --hosts "$FIXTURES/hosts/mixed.txt"
    grep -x 'rank 1=nid009 slot=0' rafter.rankfile
    for _ in first again; do
        rafter place "$DENSE" --ranks-per-node 2 --to slurm --hosts "$FIXTURES/hosts/mixed.txt" |
            grep 'SLURM_HOSTFILE=rafter.hostfile srun -n 4 -m arbitrary'
    done
    [ "$(xargs <rafter.hostfile)" = "nid008 nid009 nid008 nid009" ]
}

@test "Open MPI starts each rank on the node that its file names" {
    two_nodes_up
    printf '192.0.2.%d\n' 1 2 >hosts
    rafter place "$DENSE" --ranks-per-node 2 --to openmpi --hosts hosts
    # shellcheck disable=SC2016
    SLOTS=2 "$TWO_NODES" -n 4 --rankfile rafter.rankfile sh -c 'echo "$OMPI_COMM_WORLD_RANK@$(hostname)"' >placed
    [ "$(sort placed | xargs)" = "0@node1 1@node2 2@node1 3@node2" ]
}

@test "a machine gives the time saved" {
    rafter place "$FIXTURES/traffic/list.txt" --ranks-per-node 2 --machine xe6 --set mpi.inter.latency=1ms \
        --set mpi.inter.bandwidth=inf --json >out.json
    near "$(jq .seconds_before out.json)" 0.003 1e-6
    near "$(jq .seconds_after out.json)" 0.001 1e-6
    rafter place "$DENSE" --ranks-per-node 2 --machine xe6 | tr -s ' \n' ' ' | grep 'On xe6 it saves about 3.56 .* leaves out their latency'
    refuses 2 mpi.inter rafter place "$DENSE" --ranks-per-node 2 --machine "$FIXTURES/version-1"
}

@test "bad usage is refused, and no file of the user's is lost" {
    cp "$DENSE" m.csv
    echo one >hosts
    echo 3,2,1,0 >MPICH_RANK_ORDER
    refuses 2 'needs --ranks-per-node' rafter place m.csv
    refuses 2 --ranks-per-node rafter place m.csv --ranks-per-node 0
    refuses 2 --to rafter place m.csv --ranks-per-node 2 --to pbs
    refuses 2 'needs --hosts' rafter place m.csv --ranks-per-node 2 --to slurm
    refuses 2 '--hosts needs --to' rafter place m.csv --ranks-per-node 2 --hosts hosts
    refuses 2 '--set needs --machine' rafter place m.csv --ranks-per-node 2 --set mpi.inter.latency=0
    refuses 2 'names 1 host, and 4 ranks' rafter place m.csv --ranks-per-node 2 --to slurm --hosts hosts
    refuses 2 m.csv rafter place m.csv --ranks-per-node 2 -o ./m.csv
    refuses 2 hosts rafter place m.csv --ranks-per-node 4 --to slurm --hosts hosts -o hosts
    refuses 2 'name it with -o' rafter place m.csv --ranks-per-node 2 --to cray
    refuses 2 'cannot read none.csv' rafter place none.csv --ranks-per-node 2
    cmp "$DENSE" m.csv
    [ "$(cat hosts MPICH_RANK_ORDER | xargs)" = "one 3,2,1,0" ]
}

@test "LAMMPS on 24 ranks is its 4 x 2 x 3 grid, from any name of Open MPI's monitoring" {
    needs mpirun.openmpi lmp
    printf '%s\n' 'lattice fcc 0.8442' 'region box block 0 10 0 10 0 10' 'create_box 1 box' 'create_atoms 1 box' 'mass 1 1' \
        'pair_style lj/cut 2.5' 'pair_coeff 1 1 1 1' 'fix 1 all nve' 'run 3' >in.lj
    mkdir matrix
    mpirun.openmpi --oversubscribe -n 24 --mca pml_monitoring_enable 2 --mca pml_monitoring_enable_output 3 \
        --mca pml_monitoring_filename matrix/lj lmp -in in.lj -log none | grep '4 by 2 by 3 MPI processor grid'
    local bytes name
    bytes=$(awk '$1 == "E" { sum += $4 } END { print sum }' matrix/*)
    for name in matrix matrix/lj matrix/lj.7.prof; do
        rafter place "$name" --ranks-per-node 8 --json | jq -e ".ranks == 24 and .bytes == $bytes and (.partial | not)"
    done
    rafter analyze matrix --json | jq -e '.runs[0].patterns[0] | .grid == [4, 2, 3] and .periodic and .share > 0.99'
    rm matrix/lj.5.prof
    rafter place matrix --ranks-per-node 8 | tr -s ' \n' ' ' | grep 'partial: only 23 of the 24'
    cp matrix/lj.0.prof matrix/other.0.prof
    refuses 2 'several runs' rafter place matrix --ranks-per-node 8
}
