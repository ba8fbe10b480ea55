/* Maps an instruction set's name to its build of the loops. The build passes ISA_LIST. */
#include <string.h>

#include "drivers/cpu/loops/plain_loops.h"

#define X(name, requirement) extern const Kernel plain_loops_##name##_fp64[];
ISA_LIST
#undef X

const Kernel *plain_loops_find(const char *isa)
{
#define X(name, requirement)                                                                                 \
    if (strcmp(isa, #name) == 0)                                                                             \
        return plain_loops_##name##_fp64;
    ISA_LIST
#undef X
    return NULL;
}

size_t plain_loop_cells(const Kernel *loop, const KernelArguments *arguments)
{
    size_t count = arguments->array_bytes / sizeof(double),
           group = (size_t)MATRIX_ROWS * MATRIX_COLUMNS_AT_ONCE;
    if (strcmp(loop->name, "matvec") == 0)
        return count / group * group;
    size_t rim = strcmp(loop->name, "stencil2d") == 0   ? LOOP_ROW
                 : strcmp(loop->name, "stencil3d") == 0 ? (size_t)arguments->parameter
                                                        : 0;
    return count > 2 * rim ? count - 2 * rim : 0;
}
