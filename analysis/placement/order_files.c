/* Cray MPICH's rank order, Open MPI's rankfile and Slurm's host file. */
#include "analysis/placement/order_files.h"

static void write_mark(GString *text, const Placement *placement)
{
    g_string_append_printf(text, ORDER_FILE_MARK " for %u ranks with %u on a node.\n", placement->ranks,
                           placement->per_node);
}

static void write_cray(GString *text, const Placement *placement, const GPtrArray *hosts)
{
    write_mark(text, placement);
    for (uint32_t slot = 1; slot <= placement->ranks; slot++)
        g_string_append_printf(text, "%u%c", placement->order[slot - 1],
                               slot % placement->per_node == 0 || slot == placement->ranks ? '\n' : ',');
}

/* Slurm spreads ranks evenly over the nodes unless it is told to pack them. */
static char *use_cray(const Placement *placement, const char *path)
{
    bool is_usual = g_str_equal(path, "MPICH_RANK_ORDER");
    return g_strdup_printf("MPICH_RANK_REORDER_METHOD=3 %s%s%ssrun -N %u -n %u --ntasks-per-node=%u%s",
                           is_usual ? "" : "MPICH_RANK_REORDER_FILE=", is_usual ? "" : path,
                           is_usual ? "" : " ", placement->nodes, placement->ranks, placement->per_node,
                           placement->ranks % placement->per_node && placement->nodes > 1 ? " -m block,Pack"
                                                                                          : "");
}

static void write_open_mpi(GString *text, const Placement *placement, const GPtrArray *hosts)
{
    write_mark(text, placement);
    for (uint32_t rank = 0; rank < placement->ranks; rank++) {
        uint32_t node = placement->slots[rank] / placement->per_node;
        g_string_append_printf(text, "rank %u=%s slot=%u\n", rank,
                               hosts ? (const char *)hosts->pdata[node] : text_of("+n%u", node).text,
                               placement->slots[rank] % placement->per_node);
    }
}

static char *use_open_mpi(const Placement *placement, const char *path)
{
    return g_strdup_printf("mpirun -n %u --rankfile %s", placement->ranks, path);
}

/* No comment, because job scripts count this file's lines. */
static void write_slurm(GString *text, const Placement *placement, const GPtrArray *hosts)
{
    for (uint32_t rank = 0; rank < placement->ranks; rank++)
        g_string_append_printf(text, "%s\n",
                               (const char *)hosts->pdata[placement->slots[rank] / placement->per_node]);
}

static char *use_slurm(const Placement *placement, const char *path)
{
    return g_strdup_printf("SLURM_HOSTFILE=%s srun -n %u -m arbitrary", path, placement->ranks);
}

const OrderFile order_files[] = {
    {"Cray MPICH", "MPICH_RANK_ORDER", HOSTS_UNUSED, write_cray, use_cray},
    {"Open MPI", "rafter.rankfile", HOSTS_OPTIONAL, write_open_mpi, use_open_mpi},
    {"Slurm", "rafter.hostfile", HOSTS_NEEDED, write_slurm, use_slurm},
};
