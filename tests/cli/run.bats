#!/usr/bin/env bats
# A real run of the CPU suites, and the commands that read it. Nothing here depends on how fast it was.
load ../support/common

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    printf '[%s]\nseconds = 1\nsizes-per-octave = 1\nvector-widths = 1\ncache-multiple = 4\n' roofs memory >small.ini
    export RUN=$BATS_FILE_TMPDIR/run
    rafter run --suite roofs,memory --config small.ini --threads "$(($(nproc) > 1 ? 2 : 1))" --out "$RUN" >summary.txt 2>progress.txt
}

@test "a run leaves samples, a machine file, charts and a report, and says where" {
    for file in samples/roofs.jsonl samples/memory.jsonl machine.json report.html plots/roofline.{svg,gp,dat} \
        plots/{bandwidth-cpu,stream,streams19,stream-count,latency,scaling,numa,intensity,locality}.svg; do
        [ -s "$RUN/$file" ]
    done
    grep -q "$RUN/plots/roofline.svg" "$BATS_FILE_TMPDIR/summary.txt"
    grep -q '^Measuring roofs: about [0-9]* s left$' "$BATS_FILE_TMPDIR/progress.txt"
    xmllint --noout "$RUN"/plots/*.svg
}

@test "the contract's keys have values" {
    for key in cpu.clock cpu.fp{64,32}.peak cpu.fp64.{nofma,scalar,chain,divide} cpu.{l1,dram}.{bandwidth,latency} \
        cpu.l1.{load.bandwidth,capacity,small_pages.latency} cpu.dram.bandwidth@threads=1 cpu.stream.{copy,scale,add,triad} \
        cpu.streams19.{copy,best,update,power_of_two} cpu.streams{2,19}.copy@threads=1 cpu.numa.serial_touch.bandwidth \
        cpu.compiler.share cpu.cores; do
        run -0 --separate-stderr rafter get "$RUN" "$key"
        [[ $output =~ ^[0-9][0-9.e+-]*$ && $output != 0 ]]
    done
}

@test "machine.json says what produced it, and how far to trust each ceiling" {
    jq -e '.format == "rafter-machine" and .version == 1 and .partial == false and .settings["roofs.seconds"] == 1
        and .hardware["cpu.cores"] > 0 and (.provenance | has("date") and has("roofs.compiler"))
        and (.figures["cpu.l1.bandwidth"] | .counting == "named" and .per_cycle > 0 and .best >= .value
            and .value >= .median and has("kernel") and has("threads") and has("verdict"))
        and ([.figures | keys[] | select(startswith("cpu.numa.latency@domain="))] | length > 0)' "$RUN/machine.json"
}

@test "fit gives the same machine again, also from one worker's file alone" {
    rafter fit "$RUN" --out again >/dev/null
    cmp again/machine.json "$RUN/machine.json"
    cp "$RUN/samples/roofs.jsonl" node7.jsonl
    rafter fit node7.jsonl >/dev/null
    [ "$(rafter get node7-fit cpu.l1.bandwidth)" = "$(rafter get "$RUN" cpu.l1.bandwidth)" ]
}

@test "show prints the run's summary, its keys or JSON" {
    run -0 rafter show "$RUN/machine.json"
    [[ $(<"$BATS_FILE_TMPDIR/summary.txt") == "$output"* ]]
    [[ $output == *"FP64 peak"*"L1 bandwidth"*"STREAM triad"*"DRAM latency"*"Ridge point"* && $output != *2x19* ]]
    run -0 rafter show "$RUN" --all
    [[ $output == *"FP64 peak"*"Ridge point"*"STREAM"*"2x19"*"Latency"*"NUMA"* ]]
    rafter show "$RUN" --keys | grep -q '^  cpu.dram.update.bandwidth  '
    rafter show "$RUN" --json | cmp - "$RUN/machine.json"
}

@test "plot writes SVG, PNG and PDF, and its script draws the chart again" {
    for format in svg png pdf; do
        rafter plot "$RUN" -o "chart.$format"
    done
    grep -q 'ridge point' chart.svg
    [ "$(head -c 4 chart.png | tail -c 3)" = PNG ]
    [ "$(head -c 4 chart.pdf)" = %PDF ]
    rm chart.pdf
    gnuplot chart.gp
    [ -s chart.pdf ]
}

@test "names and paths stay text in gnuplot" {
    # shellcheck disable=SC2016
    name='a`touch ran`"; system("touch ran") @x '"'"'_b\n<c>'
    jq --arg name "$name" '.name = $name' "$RUN/machine.json" >odd.json
    rafter plot odd.json --chart stream -o '|touch ran.svg'
    rafter plot odd.json -o '< touch ran.svg'
    [[ ! -e ran && ! -e ran.svg && ! -e ran.dat ]]
    [[ $(xmllint --xpath 'string(/*)' './|touch ran.svg') == *"$name"* ]]
}

@test "without gnuplot only the pictures are missing" {
    PATH=$BUILD/bin run -0 rafter fit "$RUN" --out bare
    [[ $output == *"gnuplot is not installed"* ]]
    [[ -s bare/machine.json && -s bare/plots/roofline.gp && -s bare/plots/latency.dat ]]
    [ ! -e bare/plots/roofline.svg ]
}

@test "measure times one kernel" {
    run -0 rafter measure triad --size 24KiB --threads 1 --time 0.05 --json
    jq -e '.size == 24576 and .bandwidth.kernel == "triad" and (.bandwidth.value / .flops.value - 12 | fabs) < 1e-4
        and (.bandwidth.traffic / .bandwidth.value - 4 / 3 | fabs) < 1e-4' <<<"$output"
    run -0 rafter measure divide --isa scalar --precision fp32 --threads 1 --time 0.05
    [[ $output == "divide (scalar, fp32) on 1 thread, in registers"* ]]
}

@test "a run never overwrites another" {
    refuses 2 "already holds a run" rafter run --suite roofs --out "$RUN"
    refuses 1 "File exists" rafter-cpu --out "$RUN/samples/roofs.jsonl"
}

@test "progress on a terminal is one line that counts down" {
    needs script
    tiny_config
    script -qec "rafter run --suite roofs --config tiny.ini --out shown" /dev/null </dev/null >screen.txt
    grep -q $'\r\033\\[KMeasuring roofs: about 1 s left\r\033\\[K' screen.txt
}
