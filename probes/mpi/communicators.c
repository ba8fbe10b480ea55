/* The table of communicators. */
#include "probes/mpi/communicators.h"

#include <errno.h>
#include <stdlib.h>

#include "probes/mpi/stream.h"

/* Keeps TRACE_OUTSIDE apart from the 0 of a rank that is not known yet. */
enum { RANK_BIAS = 3 };

Map communicators;
static MPI_Group world;

/* Open MPI searches the whole world for each rank, so none is translated before it is needed. */
static int32_t world_rank(MPI_Group group, int rank)
{
    int found = MPI_UNDEFINED;
    PMPI_Group_translate_ranks(group, 1, &rank, world, &found);
    return found == MPI_UNDEFINED ? TRACE_OUTSIDE : found;
}

int32_t communicator_peer(Communicator *communicator, int rank)
{
    if (communicator && rank == MPI_ANY_SOURCE)
        return TRACE_ANY;
    if (!communicator || rank < 0 || rank >= communicator->peer_count)
        return NO_PEER;
    if (communicator->record.number == 0)
        return rank;
    uint32_t *known = &communicator->world_ranks[rank];
    if (!*known)
        *known = (uint32_t)(world_rank(communicator->peers, rank) + RANK_BIAS);
    return (int32_t)*known - RANK_BIAS;
}

static Communicator *add(MPI_Comm handle, MPI_Comm like, uint64_t identity)
{
    static uint32_t count;
    TraceCommunicator record = {.type = TRACE_COMMUNICATOR, .number = count++, .identity = identity};
    int is_inter = 0;
    PMPI_Comm_test_inter(like, &is_inter);
    PMPI_Comm_rank(like, &record.rank);
    PMPI_Comm_size(like, &record.size);
    if (is_inter)
        PMPI_Comm_remote_size(like, &record.remote_size);
    int peer_count = is_inter ? record.remote_size : record.size;
    record.size += record.remote_size;
    Communicator *made = allocate(1, sizeof *made + (size_t)peer_count * sizeof(uint32_t));
    if (!made)
        return NULL;
    *made = (Communicator){
        .record = record, .holders = 1, .peer_count = peer_count, .world_ranks = (uint32_t *)(made + 1)};
    (is_inter ? PMPI_Comm_remote_group : PMPI_Comm_group)(like, &made->peers);
    communicator_forget(handle);
    if (!map_add(&communicators, &made->entry, (Word)handle)) {
        stream_fail(ENOMEM);
        communicator_release(made);
        return NULL;
    }
    stream_add(&(TraceRecord){.communicator = record}, 1);
    return made;
}

/* Hashes a group's size and its first `most` members. */
static uint64_t hash_group(MPI_Group group, int most)
{
    int size = 0;
    PMPI_Group_size(group, &size);
    uint64_t hash = (uint64_t)size;
    for (int rank = 0; rank < size && rank < most; rank++)
        hash = hash_with(hash, (uint64_t)world_rank(group, rank));
    PMPI_Group_free(&group);
    return hash;
}

/* The sum is the same from both sides of an intercommunicator. */
static uint64_t hash_members(MPI_Comm handle, int most)
{
    MPI_Group group;
    int is_inter = 0;
    PMPI_Comm_test_inter(handle, &is_inter);
    PMPI_Comm_group(handle, &group);
    uint64_t hash = hash_group(group, most);
    if (!is_inter)
        return hash;
    PMPI_Comm_remote_group(handle, &group);
    return hash + hash_group(group, most);
}

/* The communicators that one call makes have no member in common, so the first tells them apart. */
void communicator_derive(const Communicator *parent, MPI_Comm handle, MPI_Comm like)
{
    add(handle, like,
        hash_with(hash_with(parent->record.identity, parent->collectives), hash_members(like, 1)));
}

/* Without a parent in common, its members still agree on how many they have made with just each other. */
Communicator *communicator_need(MPI_Comm handle)
{
    typedef struct {
        MapEntry entry;
        uint64_t made;
    } Company;
    static Map companies;
    Communicator *known = communicator_find(handle);
    if (known)
        return known;
    uint64_t members = hash_members(handle, INT32_MAX);
    Company *company = map_find(&companies, members);
    if (!company && (company = allocate(1, sizeof *company)))
        map_add(&companies, &company->entry, members);
    return company ? add(handle, handle, hash_with(members, company->made++)) : NULL;
}

void communicators_start(void)
{
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    add(MPI_COMM_WORLD, MPI_COMM_WORLD, TRACE_WORLD_IDENTITY);
}

Communicator *communicator_find(MPI_Comm handle)
{
    return map_find(&communicators, (Word)handle);
}

void communicator_forget(MPI_Comm handle)
{
    Communicator *known = communicator_find(handle);
    if (!known || handle == MPI_COMM_WORLD)
        return;
    map_remove(&communicators, &known->entry);
    communicator_release(known);
}

Communicator *communicator_hold(Communicator *communicator)
{
    communicator->holders++;
    return communicator;
}

void communicator_release(Communicator *communicator)
{
    if (--communicator->holders > 0)
        return;
    PMPI_Group_free(&communicator->peers);
    free(communicator);
}
