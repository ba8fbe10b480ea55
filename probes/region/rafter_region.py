"""Marks regions of a Python program for Rafter's roofline.

    from rafter_region import region

    with region("add", flops=a.size, read=2 * a.nbytes, written=a.nbytes, threads=1):
        numpy.add(b, c, out=a)

You state the work and the module takes the time. At exit it writes $RAFTER_REGIONS, or else
rafter-regions.csv, for `rafter plot --points`.
"""
from __future__ import annotations

import atexit
import ctypes
import math
import multiprocessing
import operator
import os
import shutil
import sys
import tempfile
import threading
from pathlib import Path
from types import TracebackType
from typing import SupportsFloat, SupportsIndex

__all__ = ["region", "write"]

_FOLDER_VARIABLE = "RAFTER_REGIONS_WORKERS"
_MOST_THREADS = 1_000_000


def _load() -> ctypes.PyDLL:
    path = Path(__file__).resolve().parent.parent.parent / "librafter-region.so.1"
    try:
        # PyDLL keeps the interpreter's lock; waiting to get it back would count as the region's time.
        library = ctypes.PyDLL(str(path))
    except OSError as error:
        raise ImportError(
            f"cannot load Rafter's region library: {error}. Leave this module in lib/rafter/python of an "
            "installation or of the build folder, and put that folder in PYTHONPATH") from None
    text, number = ctypes.c_char_p, ctypes.c_double
    signatures: dict[str, list[type]] = {
        "begin": [text], "cancel": [text], "gather": [text], "join": [text], "write": [],
        "end": [text, number, number], "end_mix": [text, number, number, number, number, ctypes.c_int]}
    for name, arguments in signatures.items():
        function = getattr(library, f"rafter_region_{name}")
        function.argtypes, function.restype = arguments, None
    return library


def _is_worker() -> bool:
    # A spawned worker imports the main module before it learns of its parent, and a fork server has none.
    return (multiprocessing.parent_process() is not None
            or getattr(multiprocessing.current_process(), "_inheriting", False)
            or sys.argv[:1] == ["-c"]
            and b"from multiprocessing.forkserver import main;" in Path("/proc/self/cmdline").read_bytes())


def _write_if_interrupted(folder: str, main_process: int) -> None:
    # After Ctrl-C, Python ends by the signal, and so the library's own exit handler does not run.
    if os.getpid() == main_process and isinstance(getattr(sys, "last_value", None), KeyboardInterrupt):
        write()
        if not hasattr(sys, "ps1"):
            shutil.rmtree(folder, ignore_errors=True)


def _connect() -> bool:
    """Returns whether this process's regions will reach a file."""
    if _is_worker():
        folder = os.environ.get(_FOLDER_VARIABLE, "")
        _library.rafter_region_join(os.fsencode(folder))
        return bool(folder)
    folder = os.path.join(tempfile.gettempdir(), f"rafter-regions-{os.urandom(12).hex()}")
    os.environ[_FOLDER_VARIABLE] = folder
    _library.rafter_region_gather(os.fsencode(folder))
    atexit.register(_write_if_interrupted, folder, os.getpid())
    return True


def _amount(what: str, value: SupportsFloat) -> float:
    if not hasattr(value, "__float__") or isinstance(value, str):
        raise TypeError(f"{what} must be a number, not {type(value).__name__}")
    amount = float(value)
    if not 0 <= amount < math.inf:
        raise ValueError(f"{what} must be finite and not negative, not {amount}")
    return amount


class region:
    """Times a `with` block. Blocks with one name add up, and may nest.

    Give `flops`, and either `bytes` or the mix: the bytes that are only `read`, only `written`, and
    `updated` (both, counted once). With the mix, `threads` says how many threads do the block's work.
    A block that raises an exception does not count.
    """

    __slots__ = ("_name", "_encoded", "_threads", "_stated", "_work", "_process", "_in_use")

    def __init__(self, name: str, *, flops: SupportsFloat | None = None, bytes: SupportsFloat | None = None,
                 read: SupportsFloat | None = None, written: SupportsFloat | None = None,
                 updated: SupportsFloat | None = None, threads: SupportsIndex = 0) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a region's name must be a str, not {type(name).__name__}")
        if not name.strip() or "\0" in name:
            raise ValueError(f"a region's name must not be blank or hold a NUL, as {name!r} does")
        if not hasattr(threads, "__index__"):
            raise TypeError(f"threads must be a whole number, not {type(threads).__name__}")
        self._threads = operator.index(threads)
        if not 0 <= self._threads <= _MOST_THREADS:
            raise ValueError(f"threads must be from 1 to {_MOST_THREADS}, or 0 for unknown, not {threads}")
        self._name, self._encoded = name, name.encode(errors="backslashreplace")
        self._process = 0
        self._in_use = threading.Lock()
        self._work: dict[str, float] = {}
        self._add(flops, bytes, read, written, updated)
        self._stated = self._work

    def add(self, *, flops: SupportsFloat | None = None, bytes: SupportsFloat | None = None,
            read: SupportsFloat | None = None, written: SupportsFloat | None = None,
            updated: SupportsFloat | None = None) -> None:
        """Adds work that is known only inside the block, such as a solver's iterations."""
        if not self._in_use.locked():
            raise RuntimeError(f"region {self._name!r} is not open; call add() inside its with block")
        self._add(flops, bytes, read, written, updated)

    def _add(self, *amounts: SupportsFloat | None) -> None:
        work = dict(self._work)
        for what, value in zip(("flops", "bytes", "read", "written", "updated"), amounts):
            if value is not None:
                work[what] = work.get(what, 0.0) + _amount(what, value)
        if "bytes" in work and ("read" in work or "written" in work or "updated" in work):
            raise ValueError(f"region {self._name!r} takes bytes or else read, written and updated, not both")
        if "bytes" in work and self._threads:
            raise ValueError(f"region {self._name!r} takes threads only with read, written or updated")
        self._work = work

    def __enter__(self) -> region:
        if not _is_connected:
            raise RuntimeError(f"no process would write region {self._name!r}; import rafter_region in the "
                               "main process before it starts its workers")
        if not self._in_use.acquire(blocking=False):
            raise RuntimeError(f"this region({self._name!r}) is already open; call region() for each block")
        self._work, self._process = self._stated, os.getpid()
        _library.rafter_region_begin(self._encoded)
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None,
                 traceback: TracebackType | None) -> None:
        try:
            # A block around a fork is the parent's.
            if self._process == os.getpid():
                self._end(has_failed=kind is not None)
        finally:
            self._in_use.release()

    def _end(self, has_failed: bool) -> None:
        work = self._work
        if has_failed:
            _library.rafter_region_cancel(self._encoded)
        elif "flops" not in work or len(work) < 2:
            _library.rafter_region_cancel(self._encoded)
            raise ValueError(f"region {self._name!r} needs flops, and bytes or else read, written or "
                             "updated; give them to region() or to its add()")
        elif "bytes" in work:
            _library.rafter_region_end(self._encoded, work["flops"], work["bytes"])
        else:
            _library.rafter_region_end_mix(self._encoded, work["flops"], work.get("read", 0.0),
                                           work.get("written", 0.0), work.get("updated", 0.0), self._threads)


def write() -> None:
    """Writes the file now, with the blocks so far, as a notebook needs. In a worker it does nothing."""
    _library.rafter_region_write()


_library = _load()
_is_connected = _connect()
