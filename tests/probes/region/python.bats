#!/usr/bin/env bats
# The region library's Python module.
# shellcheck disable=SC2154
load ../../support/common
load ../../support/points

# The distribution's packages are for this interpreter, whichever is first on the path.
PYTHON=/usr/bin/python3

setup() {
    needs $PYTHON
    cd "$BATS_TEST_TMPDIR" && mkdir tmp
    export PYTHONPATH=$BUILD/lib/rafter/python TMPDIR=$PWD/tmp OPENBLAS_NUM_THREADS=1
}

cases() {
    $PYTHON "$BATS_TEST_DIRNAME/cases.py" "$@"
}

needs_module() {
    $PYTHON -c "import $1" || { [ -z "${CI:-}" ] && skip "$1 is not installed"; }
}

# rows ROW...: the file has these, but for their seconds.
rows() {
    tail -n +2 rafter-regions.csv | cut -d, -f1-3,5- | diff - <(printf '%s\n' "$@")
}

@test "blocks nest, repeat and take further work" {
    cases nesting
    rows '"inner ü",52,16,2,1,,,,' '"outer",5,32,1,1,16,8,4,3'
    awk -F, 'NR == 2 { inner = $4 } NR == 3 { exit !(inner >= 0.02 && $4 >= inner) }' rafter-regions.csv
}

@test "an exception passes through, and its block does not count" {
    run -7 --separate-stderr cases raising
    [[ $output == *task*lost* && $stderr == *'"lost" was cut short in every call'*'"task" was cut short in 1'* ]]
    rows '"task",1,8,1,1,8,0,0,1'
}

@test "Ctrl-C and write() keep the finished blocks" {
    run -130 cases interrupted
    grep '^"task",145,88,' rafter-regions.csv
    [ -z "$(ls tmp)" ]
    cases killed
    rows '"task",1,8,1,1,8,0,0,1'
}

@test "a program that marks nothing leaves the file alone" {
    echo earlier >rafter-regions.csv
    $PYTHON -c 'import rafter_region'
    [ "$(<rafter-regions.csv)" = earlier ]
}

@test "threads and coroutines add up their work" {
    cases threads
    rows '"task",4,32,4,4,32,0,0,4'
    cases coroutines
    rows '"task",2,16,1,1'
}

@test "workers count in the main process's file, however they start" {
    for method in fork spawn forkserver forkserver+preload; do
        RAFTER_REGIONS=$method.csv run -0 cases pools $method
        [ -z "$output" ]
        grep -x '"task",145,88,[0-9.]*,11,\([12]\),88,0,0,\1' $method.csv
        grep -x '"met",2,16,[0-9.]*,2,2,16,0,0,2' $method.csv
        grep -x '"whole",1,8,[0-9.]*,1,1,8,0,0,2' $method.csv
        [ -z "$(ls tmp)" ]
    done
    cases forking
    grep -x '"around",1,8,[0-9.]*,1,1,8,0,0,' rafter-regions.csv
    grep '^"task",2,16,' rafter-regions.csv
}

@test "a worker whose main process would write nothing says so" {
    run -1 $PYTHON -c 'import multiprocessing
def task():
    from rafter_region import region
    with region("a", flops=1, bytes=1): pass
with multiprocessing.get_context("fork").Pool(1) as pool: pool.apply(task)'
    [[ $output == *"import rafter_region in the main process"* ]]
}

@test "mpi4py's ranks write a file each, which make one point" {
    needs mpirun
    needs_module mpi4py
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_mpi_yield_when_idle=1 \
        TMPDIR=/tmp mpirun -np 2 $PYTHON "$BATS_TEST_DIRNAME/cases.py" ranks </dev/null
    predict --points rafter-regions.{0,1}.csv
    holds '.points | length == 1 and .[0].flops == 3'
}

@test "numpy's blocks reach a chart" {
    needs gnuplot
    needs_module numpy
    cases arrays
    predict --points rafter-regions.csv
    holds '.points | map({(.name): .}) | add | (.["vector sum"] | .flops == 3e6 and (.intensity.dram | is(1 / 24))) and
        (.["matrix product"].intensity.dram | is(2e6 / 24e4))'
    rafter plot "$MACHINE" --points rafter-regions.csv -o chart.svg
    grep -q "vector sum" chart.svg
}

@test "misuse raises an error that names the cause" {
    while IFS='|' read -r code cause; do
        run -1 $PYTHON -c "from rafter_region import region; r = region('r', flops=1, bytes=1)"$'\n'"$code"
        [[ $output == *"$cause"* ]]
    done <<'END'
region(3)|TypeError: a region's name must be a str, not int
region(' ')|ValueError: a region's name must not be blank
region('a', flops='1')|TypeError: flops must be a number, not str
region('a', read=-1)|ValueError: read must be finite and not negative
region('a', flops=float('nan'))|ValueError: flops must be finite
region('a', bytes=1, read=1)|not both
region('a', bytes=1, threads=2)|takes threads only with read
region('a', threads=1.5)|TypeError: threads must be a whole number
region('a', threads=-1)|ValueError: threads must be from 1
with region('a', flops=1): pass|ValueError: region 'a' needs flops, and bytes
with r, r: pass|is already open
r.add(flops=1)|is not open
END
}

@test "the module finds its library through a link, and a stray copy says what is missing" {
    mkdir linked copied
    ln -s "$PYTHONPATH/rafter_region.py" linked
    cp "$PYTHONPATH/rafter_region.py" copied
    PYTHONPATH=linked $PYTHON -c 'import rafter_region'
    PYTHONPATH=copied run -1 $PYTHON -c 'import rafter_region'
    [[ $output == *"ImportError: cannot load Rafter's region library"*librafter-region.so.1*PYTHONPATH* ]]
}
