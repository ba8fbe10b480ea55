/* Makes each kind of call once, on three ranks. every_call.txt has what rank 1 must record. */
#include <mpi.h>
#include <stddef.h>

/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it knows only MPI_Wait and MPI_Waitall */
#define WORLD MPI_COMM_WORLD

static int rank, out[64], in[64];

static void send_to_rank_1(void)
{
    for (int tag = 1; tag <= 9; tag++)
        MPI_Send(out, tag, MPI_INT, 1, tag, WORLD);
    for (int i = 0; i < 7; i++)
        MPI_Recv(in, 64, MPI_INT, 1, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
}

static void receives(void)
{
    MPI_Request requests[2] = {MPI_REQUEST_NULL};
    MPI_Message message;
    MPI_Status status;
    int flag = 0, which[2];
    MPI_Recv(in, 64, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
    MPI_Irecv(in, 8, MPI_INT, MPI_ANY_SOURCE, 3, WORLD, &requests[0]);
    MPI_Irecv(in + 8, 8, MPI_INT, 2, MPI_ANY_TAG, WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    MPI_Probe(MPI_ANY_SOURCE, 4, WORLD, &status);
    MPI_Irecv(in, 8, MPI_INT, 2, 4, WORLD, &requests[1]);
    MPI_Waitany(2, requests, which, &status);
    MPI_Mprobe(MPI_ANY_SOURCE, 5, WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in, 64, MPI_INT, &message, MPI_STATUS_IGNORE);
    while (!flag)
        MPI_Improbe(2, 6, WORLD, &flag, &message, &status);
    MPI_Imrecv(in, 64, MPI_INT, &message, &requests[1]);
    MPI_Waitsome(2, requests, &flag, which, MPI_STATUSES_IGNORE);
    MPI_Recv_init(in, 64, MPI_INT, 2, MPI_ANY_TAG, WORLD, &requests[0]);
    MPI_Start(&requests[0]);
    for (flag = 0; !flag;)
        MPI_Test(&requests[0], &flag, MPI_STATUS_IGNORE);
    MPI_Startall(1, requests);
    MPI_Wait(&requests[0], &status);
    MPI_Wait(&requests[0], &status);
    MPI_Request_free(&requests[0]);
    MPI_Irecv(in, 1, MPI_INT, 0, 99, WORLD, &requests[0]);
    MPI_Cancel(&requests[0]);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    MPI_Sendrecv(out, 2, MPI_INT, 2, 20, in, 64, MPI_INT, 2, 9, WORLD, MPI_STATUS_IGNORE);
}

static void sends(void)
{
    static char buffer[1024];
    MPI_Request requests[3];
    MPI_Datatype strided;
    MPI_Type_vector(3, 2, 4, MPI_INT, &strided);
    MPI_Type_commit(&strided);
    MPI_Ssend(out, 1, strided, 2, 21, WORLD);
    MPI_Type_free(&strided);
    MPI_Buffer_attach(buffer, sizeof buffer);
    MPI_Bsend(out, 0, MPI_INT, 2, 22, WORLD);
    MPI_Send(out, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD);
    MPI_Send_init(out, 5, MPI_INT, 2, 23, WORLD, &requests[0]);
    for (int i = 0; i < 2; i++) {
        MPI_Start(&requests[0]);
        MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    }
    MPI_Request_free(&requests[0]);
    MPI_Issend(out, 1, MPI_INT, 2, 24, WORLD, &requests[0]);
    MPI_Irecv(in, 1, MPI_INT, MPI_PROC_NULL, 0, WORLD, &requests[1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    MPI_Isend(out, 1, MPI_INT, 2, 25, WORLD, &requests[2]);
    MPI_Request_free(&requests[2]);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    if (MPI_Send(out, 1, MPI_INT, 77, 0, WORLD) == MPI_SUCCESS)
        MPI_Abort(WORLD, 1);
}

static void collectives(void)
{
    const int counts[] = {1, 2, 3}, own[] = {rank + 1, rank + 1, rank + 1}, places[] = {0, 8, 16};
    const MPI_Datatype types[] = {MPI_INT, MPI_INT, MPI_INT};
    MPI_Request request;
    MPI_Barrier(WORLD);
    MPI_Bcast(out, 3, MPI_INT, 0, WORLD);
    MPI_Bcast(out, 3, MPI_INT, 1, WORLD);
    MPI_Reduce(out, in, 2, MPI_INT, MPI_SUM, 2, WORLD);
    MPI_Iallreduce(MPI_IN_PLACE, in, 5, MPI_INT, MPI_SUM, WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Gather(rank == 1 ? MPI_IN_PLACE : out, 2, rank == 1 ? MPI_DATATYPE_NULL : MPI_INT, in, 2, MPI_INT, 1,
               WORLD);
    MPI_Gatherv(out, rank + 1, MPI_INT, in, rank ? NULL : counts, places, rank ? MPI_DATATYPE_NULL : MPI_INT,
                0, WORLD);
    MPI_Scatterv(out, counts, places, MPI_INT, rank == 1 ? MPI_IN_PLACE : in, rank + 1, MPI_INT, 1, WORLD);
    MPI_Allgatherv(out, rank + 1, MPI_INT, in, counts, places, MPI_INT, WORLD);
    MPI_Alltoall(out, 2, MPI_INT, in, 2, MPI_INT, WORLD);
    MPI_Alltoallv(out, counts, places, MPI_INT, in, own, places, MPI_INT, WORLD);
    MPI_Alltoallw(out, counts, (int[]){0, 32, 64}, types, in, own, (int[]){0, 32, 64}, types, WORLD);
    MPI_Reduce_scatter(out, in, counts, MPI_INT, MPI_SUM, WORLD);
    MPI_Exscan(out, in, 1, MPI_INT, MPI_SUM, WORLD);
}

static void communicators(void)
{
    MPI_Comm reversed, ring, copy, side, bridge;
    MPI_Request request;
    MPI_Comm_split(WORLD, 0, -rank, &reversed);
    MPI_Irecv(in, 1, MPI_INT, MPI_ANY_SOURCE, 0, reversed, &request);
    MPI_Send(out, 1, MPI_INT, (2 - rank + 1) % 3, 0, reversed);
    MPI_Bcast(out, 1, MPI_INT, 0, reversed);
    MPI_Comm_free(&reversed);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Cart_create(WORLD, 1, (int[]){3}, (int[]){1}, 0, &ring);
    MPI_Neighbor_alltoall(out, 3, MPI_INT, in, 3, MPI_INT, ring);
    MPI_Comm_idup(ring, &copy, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Comm_split(copy, rank > 0, 0, &side);
    MPI_Intercomm_create(side, 0, WORLD, rank ? 0 : 1, 50, &bridge);
    MPI_Bcast(out, 2, MPI_INT, rank == 0 ? 0 : rank == 1 ? MPI_ROOT : MPI_PROC_NULL, bridge);
    if (rank < 2)
        MPI_Sendrecv_replace(in, 1, MPI_INT, 0, 7, 0, 7, bridge, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_SELF);
}

static void windows_and_files(void)
{
    MPI_Win window;
    MPI_File file;
    int *memory = NULL;
    MPI_Win_allocate(64, sizeof(int), MPI_INFO_NULL, WORLD, &memory, &window);
    MPI_Win_fence(0, window);
    MPI_Put(out, 1, MPI_INT, 0, rank, 1, MPI_INT, window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
    MPI_File_open(WORLD, "data", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    MPI_File_write_at_all(file, ((MPI_Offset)1 << 32) + 4 * rank, &rank, 1, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    if (rank == 2)
        send_to_rank_1();
    if (rank == 1) {
        receives();
        sends();
    }
    collectives();
    communicators();
    windows_and_files();
    return MPI_Finalize();
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */
