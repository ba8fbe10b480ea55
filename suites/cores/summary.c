/* The cores suite's tables: the measured groups beside hwloc's, and false sharing. */

#include "drivers/cpu/cores/settings.h"
#include "suites/cores/parts.h"

/* An update this near the padded one's time no longer shares. */
#define UNSHARED_RATIO 1.3
enum { MOST_LISTED_BYTES = 24 };

static const char *const kind_labels[SHARED_KINDS] = {"core", "L2", "L3", "NUMA domain", "socket"};

static const Curve *reported(const Machine *machine, SharedKind kind)
{
    return machine_curve(machine, key_of(REPORTED_KEY, shared_kind_names[kind]));
}

static const Curve *tier_groups(const Machine *machine, int tier)
{
    return machine_curve(machine, key_of(TIER_KEY, tier));
}

static bool are_same_groups(const Curve *a, const Curve *b)
{
    bool same = a && b && a->points->len == b->points->len;
    for (guint i = 0; same && i < a->points->len; i++)
        same = curve_point(a, i).y == curve_point(b, i).y;
    return same;
}

/* "8", or "1 to 4". `count` gets the number of groups. */
static Text sizes_of(const Curve *groups, guint *count)
{
    guint least = G_MAXUINT, most = 0;
    *count = 0;
    for (guint i = 0; i < groups->points->len; i++) {
        guint size = 0;
        for (guint other = 0; other < groups->points->len; other++)
            size += curve_point(groups, other).y == curve_point(groups, i).x;
        *count += size > 0;
        least = size ? MIN(least, size) : least;
        most = MAX(most, size);
    }
    return least >= most ? text_of("%u", most) : text_of("%u to %u", least, most);
}

/* "0-7,96-103" */
static Text first_group(const Curve *groups)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0, end = 0; i < groups->points->len; i = end) {
        Point start = curve_point(groups, i);
        for (end = i + 1; end < groups->points->len && curve_point(groups, end).y == start.y &&
                          curve_point(groups, end).x == start.x + (end - i);)
            end++;
        if (start.y != curve_point(groups, 0).y)
            continue;
        if (list->len > MOST_LISTED_BYTES)
            return text_of("%s,...", list->str);
        g_string_append_printf(list, "%s%.0f", list->len ? "," : "", start.x);
        if (end > i + 1)
            g_string_append_printf(list, "-%.0f", curve_point(groups, end - 1).x);
    }
    return text_of("%s", list->str);
}

static void add_tier(Summary *summary, Table *table, const Curve *groups, const Figure *latency,
                     const Figure *count_figure)
{
    guint count = 0;
    Text sizes = sizes_of(groups, &count);
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (SharedKind kind = 0; kind < SHARED_KINDS; kind++)
        if (are_same_groups(groups, reported(summary->machine, kind)))
            g_string_append_printf(kinds, "%s%s", kinds->len ? ", " : "", kind_labels[kind]);
    table_row(table, "%s",
              count > 1 ? text_of("%u groups of %s", count, sizes.text).text
                        : text_of("all %s CPUs", sizes.text).text);
    table_cell(table, "%s", count > 1 ? first_group(groups).text : "-");
    table_cell(table, "%s", kinds->len ? kinds->str : (count > 1 ? "not reported" : "node"));
    summary_value(table, latency);
    summary_trust(summary, table, "core to core", latency);
    if (count_figure && count_figure->verdict > latency->verdict)
        summary_warn(summary, "the groups of CPUs", count_figure);
}

static void state_unseen(const Machine *machine, Table *table, SharedKind kind)
{
    const Curve *groups = reported(machine, kind);
    for (int tier = 1; tier_groups(machine, tier); tier++)
        if (are_same_groups(groups, tier_groups(machine, tier)))
            return;
    guint count = 0;
    if (groups) {
        Text sizes = sizes_of(groups, &count);
        table_sentence(table, "hwloc reports %u groups of %s by %s, which the times do not show.", count,
                       sizes.text, kind_labels[kind]);
    }
}

static void add_pairs(Summary *summary)
{
    const Machine *machine = summary->machine;
    const Figure *median = machine_figure(machine, key_of(CORE_TO_CORE_KEY));
    const Matrix *matrix = machine_matrix(machine, key_of(CORE_TO_CORE_KEY));
    if (!median)
        return;
    Table *table =
        summary_table(summary, "Core to core", "within|first group|in hwloc|>one way|>range|verdict");
    int tier = 1;
    for (; tier_groups(machine, tier); tier++) {
        const Figure *latency = machine_figure(machine, key_of(TIER_KEY ".latency", tier));
        if (latency)
            add_tier(summary, table, tier_groups(machine, tier), latency,
                     machine_figure(machine, key_of(TIER_KEY ".groups", tier)));
    }
    if (tier != 2) {
        table_row(table, "the median pair");
        table_cell(table, "-");
        table_cell(table, "-");
        summary_value(table, median);
        summary_trust(summary, table, "core to core", median);
    }
    if (tier > 2)
        table_sentence(table, "A row's time is that of the pairs which share no smaller group.");
    for (SharedKind kind = 0; kind < SHARED_KINDS; kind++)
        state_unseen(machine, table, kind);
    guint cpus = matrix ? matrix->rows->len : 0, measured = matrix ? g_hash_table_size(matrix->cells) / 2 : 0;
    if (cpus > 0 && measured < cpus * (cpus - 1) / 2)
        table_sentence(table, "%u of the %u pairs were measured.", measured, cpus * (cpus - 1) / 2);
}

/* From which distance on no update is slowed; 0 where none is. */
static double safe_stride(const Curve *curve, double padded)
{
    for (guint i = curve ? curve->points->len : 0; i > 1; i--)
        if (curve_point(curve, i - 2).y > UNSHARED_RATIO * padded)
            return curve_point(curve, i - 1).x;
    return 0;
}

static void add_false_sharing(Summary *summary)
{
    static const char *const updates[] = {VARIANT_PLAIN_UPDATE, VARIANT_ATOMIC_UPDATE};
    const Machine *machine = summary->machine;
    Table *table = summary_table(summary, "False sharing",
                                 "update|>threads|>padded|>slower by|>in one line|>range|verdict");
    double stride = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(updates); i++) {
        Key key = key_of("cpu.false_sharing.%s", updates[i]);
        const Figure *shared = machine_figure(machine, key),
                     *padded = machine_figure(machine, key_of("%s.padded", key.text));
        if (!shared || !padded)
            continue;
        table_row(table, "%s", updates[i]);
        table_cell(table, "%d", shared->threads);
        summary_value(table, padded);
        table_cell(table, "%.1fx", shared->value / padded->value);
        summary_value(table, shared);
        summary_trust(summary, table, "false sharing", shared);
        stride = safe_stride(machine_curve(machine, key), padded->value);
    }
    if (stride > 0)
        table_sentence(table, "Keep what different threads write at least %.0f bytes apart.", stride);
}

void cores_summarize(Summary *summary)
{
    add_pairs(summary);
    add_false_sharing(summary);
}
