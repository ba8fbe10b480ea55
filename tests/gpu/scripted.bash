# shellcheck shell=bash
# Short runs of the GPU worker on the scripted device.
WORKER=$BUILD/tests/rafter-gpu-scripted
SMALL=(--seconds 0.3 --transfer-size 1MiB --study-size 16KiB --most-reuses 2 --sizes-per-octave 1)

# Fits ./run. `output` is its summary on one line.
summarize() {
    rafter fit run >/dev/null
    rafter show run --all >summary.txt
    output=$(tr -s ' \n' ' ' <summary.txt)
    echo "$output"
}

# measure SCRIPT [OPTION...]: a short run on a changed device, summarized.
measure() {
    rm -rf run
    mkdir -p run/samples
    SCRIPT=$1 "$WORKER" "${SMALL[@]}" "${@:2}" --out run/samples/gpu.jsonl
    summarize
}
