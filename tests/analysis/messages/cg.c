/* cg COLUMNS ROWS ITERATIONS: conjugate gradients on a Poisson problem, with ROWS on each rank. An iteration
 * exchanges a row with each neighbour and has two sums over all ranks. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* The solver starts again after this many, before the residual can underflow. */
enum { RESTART = 100 };

typedef struct {
    int columns, cells, above, below;
    double *solution, *residual, *direction, *product; /* the direction has a row of halo on either side */
} Problem;

static double dot(const Problem *problem, const double *a, const double *b)
{
    double own = 0, total = 0;
    for (int i = 0; i < problem->cells; i++)
        own += a[i] * b[i];
    MPI_Allreduce(&own, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    return total;
}

static void multiply(const Problem *problem)
{
    MPI_Request requests[4];
    double *p = problem->direction;
    int columns = problem->columns, cells = problem->cells;
    MPI_Irecv(p - columns, columns, MPI_DOUBLE, problem->above, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(p + cells, columns, MPI_DOUBLE, problem->below, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Isend(p, columns, MPI_DOUBLE, problem->above, 1, MPI_COMM_WORLD, &requests[2]);
    MPI_Isend(p + cells - columns, columns, MPI_DOUBLE, problem->below, 0, MPI_COMM_WORLD, &requests[3]);
    MPI_Status statuses[4];
    MPI_Waitall(4, requests, statuses);
    for (int row = 0; row < cells; row += columns)
        for (int i = row; i < row + columns; i++)
            problem->product[i] = 4 * p[i] - p[i - columns] - p[i + columns] - (i > row ? p[i - 1] : 0) -
                                  (i + 1 < row + columns ? p[i + 1] : 0);
}

static double solve(const Problem *problem)
{
    for (int i = 0; i < problem->cells; i++) {
        problem->solution[i] = 0;
        problem->residual[i] = problem->direction[i] = 1;
    }
    double norm = dot(problem, problem->residual, problem->residual);
    for (int iteration = 0; iteration < RESTART; iteration++) {
        multiply(problem);
        double step = norm / dot(problem, problem->direction, problem->product), before = norm;
        for (int i = 0; i < problem->cells; i++) {
            problem->solution[i] += step * problem->direction[i];
            problem->residual[i] -= step * problem->product[i];
        }
        norm = dot(problem, problem->residual, problem->residual);
        for (int i = 0; i < problem->cells; i++)
            problem->direction[i] = problem->residual[i] + norm / before * problem->direction[i];
    }
    return norm;
}

int main(int argc, char **argv)
{
    int rank = 0, ranks = 0;
    if (argc != 4)
        return 2;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    int columns = (int)strtol(argv[1], NULL, 10), cells = columns * (int)strtol(argv[2], NULL, 10);
    double *memory = calloc(4 * (size_t)cells + 2 * (size_t)columns, sizeof *memory), norm = 0;
    if (!memory)
        return 1;
    Problem problem = {columns,
                       cells,
                       rank > 0 ? rank - 1 : MPI_PROC_NULL,
                       rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL,
                       memory,
                       memory + cells,
                       memory + 3 * cells + columns,
                       memory + 2 * cells};
    for (long done = 0; done < strtol(argv[3], NULL, 10); done += RESTART)
        norm = solve(&problem);
    if (rank == 0)
        printf("squared residual %g\n", norm);
    free(memory);
    return MPI_Finalize();
}
