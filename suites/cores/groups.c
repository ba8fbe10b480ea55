/* Joins the two nearest groups again and again, by the mean logarithm of their measured pairs. A state is a
 * tier when the next join is a clear step. A mean, unlike the nearest pair, is not moved by a few odd cells.
 */
#include "suites/cores/groups.h"

#include <math.h>

#include "base/statistics.h"

/* The times on a mesh rise in smaller steps than this. */
#define LEAST_STEP 1.25
/* Apart from this share on each side, all pairs within a tier's groups are faster than all between them. */
#define ODD_SHARE 0.1

typedef struct {
    double sum, count;
} Link;

typedef struct {
    guint side;
    double *times; /* side by side; NAN where there is none */
    Link *links;   /* between the groups, under their first rows */
    Partition *partition;
} Clustering;

Partition *partition_new(guint rows)
{
    Partition *partition = g_array_sized_new(FALSE, FALSE, sizeof(guint), rows);
    for (guint row = 0; row < rows; row++)
        g_array_append_val(partition, row);
    return partition;
}

void partition_join(Partition *partition, guint row, guint other)
{
    guint a = partition_first(partition, row), b = partition_first(partition, other);
    for (guint i = 0; a != b && i < partition->len; i++)
        if (partition_first(partition, i) == MAX(a, b))
            g_array_index(partition, guint, i) = MIN(a, b);
}

guint partition_count(const Partition *partition)
{
    guint count = 0;
    for (guint row = 0; row < partition->len; row++)
        count += partition_first(partition, row) == row;
    return count;
}

/* INFINITY when no measured pair links two groups. */
static double nearest_groups(const Clustering *clustering, guint *first, guint *second)
{
    double least = INFINITY;
    for (guint a = 0; a < clustering->side; a++)
        for (guint b = a + 1; partition_first(clustering->partition, a) == a && b < clustering->side; b++) {
            Link link = clustering->links[a * clustering->side + b];
            if (link.count > 0 && link.sum < least * link.count) {
                least = link.sum / link.count;
                *first = a;
                *second = b;
            }
        }
    return least;
}

static void join(Clustering *clustering, guint kept, guint ended)
{
    guint side = clustering->side;
    Link *links = clustering->links;
    links[kept * side + ended] = links[ended * side + kept] = (Link){0, 0};
    for (guint other = 0; other < side; other++) {
        Link *link = &links[kept * side + other];
        link->sum += links[ended * side + other].sum;
        link->count += links[ended * side + other].count;
        links[other * side + kept] = *link;
        links[other * side + ended] = links[ended * side + other] = (Link){0, 0};
    }
    partition_join(clustering->partition, kept, ended);
}

/* One disturbed CPU lies far from all the rest, and one lucky pair close together. Neither is a layout. */
static bool has_two_crowds(const Partition *partition)
{
    guint crowd = G_MAXUINT;
    for (guint row = 0; row < partition->len; row++) {
        guint first = partition_first(partition, row);
        if (first != row && crowd != G_MAXUINT && first != crowd)
            return true;
        crowd = first != row ? first : crowd;
    }
    return false;
}

/* Pairs that the tier below has grouped would only make it easier. */
static bool stands_apart(const Clustering *clustering, const Partition *below)
{
    g_autoptr(GArray) within = numbers_new(), between = numbers_new();
    const Partition *own = clustering->partition;
    for (guint a = 0; a < clustering->side; a++)
        for (guint b = a + 1; b < clustering->side; b++) {
            double time = clustering->times[a * clustering->side + b];
            if (time > 0 && (!below || partition_first(below, a) != partition_first(below, b)))
                numbers_add(partition_first(own, a) == partition_first(own, b) ? within : between, time);
        }
    return numbers_quantile(within, 1 - ODD_SHARE) < numbers_quantile(between, ODD_SHARE);
}

static Clustering clustering_of(const Matrix *matrix)
{
    guint side = matrix->rows->len;
    size_t cells = (size_t)side * side;
    Clustering clustering = {side, g_new0(double, cells), g_new0(Link, cells), partition_new(side)};
    for (guint a = 0; a < side; a++)
        for (guint b = 0; b < side; b++) {
            double time =
                matrix_value(matrix, matrix_number(matrix->rows, a), matrix_number(matrix->rows, b));
            clustering.times[a * side + b] = time;
            if (time > 0)
                clustering.links[a * side + b] = (Link){log(time), 1};
        }
    return clustering;
}

GPtrArray *groups_find(const Matrix *matrix)
{
    GPtrArray *tiers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Clustering clustering = clustering_of(matrix);
    const Partition *below = NULL;
    guint first = 0, second = 0;
    double last = -INFINITY;
    for (guint groups = clustering.side; groups > 1; groups--) {
        double next = nearest_groups(&clustering, &first, &second);
        if (isinf(next))
            break;
        if (next - last >= log(LEAST_STEP) && has_two_crowds(clustering.partition) &&
            stands_apart(&clustering, below)) {
            Partition *tier = partition_new(0);
            g_ptr_array_add(tiers, g_array_append_vals(tier, clustering.partition->data, clustering.side));
            below = tier;
        }
        join(&clustering, first, second);
        last = next;
    }
    for (guint row = 1; row < clustering.side; row++)
        partition_join(clustering.partition, 0, row);
    g_ptr_array_add(tiers, clustering.partition);
    g_free(clustering.times);
    g_free(clustering.links);
    return tiers;
}
