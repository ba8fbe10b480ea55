! The same calls through each of Fortran's three bindings, one after another.
#define EXCHANGE(tag) \
    call MPI_Comm_rank(MPI_COMM_WORLD, rank, error); \
    call MPI_Irecv(in, 4, MPI_INTEGER, MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, request, error); \
    call MPI_Send(out, tag, MPI_INTEGER, 1 - rank, tag, MPI_COMM_WORLD, error); \
    call MPI_Wait(request, MPI_STATUS_IGNORE, error); \
    call MPI_Allgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, in, 2, MPI_INTEGER, MPI_COMM_WORLD, error)

subroutine by_header
    implicit none
    include 'mpif.h'
    integer :: request, rank, error, in(4), out(4) = 0
    EXCHANGE(1)
end subroutine

subroutine by_module
    use mpi
    implicit none
    integer :: request, rank, error, in(4), out(4) = 0
    EXCHANGE(2)
end subroutine

program bindings
    use mpi_f08
    implicit none
    type(MPI_Request) :: request
    integer :: rank, error, in(4), out(4) = 0
    call MPI_Init()
    call by_header
    call by_module
    EXCHANGE(3)
    call MPI_Finalize()
end program
