#!/usr/bin/env bats
# The region library, from C, C++ and Fortran, and its example.
# shellcheck disable=SC2154
load ../../support/common
load ../../support/points

cases() {
    "$BUILD/tests/region_cases" "$1"
}

# compile COMPILER ARGUMENT...: builds ./program as a user would.
compile() {
    local flags
    read -ra flags <<<"$(PKG_CONFIG_PATH=$BUILD/lib/pkgconfig pkg-config --cflags --libs rafter-region) $(<"$BUILD/tests/region-flags")"
    "$@" "${flags[@]}" -lm -o program
}

@test "nested and recursive regions are timed from their outermost begin" {
    cases nesting
    diff - rafter-regions.csv <<'END'
name,flops,bytes,seconds,calls,threads
"inner",20,40,7.000000000,2,1
"outer",101,202,9.000000000,1,1
END
}

@test "threads at once share their time, and threads in turn add it up" {
    cases together
    grep -x '"shared",8000,64000,1000.000000000,4000,4' rafter-regions.csv
    cases in-turn
    grep -x '"shared",8000,64000,4000.000000000,4000,1' rafter-regions.csv
}

@test "names are copied, and come back as they were" {
    RAFTER_REGIONS=names.csv cases names
    grep -F "\"'=1+1\"" names.csv
    predict --points names.csv
    holds '[.points[:2][].name] == ["# a, \"b\"", "=1+1"] and (.points | length) == 1002'
    holds 'all(.points[2:][]; .flops == 2 * ((.name[5:] | tonumber) + 1))'
}

@test "misused regions are named and left out" {
    run --separate-stderr cases misuse
    [[ $status == 0 && $stderr == *'"good" is still open'*'"negative"'*'"unbegun"'*'"unended" never ended'* ]]
    [ "$(tail -n +2 rafter-regions.csv)" = '"good",1,1,1.000000000,1,1' ]
}

@test "a failed write is reported and leaves the exit status alone" {
    RAFTER_REGIONS=missing/out.csv run --separate-stderr cases nesting
    [[ $status == 0 && $stderr == *"cannot write missing/out.csv: No such file"* ]]
}

@test "a forked child writes nothing" {
    cases forking
    [ ! -e rafter-regions.csv ]
}

@test "workers at once share their time, and pools in turn add it up" {
    WORKERS=$PWD/workers cases pools
    grep -x '"task",41,81,41.000000000,5,2' rafter-regions.csv
    [ ! -e workers ]
    WORKERS=$PWD/missing/workers run --separate-stderr cases pools
    [[ $status == 0 && $stderr == *"cannot record in $PWD/missing/workers, so its work is missing"* ]]
}

@test "a cancelled call adds neither time nor work" {
    run --separate-stderr cases cancelling
    [[ $stderr == *'"never" was cut short in every call'*'"twice" was cut short in 1 of'* ]]
    [ "$(tail -n +2 rafter-regions.csv)" = '"twice",2,4,6.000000000,2,1' ]
}

@test "the shared library has a soname, and exports the header's functions alone" {
    needs readelf nm
    readelf -d "$BUILD/lib/librafter-region.so.1" | grep -F 'soname: [librafter-region.so.1]'
    diff <(nm -D --defined-only "$BUILD/lib/librafter-region.so.1" | awk '$3 !~ /^_/ { print $3 }' | sort) \
        <(grep -oE '^void \w+' "$BUILD/include/rafter_region.h" | cut -d' ' -f2 | sort)
}

@test "a program starts without a library path, and has the shared library only if it asks" {
    needs readelf
    printf '#include <rafter_region.h>\n#include <unistd.h>\nint main(void) { %s }\n' \
        'rafter_region_begin("a"); usleep(1); rafter_region_end("a", 1, 8);' >main.c
    compile cc main.c
    [[ $(readelf -d program) != *librafter-region* ]]
    read -ra flags < <(PKG_CONFIG_PATH=$BUILD/lib/pkgconfig pkg-config --cflags --libs rafter-region-shared)
    cc main.c "${flags[@]}" -o shared
    [[ $(readelf -d shared) == *librafter-region.so.1* ]]
    for program in program shared; do
        env -u LD_LIBRARY_PATH RAFTER_REGIONS=$program.csv ./$program
        grep '^"a",1,8,' $program.csv
    done
}

@test "a batch script is not a rank, but its job step is" {
    SLURM_PROCID=0 SLURM_NTASKS=4 cases nesting
    SLURM_PROCID=3 SLURM_STEP_NUM_TASKS=4 cases nesting
    [ "$(echo rafter-regions*)" = "rafter-regions.3.csv rafter-regions.csv" ]
}

@test "MPI ranks write a file each, which make one point" {
    needs mpirun
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1 \
        mpirun -np 2 "$BUILD/tests/region_cases" nesting </dev/null
    predict --points rafter-regions.*.csv
    holds '.points | length == 2 and (.[0] | .name == "inner" and .flops == 40 and .seconds == 7)'
}

@test "C++ marks regions on OpenMP threads" {
    needs g++
    cat >main.cpp <<'END'
#include <rafter_region.h>
#include <string>
#include <unistd.h>
int main()
{
#pragma omp parallel num_threads(3)
    {
        rafter_region_begin(std::string("part").c_str());
        usleep(1000);
        rafter_region_end_n("partly", 4, 5, 40);
    }
}
END
    compile g++ -fopenmp main.cpp
    ./program
    grep -x '"part",15,120,[0-9.]*,3,3' rafter-regions.csv
}

@test "Fortran marks regions through its module" {
    needs gfortran
    cat >main.f90 <<'END'
program main
    use rafter_region
    character(len=20) :: padded = 'daxpy'
    call rafter_region_begin(padded)
    print *, padded
    call rafter_region_end('daxpy', 2d3, 24d3)
end program
END
    compile gfortran -std=f2003 "$(PKG_CONFIG_PATH=$BUILD/lib/pkgconfig pkg-config --variable=fortran_source rafter-region)" main.f90
    ./program
    grep -x '"daxpy",2000,24000,[0-9.]*,1,1' rafter-regions.csv
}

@test "the example goes from source to a chart" {
    needs gnuplot
    cp "$ROOT"/examples/{Makefile,kernels.c} .
    MAKEFLAGS='' make -s CC=cc RAFTER_PREFIX="$BUILD" MACHINE="$MACHINE" SIZES="102 128" CFLAGS="-O1 $(<"$BUILD/tests/region-flags")"
    for name in "5-point stencil" "naive product" "blocked product"; do grep -q "$name" kernels.svg; done
    predict --points rafter-regions.csv
    holds '[.points[] | .flops, .intensity.dram] == [400000, 0.25, 4194304, 8, 4194304, 8]'
}

@test "a mix and a team reach the file from C and Fortran" {
    needs gfortran
    cat >mix.c <<'END'
#include <rafter_region.h>
void from_fortran(void);
int main(void)
{
    for (int i = 0; i < 2; i++) {
        rafter_region_begin("c");
        rafter_region_begin("plain");
        from_fortran();
        rafter_region_end("plain", 1, 8);
        rafter_region_end_mix("c", 2, 16, 8, 4, 3);
    }
}
END
    cat >mix.f90 <<'END'
subroutine from_fortran() bind(c)
    use rafter_region
    call rafter_region_begin('f')
    call rafter_region_end_mix('f  ', 1d0, 0d0, 0d0, 8d0, 0)
end subroutine
END
    compile gfortran -I"$BUILD/include" "$BUILD/include/rafter_region.f90" mix.f90 mix.c
    ./program
    cut -d, -f1-3,5- rafter-regions.csv | diff - <(printf '%s\n' name,flops,bytes,calls,threads,read,written,updated,team \
        '"c",4,64,2,1,32,16,8,3' '"f",2,32,2,1,0,0,16,' '"plain",2,16,2,1,,,,')
}
