# shellcheck shell=bash disable=SC2154
# Made-up runs, for the tests of the commands that take many.
load ../../support/common

# made FOLDER nodes|nights COUNT [FIRST:LAST:PATTERN:FACTOR]...: runs that scatter by 1.5%.
made() {
    cat >model.json <<'END'
{"format": "rafter-machine", "version": 1, "name": "host",
 "provenance": {"rafter": "1.0.0", "roofs.compiler": "GCC 12", "memory.compiler": "GCC 12"},
 "settings": {"roofs.seconds": 28},
 "hardware": {"cpu.model": "Alpha", "cpu.cores": 64, "cpu.threads": 64, "cpu.dram.size": 274877906944,
              "cpu.os_release": "6.1", "mpi.library": "Open MPI v4"},
 "figures": {
  "cpu.fp64.peak": {"value": 2e12, "low": 1.9e12, "high": 2.1e12, "unit": "flop/s", "source": "measured", "verdict": "stable"},
  "cpu.l2.bandwidth": {"value": 4e12, "low": 3.8e12, "high": 4.2e12, "unit": "B/s", "source": "measured", "verdict": "stable"},
  "cpu.dram.bandwidth": {"value": 2e11, "low": 1.9e11, "high": 2.1e11, "unit": "B/s", "source": "measured", "verdict": "stable"},
  "cpu.dram.latency": {"value": 1e-7, "low": 0.95e-7, "high": 1.05e-7, "unit": "s", "source": "measured", "verdict": "stable"},
  "cpu.stream.copy": {"value": 1e11, "low": 0.95e11, "high": 1.05e11, "unit": "B/s", "source": "measured", "verdict": "stable"}}}
END
    "$BUILD/tests/made-runs" model.json "$1" "$2" "$3" 0.015 "${@:4}"
}

# edit FILE FILTER: applies a jq filter in place.
edit() {
    jq "$2" "$1" >edited && mv edited "$1"
}

# holds FILTER: the JSON in $output passes it.
holds() {
    jq -e "$1" <<<"$output"
}

# job FOLDER NODES [NODE:FACTOR]...: the samples of a job with an L1 and an L2, in which those nodes' L2 is slower.
job() {
    mkdir -p "$1/samples"
    awk -v nodes="$2" -v faults="${*:3}" 'BEGIN {
        for (i = split(faults, list, " "); i > 0; i--) { split(list[i], pair, ":"); slow[pair[1]] = pair[2] }
        print "{\"record\":\"header\",\"host\":\"n0\",\"format\":\"rafter-samples\",\"version\":1,\"suite\":\"roofs\",\"date\":\"2026-01-01T00:00:00Z\"}"
        print "{\"record\":\"topology\",\"device\":\"cpu\",\"model\":\"Alpha\",\"cores\":1}"
        print "{\"record\":\"crew\",\"device\":\"cpu\",\"threads\":1,\"cache_bytes\":[32768,1048576],\"cache_instances\":[1,1]}"
        for (size = 2048; size <= 2 ^ 26; size *= 2) {
            kind = size < 2 ^ 26 ? "\"bandwidth\",\"kernel\":\"load\",\"size\":" size ",\"bytes\":1e9" : "\"compute\",\"kernel\":\"fma\",\"isa\":\"avx2\",\"variant\":\"fma\",\"flops\":1e9"
            printf "{\"record\":\"case\",\"host\":\"n0\",\"id\":%d,\"device\":\"cpu\",\"precision\":\"fp64\",\"threads\":1,\"test\":%s}\n", ++id, kind
            for (node = 0; node < nodes; node++) {
                rate = size <= 32768 ? 300 : size <= 1048576 ? 150 * (node in slow ? slow[node] : 1) : 20
                seconds = (1 + 0.02 * sin(node * 1.7)) / rate
                printf "{\"record\":\"sample\",\"host\":\"n%d\",\"case\":%d,\"iterations\":1,\"seconds\":[%g,%g,%g,%g]}\n", node, id, seconds, seconds, seconds, seconds
            }
        }
        print "{\"record\":\"end\"}"
    }' >"$1/samples/roofs.jsonl"
}

# Fits without drawing.
quick_fit() {
    env PATH=/nonexistent "$BUILD/bin/rafter" fit "$1" | tr -s ' \n' ' '
}
