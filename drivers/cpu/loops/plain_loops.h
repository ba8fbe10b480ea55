/* Loops as applications write them, built once per instruction set. */
#ifndef RAFTER_DRIVERS_CPU_LOOPS_PLAIN_LOOPS_H
#define RAFTER_DRIVERS_CPU_LOOPS_PLAIN_LOOPS_H

#include "kernels/kernel.h"

/* In cells. A stencil's `parameter` is its plane, a multiple of the row; it leaves out that much at both ends
 * of its arrays, or in 2D a row. The matrix is taken in groups of columns, and a last group that is cut is
 * left out. */
enum { LOOP_ROW = 32, MATRIX_ROWS = 64, MATRIX_COLUMNS_AT_ONCE = 8 };

/* The loops of an instruction set of the kernel catalog, in the order of loop_shapes; or NULL. */
const Kernel *plain_loops_find(const char *isa);

/* The cells that one pass computes. */
size_t plain_loop_cells(const Kernel *loop, const KernelArguments *arguments);

#endif
