/* The team of all ranks in MPI_COMM_WORLD. MPI's default handler ends the job on any error. */
#include <errno.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "common/stack_report.h"
#include "drivers/harness/team.h"

struct TeamLink {
    MPI_Comm communicator[2];
};

/* A signal handler can reach nothing else. */
static StackOrigin origin;

static void write_stack(StackCause cause, int number, const void *context)
{
    StackReport report;
    stack_report_begin(&report, STDERR_FILENO, (StackOrigin){origin.rank, origin.ranks, 0, cause, number},
                       context);
    stack_report_end(&report);
}

static void on_crash(int number, const void *context)
{
    write_stack(STACK_SIGNALLED, number, context);
}

/* Only the main thread calls MPI, but any may get the signal. */
static void on_question(int number, siginfo_t *info, void *context)
{
    int saved = errno;
    if (syscall(SYS_gettid) == getpid())
        write_stack(STACK_ASKED, 0, context);
    else
        syscall(SYS_tgkill, getpid(), getpid(), number);
    errno = saved;
}

/* Unlike the MPI probe, two handlers add nothing to the times that are measured. */
static void offer_stacks(const Team *team)
{
    origin = (StackOrigin){.rank = team->rank[TEAM_WORLD], .ranks = team->size[TEAM_WORLD]};
    stack_catch_crashes(on_crash);
    sigaction(STACK_SIGNAL,
              &(struct sigaction){.sa_sigaction = on_question, .sa_flags = SA_SIGINFO | SA_RESTART}, NULL);
}

void team_start(Team *team, TeamThreads threads, int *argc, char ***argv)
{
    int granted = 0, length = 0;
    int wanted = threads == TEAM_MANY_THREADS ? MPI_THREAD_FUNNELED : MPI_THREAD_SINGLE;
    MPI_Init_thread(argc, argv, wanted, &granted);
    *team = (Team){.forbids_threads = granted < wanted, .link = malloc(sizeof *team->link)};
    if (!team->link)
        abort();
    MPI_Comm *communicator = team->link->communicator;
    communicator[TEAM_WORLD] = MPI_COMM_WORLD;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &communicator[TEAM_NODE]);
    for (int scope = TEAM_WORLD; scope <= TEAM_NODE; scope++) {
        MPI_Comm_rank(communicator[scope], &team->rank[scope]);
        MPI_Comm_size(communicator[scope], &team->size[scope]);
    }
    char name[MPI_MAX_PROCESSOR_NAME];
    MPI_Get_processor_name(name, &length);
    snprintf(team->host, sizeof team->host, "%.*s", HOST_NAME_BYTES - 1, name);
    offer_stacks(team);
}

void team_stop(Team *team)
{
    MPI_Comm_free(&team->link->communicator[TEAM_NODE]);
    free(team->link);
    MPI_Finalize();
}

double team_seconds(void)
{
    return MPI_Wtime();
}

void team_barrier(const Team *team, TeamScope scope)
{
    MPI_Barrier(team->link->communicator[scope]);
}

double team_maximum(const Team *team, TeamScope scope, double value)
{
    double maximum = 0;
    MPI_Allreduce(&value, &maximum, 1, MPI_DOUBLE, MPI_MAX, team->link->communicator[scope]);
    return maximum;
}

void team_gather(const Team *team, TeamScope scope, const void *mine, size_t bytes, void *all)
{
    MPI_Comm communicator = team->link->communicator[scope];
    if (scope == TEAM_WORLD)
        MPI_Gather(mine, (int)bytes, MPI_BYTE, all, (int)bytes, MPI_BYTE, 0, communicator);
    else
        MPI_Allgather(mine, (int)bytes, MPI_BYTE, all, (int)bytes, MPI_BYTE, communicator);
}
