/* Groups the nodes, and judges each figure against its group's scatter and its own range. */
#include "fit/fleet.h"

#include <math.h>

#include "base/statistics.h"
#include "fit/scatter.h"
#include "model/selection.h"

/* In standard deviations. Among 200 nodes that scatter by 1.5%, this makes a false alarm about as rare as
 * missing a fault of 15%. */
#define SLOW_WIDTHS 5.75
/* A smaller gap is not worth a visit however well the nodes agree. Up to SMALL_GROUP nodes it is doubled,
 * since so few may agree by chance. */
#define LEAST_GAP 0.05
#define SMALL_GROUP 8.0
/* Among so few nodes a slow one makes the scatter that hides it, so no more is allowed than their ranges
 * state. */
enum { TINY_GROUP = 5 };
/* A node misses a figure that this part of the others in its group have. */
#define EXPECTED_SHARE 0.75

static void distribution_free(void *data)
{
    Distribution *distribution = data;
    g_free(distribution->key);
    g_array_unref(distribution->scores);
    g_free(distribution);
}

static void group_free(void *data)
{
    NodeGroup *group = data;
    g_free(group->hardware);
    g_ptr_array_unref(group->members);
    g_ptr_array_unref(group->distributions);
    g_free(group);
}

/* Tables by name, for while the fleet is put together. Parts of a name are parted by a newline. */
typedef struct {
    Fleet *fleet;
    GHashTable *groups, *distributions; /* by hardware; by hardware and key */
    GHashTable *seated, *scored;        /* sets of hardware and node; of node and key */
} Index;

static GHashTable *names_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static char *pair_name(const char *first, const char *second)
{
    return g_strconcat(first, "\n", second, NULL);
}

static NodeGroup *group_for(const Index *index, const char *hardware)
{
    NodeGroup *group = g_hash_table_lookup(index->groups, hardware);
    if (group)
        return group;
    group = g_new(NodeGroup, 1);
    *group =
        (NodeGroup){g_strdup(hardware), g_ptr_array_new(), g_ptr_array_new_with_free_func(distribution_free)};
    g_ptr_array_add(index->fleet->groups, group);
    g_hash_table_insert(index->groups, g_strdup(hardware), group);
    return group;
}

static Distribution *distribution_for(const Index *index, NodeGroup *group, const char *key,
                                      const Figure *figure)
{
    g_autofree char *name = pair_name(group->hardware, key);
    Distribution *distribution = g_hash_table_lookup(index->distributions, name);
    if (distribution)
        return distribution;
    distribution = g_new(Distribution, 1);
    *distribution = (Distribution){.group = group,
                                   .key = g_strdup(key),
                                   .example = figure,
                                   .scores = g_array_new(FALSE, FALSE, sizeof(Score)),
                                   .median = NAN,
                                   .scatter = NAN,
                                   .limit = NAN};
    g_ptr_array_add(group->distributions, distribution);
    g_hash_table_insert(index->distributions, g_steal_pointer(&name), distribution);
    return distribution;
}

/* False when a later run has given the node this figure. */
static bool add_score(const Index *index, const Member *member, const Figure *figure)
{
    Key key = key_without(figure->key, "node");
    if (!g_hash_table_add(index->scored, pair_name(member->name, key.text)))
        return false;
    NodeGroup *group = group_for(index, member_hardware(member, figure).text);
    if (g_hash_table_add(index->seated, pair_name(group->hardware, member->name)))
        g_ptr_array_add(group->members, (void *)member);
    Distribution *distribution = distribution_for(index, group, key.text, figure);
    Score score = {distribution, member, figure->unit == distribution->example->unit ? figure : NULL, NAN,
                   STANDING_UNJUDGED};
    g_array_append_val(distribution->scores, score);
    return true;
}

static Score *score_at(const Distribution *distribution, guint position)
{
    return &g_array_index(distribution->scores, Score, position);
}

static Standing standing_of(double gap, double limit, double own_doubt)
{
    if (gap > hypot(limit, own_doubt))
        return STANDING_SLOW;
    if (gap > limit)
        return STANDING_DOUBTFUL;
    return -gap > limit ? STANDING_FAST : STANDING_USUAL;
}

/* An unresolved figure sets no standard, but its value is judged: a cache that has become as slow as the next
 * level is unresolved for that very reason. */
static void judge(Distribution *distribution)
{
    g_autoptr(GArray) merits = numbers_new(), reaches = numbers_new();
    for (guint i = 0; i < distribution->scores->len; i++) {
        const Figure *figure = score_at(distribution, i)->figure;
        if (figure_is_usable(figure)) {
            numbers_add(merits, figure_merit(figure));
            numbers_add(reaches, scatter_reach_up(figure));
        }
    }
    guint count = distribution->usable = merits->len;
    if (count == 0)
        return;
    /* Two nodes have no scatter that could be told from a fault. The slower is held against the faster. */
    Scatter scatter = count > 2 ? scatter_of(merits) : (Scatter){numbers_quantile(merits, 1), 0};
    distribution->median = merit_value(scatter.centre, distribution->example->unit);
    if (count == 1)
        return;
    double usual_reach = numbers_median(reaches);
    double width =
        count > TINY_GROUP ? scatter.width : fmin(scatter.width, usual_reach / DEVIATIONS_PER_REACH);
    double limit = fmax(SLOW_WIDTHS * scatter_cautious_width(width, usual_reach, count),
                        LEAST_GAP * (1 + fmin(1, SMALL_GROUP / count)));
    distribution->scatter = count > 2 ? scatter.width : NAN;
    distribution->limit = exp(-limit);
    for (guint i = 0; i < distribution->scores->len; i++) {
        Score *score = score_at(distribution, i);
        double gap = scatter.centre - figure_merit(score->figure);
        if (isnan(gap))
            continue;
        score->ratio = exp(-gap);
        score->standing =
            standing_of(gap, limit, scatter_own_doubt(scatter_reach_up(score->figure), usual_reach));
    }
}

/* A node alone has no figure between nodes, and a job measures some figures on only one of its nodes. */
static bool could_have(const Member *member, const Distribution *distribution)
{
    const Machine *run = member->run;
    const KeyEntry entry = vocabulary_find(run->vocabulary, distribution->key);
    if (entry.row && entry.row->yields_to)
        return false;
    if (!member->is_in_job)
        return !entry.table || !entry.table->several_nodes ||
               !g_str_has_prefix(distribution->key, entry.table->several_nodes);
    for (guint i = 0; i < distribution->scores->len; i++)
        if (score_at(distribution, i)->member->run == run && score_at(distribution, i)->figure)
            return true;
    return !machine_figure(run, key_of("%s", distribution->key));
}

static void find_missing(const Index *index, Distribution *distribution)
{
    const GPtrArray *members = distribution->group->members;
    if (distribution->usable < 2 || distribution->usable < EXPECTED_SHARE * (members->len - 1))
        return;
    for (guint i = 0; i < distribution->scores->len; i++)
        if (isnan(score_at(distribution, i)->ratio))
            score_at(distribution, i)->standing = STANDING_MISSING;
    for (guint i = 0; i < members->len; i++) {
        const Member *member = members->pdata[i];
        g_autofree char *name = pair_name(member->name, distribution->key);
        Score score = {distribution, member, NULL, NAN, STANDING_MISSING};
        if (!g_hash_table_contains(index->scored, name) && could_have(member, distribution))
            g_array_append_val(distribution->scores, score);
    }
}

static void add_members(const Index *index)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal),
                          repeated = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < index->fleet->members->len; i++) {
        const Member *member = index->fleet->members->pdata[i];
        g_hash_table_add(nodes, member->name);
        for (guint k = 0; k < member->figures->len; k++)
            if (!add_score(index, member, member->figures->pdata[k]))
                g_hash_table_add(repeated, member->name);
    }
    index->fleet->nodes = g_hash_table_size(nodes);
    index->fleet->repeated = g_hash_table_size(repeated);
}

static int largest_first(const void *a, const void *b)
{
    guint left = (*(NodeGroup *const *)a)->members->len, right = (*(NodeGroup *const *)b)->members->len;
    return (left < right) - (left > right);
}

static int worst_first(const void *a, const void *b)
{
    double left = fmin((*(Score *const *)a)->ratio, INFINITY),
           right = fmin((*(Score *const *)b)->ratio, INFINITY);
    return (left > right) - (left < right);
}

Fleet *fleet_new(const Machine *const *runs, guint count, char *const *patterns)
{
    Fleet *fleet = g_new(Fleet, 1);
    *fleet = (Fleet){.members = members_of(runs, count, patterns),
                     .groups = g_ptr_array_new_with_free_func(group_free),
                     .scores = g_ptr_array_new()};
    g_autoptr(GHashTable) groups = names_new(), distributions = names_new(), seated = names_new(),
                          scored = names_new();
    const Index index = {fleet, groups, distributions, seated, scored};
    add_members(&index);
    g_ptr_array_sort(fleet->groups, largest_first);
    for (guint i = 0; i < fleet->groups->len; i++) {
        const NodeGroup *group = fleet->groups->pdata[i];
        for (guint k = 0; k < group->distributions->len; k++) {
            Distribution *distribution = group->distributions->pdata[k];
            judge(distribution);
            find_missing(&index, distribution);
            for (guint s = 0; s < distribution->scores->len; s++)
                g_ptr_array_add(fleet->scores, score_at(distribution, s));
        }
    }
    g_ptr_array_sort(fleet->scores, worst_first);
    return fleet;
}

void fleet_free(Fleet *fleet)
{
    g_ptr_array_unref(fleet->scores);
    g_ptr_array_unref(fleet->groups);
    g_ptr_array_unref(fleet->members);
    g_free(fleet);
}

GPtrArray *scores_by_node(const GPtrArray *scores)
{
    GPtrArray *nodes = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < scores->len; i++) {
        Score *score = scores->pdata[i];
        GPtrArray *own = g_hash_table_lookup(by_name, score->member->name);
        if (!own) {
            own = g_ptr_array_new();
            g_ptr_array_add(nodes, own);
            g_hash_table_insert(by_name, score->member->name, own);
        }
        g_ptr_array_add(own, score);
    }
    return nodes;
}

GPtrArray *fleet_nodes_with(const Fleet *fleet, Standing standing)
{
    g_autoptr(GPtrArray) scores = g_ptr_array_new();
    for (guint i = 0; i < fleet->scores->len; i++)
        if (((const Score *)fleet->scores->pdata[i])->standing == standing)
            g_ptr_array_add(scores, fleet->scores->pdata[i]);
    return scores_by_node(scores);
}
