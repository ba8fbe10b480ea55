#!/usr/bin/env bats
# make compiles again what another compiler, other flags or another MPI would compile differently.
# shellcheck disable=SC2154,SC2016
load ../support/common

# compiles OBJECTS [SETTING...]: a make of one plain and one MPI object compiles just these.
compiles() {
    local made
    made=$(MAKEFLAGS='' make -j1 --no-print-directory -C "$ROOT" BUILD="$PWD/build" CC=cc CFLAGS=-O0 MPICC=mpicc NVCC=absent "${@:2}" \
        "$PWD/build/obj/common/failure.o" "$PWD/build/obj-mpi/common/size.o" | sed -n 's|^  CC .*/||p' | xargs)
    echo "compiled: $made"
    [ "$made" = "$1" ]
}

# mpi_module NAME: a folder with an mpicc that takes its MPI from the environment, as a site's wrapper may.
mpi_module() {
    mkdir "$1"
    printf '#!/bin/sh\n[ "$1" != -show ] || exec echo "cc -I$MPI_HOME"\nexec cc "$@"\n' >"$1/mpicc"
    chmod +x "$1/mpicc"
}

@test "another MPI behind the same name, another compiler and other flags each rebuild" {
    mpi_module first
    mpi_module second
    PATH=$PWD/first:$PATH
    compiles "failure.o size.o"
    compiles ""
    compiles size.o MPICC="$PWD/second/mpicc"
    compiles size.o
    export MPI_HOME=/other
    compiles size.o
    PATH=$PWD/second:$PATH
    compiles size.o
    compiles "failure.o size.o" CC=gcc
    compiles "failure.o size.o" CC=gcc CFLAGS="-O0 -DNAME='\"a, b\"'"
    compiles "" CC=gcc CFLAGS="-O0 -DNAME='\"a, b\"'"
}

@test "sudo make install keeps the toolchain of the build" {
    toolchain_plan() {
        MAKEFLAGS='' make --dry-run -C "$ROOT" BUILD="$PWD/build" NVCC=absent CFLAGS=-O1 install | grep -c '>.*/obj/toolchain$'
    }
    MAKEFLAGS='' make -C "$ROOT" BUILD="$PWD/build" NVCC=absent CFLAGS=-O0 "$PWD/build/obj/toolchain"
    [ "$(SUDO_USER='' toolchain_plan)" = 1 ]
    [ "$(SUDO_USER=someone toolchain_plan)" = 0 ]
}
