"""Spack's recipe for Rafter. docs/installing.md shows its use."""

import os
from typing import List

from spack.package import *


class Rafter(MakefilePackage):
    """Microbenchmarks that measure a machine's ceilings, draw its roofline and feed performance models."""

    # The source archive is the one that make dist writes, taken from the current folder.
    manual_download = True
    url = f"file://{os.getcwd()}/rafter-1.0.0.tar.gz"

    license("BSD-3-Clause")

    version("1.0.0")

    variant("mpi", default=True, description="Build the MPI workers")
    variant("cuda", default=False, description="Build the GPU worker")
    variant("charts", default=True, description="Draw the charts with gnuplot")
    variant("analysis", default=True, description="Symbols, counters, METIS, OTF2 and YAML")

    depends_on("c", type="build")
    depends_on("cxx", type="build", when="+cuda")
    depends_on("pkgconfig", type="build")
    depends_on("glib")
    depends_on("jansson")
    depends_on("hwloc@2:")
    depends_on("mpi@3:", when="+mpi", type=("build", "link", "run"))
    depends_on("cuda", when="+cuda")
    depends_on("gnuplot@5.2:+cairo", when="+charts", type="run")
    depends_on("elfutils", when="+analysis")
    depends_on("papi", when="+analysis")
    depends_on("metis@5:", when="+analysis")
    depends_on("otf2@3:", when="+analysis")
    depends_on("libyaml", when="+analysis")

    conflicts("%gcc@:7")

    # Spack has no recipe for libcsv, which is one C file.
    resource(
        name="libcsv",
        url="https://downloads.sourceforge.net/project/libcsv/libcsv/libcsv-3.0.3/libcsv-3.0.3.tar.gz",
        sha256="d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4",
        placement="libcsv",
    )

    @run_before("build")
    def build_libcsv(self) -> None:
        with working_dir(join_path(self.stage.source_path, "libcsv")):
            Executable(os.environ["CC"])("-O2", "-fPIC", "-c", "libcsv.c")
            Executable("ar")("rcs", "libcsv.a", "libcsv.o")

    @property
    def build_targets(self) -> List[str]:
        """Make leaves out a worker whose compiler it cannot find."""
        spec = self.spec
        mpicc = spec["mpi"].mpicc if spec.satisfies("+mpi") else "no-mpicc"
        nvcc = spec["cuda"].prefix.bin.nvcc if spec.satisfies("+cuda") else "no-nvcc"
        return [f"MPICC={mpicc}", f"NVCC={nvcc}", "CPPFLAGS=-isystem libcsv", "LDFLAGS=-Llibcsv"]

    @property
    def install_targets(self) -> List[str]:
        return ["install", f"PREFIX={self.prefix}", *self.build_targets]
