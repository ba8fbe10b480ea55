/* Linked into a copy of the MPI worker: spoils the last byte of one size of message on one rank. */
#include <mpi.h>

int MPI_Sendrecv(const void *sendbuf, int sendcount, MPI_Datatype sendtype, int dest, int sendtag,
                 void *recvbuf, int recvcount, MPI_Datatype recvtype, int source, int recvtag, MPI_Comm comm,
                 MPI_Status *status)
{
    int result = PMPI_Sendrecv(sendbuf, sendcount, sendtype, dest, sendtag, recvbuf, recvcount, recvtype,
                               source, recvtag, comm, status);
    if (recvcount == 512 && source == 0)
        ((unsigned char *)recvbuf)[recvcount - 1] ^= 1;
    return result;
}
