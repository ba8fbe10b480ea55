#!/usr/bin/env bats
# What MACHINE may be, and --set.
load ../support/common

# sheet LINE...: writes mine.ini.
sheet() {
    printf '%s\n' "$@" >mine.ini
}

@test "the XK6 keeps its spec figures beside the published ones" {
    [ "$(rafter get xk6 cpu.fp64.peak)" = 140800000000 ]
    [ "$(rafter get XK6 cpu.fp64.fma)" = 105340000000 ]
    [ "$(rafter get xk6 cpu.dram.bandwidth)" = 31160000000 ]
    [ "$(rafter get xk6 cpu.dram_spec.bandwidth)" = 51200000000 ]
    [ "$(rafter get xk6 cpu.l2.size)" = 2097152 ]
    [ "$(rafter show xk6 --json | jq -c '.figures | [."cpu.dram.bandwidth", ."cpu.dram_spec.bandwidth" | .source]')" = \
        '["published","spec"]' ]
}

@test "the paper's traffic becomes named bytes, at each process count" {
    near "$(rafter get xe6 cpu.streams19.copy)" 34.6e9 1e-9
    near "$(rafter get xe6 cpu.streams19.copy@threads=24)" 34.6e9 1e-9
    near "$(rafter get xe6 cpu.streams19.copy@threads=2)" 5.6e9 1e-9
    near "$(rafter get westmere cpu.streams2.copy@threads=12)" 26.7333e9 1e-5
    near "$(rafter show westmere --json | jq '.figures."cpu.streams19.copy".traffic')" 38.9e9 1e-9
}

@test "every reference machine has a roofline" {
    needs gnuplot
    for file in "$ROOT"/configs/machines/*.ini; do
        name=$(basename "$file" .ini)
        rafter plot "$name" -o "$name.svg"
    done
    grep -F 'DRAM: 51.2 GB/s (spec)' xk6.svg
    grep -F '211 GFLOP/s' xe6.svg
}

@test "a user's sheet reads the same as Windows saves it, and takes its file's name" {
    printf '\xef\xbb\xbf[Spec] \r\n; mine\r\nCPU.FP64.Peak="1.5 TFlops"\r\ncpu.fp32.peak = 3e12\r\n' >"my node.INI"
    printf '[published]\r\n  cpu.fp64.peak = 1.2 TFLOP/s # HPL\r\nmpi.inter.latency = 1.5\xc2\xa0\xc2\xb5s' >>"my node.INI"
    [ "$(rafter show "my node.INI" --json | jq -c '[.name, (.figures | map_values(.value))]')" = \
        '["my node",{"cpu.fp64.peak":1200000000000,"mpi.inter.latency":1.5e-06,"cpu.fp64.peak_spec":1500000000000,"cpu.fp32.peak":3000000000000}]' ]
}

@test "a sheet that could be misread is refused" {
    while IFS='|' read -r message section line; do
        sheet "$section" 'cpu.clock = 2 GHz' "$line"
        refuses 2 "$message" rafter show mine.ini
    done <<'END'
needs a unit after 140.8|[spec]|cpu.fp64.peak = 140.8
such as 51.2 GB/s|[spec]|mpi.inter.bandwidth = 100 Gb/s
such as 140.8 GFLOP/s|[spec]|cpu.fp64.peak = 51.2 GB/s
decimal point|[spec]|cpu.dram.bandwidth = 51,2 GB/s
write KiB|[spec]|cpu.l1.size = 32 KB
finite|[spec]|cpu.fp64.peak = inf
given twice|[spec]|cpu.clock = 3 GHz
unknown key cpu.dram.bandwith|[spec]|cpu.dram.bandwith = 1 GB/s
as in [published @threads=2]|[published]|cpu.dram.bandwidth@threads=2 = 1 GB/s
as traffic|[published]|cpu.streams19.best = 1 GB/s traffic
unknown section [measured]|[measured]|
figures go under|[machine]|
END
    sheet '[machine]' 'name = empty'
    refuses 2 "mine.ini: there is no figure" rafter show mine.ini
}

@test "a file comes before a reference machine, and an unknown name lists them" {
    refuses 2 "(westmere, xe6, xk6)" rafter show xk7
    mkdir xk6
    cp "$FIXTURES/exports/awkward.json" xk6/machine.json
    [ "$(rafter get xk6 cpu.cores)" = 4 ]
}

@test "--set takes keys that the machine lacks, facts, units, inf and 0" {
    while read -r assignment value; do
        [ "$(rafter get xk6 "${assignment%=*}" --set "$assignment")" = "$value" ]
    done <<'END'
cpu.dram.bandwidth=62.3e9 62300000000
cpu.dram_spec.bandwidth=1GiB/s 1073741824
mpi.inter.ring.latency@ranks=4=250ns 2.5e-07
mpi.intra.segment2.from=4KiB 4096
mpi.inter.bandwidth=inf inf
mpi.inter.latency=0 0
gpu1.h2d.pinned.bandwidth=25GB/s 25000000000
cpu.nodes=64 64
END
    [ "$(rafter show xe6 --json --set cpu.streams19.copy=2e9 | jq -c '.figures."cpu.streams19.copy" | [.source, .traffic]')" = \
        '["set",3000000000]' ]
}

@test "--set refuses misspelt keys and impossible values" {
    while read -r assignment message; do
        refuses 2 "$message" rafter show xk6 --set "$assignment"
    done <<'END'
cpu.dram.bandwith=1 unknown key
mpi.inner.latency=1 unknown key
cpu.dram.bandwidth@thread=1=1 unknown qualifier
cpu.dram.bandwidth@threads=1 unknown qualifier
cpu.cores@threads=1=1 takes no qualifier
cpu.cores=2.5 whole number
cpu.nodes=inf whole number
cpu.clock=-1 needs a number
cpu.clock=nan needs a number
cpu.clock= needs a number
cpu.clock KEY=VALUE
END
}
