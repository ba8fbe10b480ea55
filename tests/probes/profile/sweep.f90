! Each rank does (rank + 1) * 4e6 flops in grid::sweep.
module grid
contains
  subroutine sweep(n, a, b)
    integer, intent(in) :: n
    real(8), intent(in) :: a(0:n + 1, 0:n + 1)
    real(8), intent(inout) :: b(0:n + 1, 0:n + 1)
    integer :: i, j
    do j = 1, n
      do i = 1, n
        b(i, j) = 0.25d0 * (a(i - 1, j) + a(i + 1, j) + a(i, j - 1) + a(i, j + 1))
      end do
    end do
  end subroutine
end module

program ranks
  use mpi
  use grid
  integer :: rank, status, round
  real(8) :: a(0:101, 0:101), b(0:101, 0:101)
  call mpi_init(status)
  call mpi_comm_rank(mpi_comm_world, rank, status)
  a = 1
  b = 1
  do round = 1, 50 * (rank + 1)
    call sweep(100, a, b)
    call sweep(100, b, a)
  end do
  if (rank == 0) print '(f4.2)', a(5, 5)
  call mpi_finalize(status)
end program
