/* The team of all ranks in MPI_COMM_WORLD. MPI's default handler ends the job on any error. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#include "drivers/harness/team.h"

struct TeamLink {
    MPI_Comm communicator[2];
};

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
