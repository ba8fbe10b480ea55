! Rafter's region library for Fortran 2003; rafter_region.h states the contract. Compile this file with the
! application, since a module file fits only the compiler that made it. Trailing blanks in a name do not count.
module rafter_region
    use, intrinsic :: iso_c_binding, only: c_char, c_double, c_int, c_size_t
    implicit none
    private
    public :: rafter_region_begin, rafter_region_end, rafter_region_end_mix

    interface
        subroutine begin_n(name, length) bind(c, name='rafter_region_begin_n')
            import :: c_char, c_size_t
            character(kind=c_char), intent(in) :: name(*)
            integer(c_size_t), value :: length
        end subroutine

        subroutine end_n(name, length, flops, bytes) bind(c, name='rafter_region_end_n')
            import :: c_char, c_double, c_size_t
            character(kind=c_char), intent(in) :: name(*)
            integer(c_size_t), value :: length
            real(c_double), value :: flops, bytes
        end subroutine

        subroutine end_mix_n(name, length, flops, read, written, updated, threads) &
                bind(c, name='rafter_region_end_mix_n')
            import :: c_char, c_double, c_int, c_size_t
            character(kind=c_char), intent(in) :: name(*)
            integer(c_size_t), value :: length
            real(c_double), value :: flops, read, written, updated
            integer(c_int), value :: threads
        end subroutine
    end interface

contains

    subroutine rafter_region_begin(name)
        character(len=*), intent(in) :: name
        call begin_n(name, len_trim(name, c_size_t))
    end subroutine

    subroutine rafter_region_end(name, flops, bytes)
        character(len=*), intent(in) :: name
        real(c_double), intent(in) :: flops, bytes
        call end_n(name, len_trim(name, c_size_t), flops, bytes)
    end subroutine

    subroutine rafter_region_end_mix(name, flops, read, written, updated, threads)
        character(len=*), intent(in) :: name
        real(c_double), intent(in) :: flops, read, written, updated
        integer, intent(in) :: threads
        call end_mix_n(name, len_trim(name, c_size_t), flops, read, written, updated, int(threads, c_int))
    end subroutine

end module
