/* Programs that work, hang or crash in a known way. The first argument names one. */
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows only MPI_Wait and MPI_Waitall */
#define WORLD MPI_COMM_WORLD
#define APART __attribute__((noinline))

static int rank, ranks;

static void barrier(void)
{
    MPI_Barrier(WORLD);
}

APART static void receive_from(int source)
{
    MPI_Recv(NULL, 0, MPI_INT, source, 0, WORLD, MPI_STATUS_IGNORE);
}

static void talk_to_self(int tag, int count)
{
    for (int i = 0; i < count; i++)
        MPI_Sendrecv(NULL, 0, MPI_INT, rank, tag, NULL, 0, MPI_INT, rank, tag, WORLD, MPI_STATUS_IGNORE);
}

static void *exchange_by_tag(void *tag)
{
    for (int i = 0, own = *(int *)tag; i < 200; i++) {
        char out[8] = "", in[8];
        MPI_Request requests[2];
        MPI_Irecv(in, 8, MPI_CHAR, MPI_ANY_SOURCE, own, WORLD, &requests[0]);
        MPI_Isend(out, own, MPI_CHAR, rank, own, WORLD, &requests[1]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    return NULL;
}

static void threads(void)
{
    pthread_t started[3];
    int tags[] = {1, 2, 3};
    for (int i = 0; i < 3; i++)
        pthread_create(&started[i], NULL, exchange_by_tag, &tags[i]);
    for (int i = 0; i < 3; i++)
        pthread_join(started[i], NULL);
}

/* More requests in one call than the probe's ring has room for, and then polls. */
static void many(void)
{
    enum { COUNT = 20000 };
    static MPI_Request requests[COUNT];
    for (int i = 0; i < COUNT; i += 2) {
        MPI_Irecv(NULL, 0, MPI_INT, rank, 0, WORLD, &requests[i]);
        MPI_Isend(NULL, 0, MPI_INT, rank, 0, WORLD, &requests[i + 1]);
    }
    MPI_Waitall(COUNT, requests, MPI_STATUSES_IGNORE);
    for (int i = 0, flag = 0; i < 100000; i++)
        MPI_Iprobe(MPI_ANY_SOURCE, 0, WORLD, &flag, MPI_STATUS_IGNORE);
}

APART static void compute(void)
{
    for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 5;)
        for (volatile int i = 0; i < 1000000; i++)
            continue;
}

/* A timer must not cut the sleep short. */
static void work(void)
{
    compute();
    if (usleep(300000) != 0)
        MPI_Abort(WORLD, 9);
}

static void ping_pong(void)
{
    for (int i = 0; i < 10; i++) {
        if (rank == 0)
            usleep(20000);
        else
            receive_from(0);
        MPI_Send(NULL, 0, MPI_INT, 1 - rank, 0, WORLD);
        if (rank == 0)
            receive_from(1);
    }
}

static void newer_calls(void)
{
#if MPI_VERSION >= 4
    int out[8] = {0}, in[8];
    MPI_Request request;
    MPI_Isendrecv(out, 2, MPI_INT, rank, 1, in, 2, MPI_INT, rank, 1, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Alltoallv_c(out, (MPI_Count[]){1, 1}, (MPI_Aint[]){0, 1}, MPI_INT, in, (MPI_Count[]){1, 1},
                    (MPI_Aint[]){0, 1}, MPI_INT, WORLD);
    MPI_Bcast_init(out, 3, MPI_INT, 1, WORLD, MPI_INFO_NULL, &request);
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);
#endif
}

static void no_room(void)
{
    if (rank == 1)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){400000, 400000});
    talk_to_self(0, 10000);
}

APART static void sleep_for_good(void)
{
    for (;;)
        sleep(100);
}

static void sleeper(void)
{
    if (rank == 2)
        sleep_for_good();
    barrier();
}

static void deadlock(void)
{
    if (rank < 2)
        receive_from(1 - rank);
    barrier();
}

/* Rank 0 polls for rank 1, which waits in a part of the world for rank 2, which has finished. */
static void chain(void)
{
    MPI_Comm part;
    MPI_Request request;
    MPI_Comm_split(WORLD, rank > 0, 0, &part);
    if (rank == 1)
        MPI_Barrier(part);
    if (rank > 0)
        return;
    MPI_Irecv(NULL, 0, MPI_INT, 1, 0, WORLD, &request);
    for (int flag = 0; !flag; usleep(1000))
        MPI_Test(&request, &flag, MPI_STATUS_IGNORE);
}

static void mismatch(void)
{
    int value = 0;
    if (rank == 1)
        MPI_Bcast(&value, 1, MPI_INT, 0, WORLD);
    barrier();
}

/* Only rank 1 goes on calling MPI, for several times the limit. */
static void slow(void)
{
    for (int i = 0; rank == 1 && i < 200; i++) {
        talk_to_self(0, 1);
        usleep(10000);
    }
}

APART static int overflow(volatile int depth) /* NOLINT(misc-no-recursion) */
{
    volatile char frame[4096] = {1};
    return depth < 0 ? 0 : overflow(depth + 1) + frame[0];
}

APART static void end_by(const char *how)
{
    int *volatile nowhere = NULL;
    void (*volatile nothing)(void) = NULL;
    struct stat status = {0};
    if (strcmp(how, "fault") == 0)
        *nowhere = 1; /* NOLINT(clang-analyzer-core.NullDereference) */
    if (strcmp(how, "overflow") == 0 && setrlimit(RLIMIT_STACK, &(struct rlimit){1 << 20, 1 << 20}) == 0)
        overflow(0);
    if (strcmp(how, "abort") == 0)
        MPI_Abort(WORLD, 7);
    if (strcmp(how, "error") == 0)
        MPI_Send(NULL, 0, MPI_INT, 99, 0, WORLD);
    if (strcmp(how, "null") == 0)
        nothing(); /* NOLINT(clang-analyzer-core.CallAndMessage) */
    if (strcmp(how, "exit") == 0)
        exit(5);

    while (strcmp(how, "kill") == 0 && stat("trace/events/1.events", &status) == 0 && status.st_size < 9600)
        usleep(10000);
    raise(SIGKILL);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {{"barrier", barrier}, {"threads", threads},     {"many", many},
                  {"work", work},       {"ping-pong", ping_pong}, {"newer", newer_calls},
                  {"no-room", no_room}, {"sleeper", sleeper},     {"deadlock", deadlock},
                  {"chain", chain},     {"mismatch", mismatch},   {"slow", slow}};
    int granted = 0;
    MPI_Init_thread(&argc, &argv, strcmp(argv[1], "threads") ? MPI_THREAD_SINGLE : MPI_THREAD_MULTIPLE,
                    &granted);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        if (strcmp(argv[1], scenes[i].name) == 0)
            scenes[i].play();
    if (strcmp(argv[1], "end") == 0) {
        talk_to_self(0, 100);
        barrier();
        if (rank == 1)
            end_by(argv[2]);
        receive_from(1);
    }
    MPI_Finalize();
    if (rank == 0)
        printf("%d ranks are done\n", ranks);
    return 0;
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */
