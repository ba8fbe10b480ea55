# shellcheck shell=bash
# A simulated cluster in which single nodes have other links.

# star_platform NODES [NODE:BANDWIDTH:LATENCY]...: node0 and on, each with a link of 10 GB/s and 1 us to one switch.
star_platform() {
    local nodes=$1 node link bandwidth latency
    shift
    cat <<'END'
<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
<config>
<prop id="smpi/lat-factor" value="0:1"/><prop id="smpi/bw-factor" value="0:1"/>
<prop id="smpi/simulate-computation" value="no"/>
<prop id="network/TCP-gamma" value="1e30"/><prop id="network/crosstraffic" value="0"/>
</config>
<zone id="star" routing="Cluster">
END
    for ((node = 0; node < nodes; node++)); do
        bandwidth=10GBps latency=1us
        for link in "$@"; do
            [[ $link != "$node":* ]] || IFS=: read -r _ bandwidth latency <<<"$link"
        done
        echo "<host id='node$node' speed='10Gf' core='8'/>"
        echo "<link id='link$node' bandwidth='$bandwidth' latency='$latency' sharing_policy='SPLITDUPLEX'/>"
        echo "<host_link id='node$node' up='link${node}_UP' down='link${node}_DOWN'/>"
    done
    echo '</zone></platform>'
}

# time_links FOLDER NODES RANKS_PER_NODE OPTION...: runs the test of links on FOLDER.xml, and fits it in FOLDER.
time_links() {
    mkdir -p "$1/samples"
    seq -f "node%g:$3" 0 $(($2 - 1)) >"$1.hosts"
    smpirun -np $(($2 * $3)) -platform "$1.xml" -hostfile "$1.hosts" --log=root.thres:error \
        "$BUILD/tests/rafter-mpi-by-smpicc" --out="$1/samples/mpi.jsonl" --tests=links --visits=1 --sample-seconds=1e-6 "${@:4}"
    rafter fit "$1"
}
