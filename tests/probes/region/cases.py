"""Uses and misuses of the Python module, chosen by name."""
import asyncio
import concurrent.futures
import multiprocessing
import os
import signal
import sys
import threading
import time

from rafter_region import region, write


def task(flops=1):
    with region("task", flops=flops, read=8, threads=1):
        time.sleep(0.001)


def nesting():
    again = region("inner ü", flops=1, bytes=8)
    with region("outer", flops=5, read=16, written=8, updated=4, threads=3):
        for steps in (2, 3):
            with again as inner:
                inner.add(flops=10 * steps)
                time.sleep(0.01)


def raising():
    task()
    for name in ("task", "lost"):
        try:
            with region(name, flops=100, read=100):
                raise KeyError(name)
        except KeyError as error:
            print(error)
    sys.exit(7)


def interrupted():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    pools("fork")
    with region("task", flops=100, read=100):
        signal.raise_signal(signal.SIGINT)


def killed():
    task()
    write()
    task()
    os._exit(0)


def threads():
    barrier = threading.Barrier(4)

    def part(_):
        with region("task", flops=1, read=8, threads=1):
            barrier.wait()

    with concurrent.futures.ThreadPoolExecutor(4) as executor:
        list(executor.map(part, range(4)))


def coroutines():
    async def part():
        with region("task", flops=1, bytes=8):
            await asyncio.sleep(0.001)

    async def both():
        await asyncio.gather(part(), part())

    asyncio.run(both())


def meet(barrier):
    with region("met", flops=1, read=8, threads=1):
        barrier.wait()


def pools(method):
    context = multiprocessing.get_context(method.split("+")[0])
    if method.endswith("+preload"):
        context.set_forkserver_preload(["rafter_region"])
    task(100)
    with region("whole", flops=1, read=8, threads=2):
        with context.Pool(2) as pool:
            pool.map(task, range(10))
        barrier = context.Barrier(2)
        workers = [context.Process(target=meet, args=(barrier,)) for _ in range(2)]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()


def forking():
    with region("around", flops=1, read=8):
        child = os.fork()
        task()
    if child:
        os.waitpid(child, 0)


def ranks():
    from mpi4py import MPI
    task(MPI.COMM_WORLD.rank + 1)


def arrays():
    import numpy
    a, b, c = numpy.ones((3, 1_000_000))
    for _ in range(numpy.int64(3)):
        with region("vector sum", flops=numpy.int64(a.size), read=2 * a.nbytes, written=a.nbytes, threads=1):
            numpy.add(b, c, out=a)
    matrix = numpy.ones((100, 100))
    with region("matrix product", flops=numpy.float32(2e6), bytes=3 * matrix.nbytes):
        matrix @ matrix


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
