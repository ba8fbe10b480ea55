/* Takes runs apart into nodes, and sorts those into kinds. */
#include "fit/members.h"

#include <math.h>

#include "base/statistics.h"
#include "common/size.h"
#include "model/selection.h"

/* Fewer nodes than this with their own count of cores or amount of memory have more likely lost some than
 * been bought so, and are held against the other nodes with their processor. */
enum { LEAST_NODES_OF_A_BUILD = 3 };

static void member_free(void *data)
{
    Member *member = data;
    g_free(member->name);
    g_free(member->kind);
    g_ptr_array_unref(member->figures);
    g_free(member);
}

static Member *add_member(GPtrArray *members, const Machine *run, const char *name, bool is_in_job)
{
    Member *member = g_new(Member, 1);
    *member = (Member){g_strdup(name), run, is_in_job, g_ptr_array_new(), NULL};
    g_ptr_array_add(members, member);
    return member;
}

static void add_run(GPtrArray *members, const Machine *run, char *const *patterns)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    bool is_job = machine_is_job(run);
    for (guint i = 0; i < run->figures->len; i++) {
        Figure *figure = run->figures->pdata[i];
        Text node = key_qualifier(figure->key, "node");
        if ((is_job && !node.text[0]) || !figure_is_watched(run, figure, patterns))
            continue;
        const char *name = is_job ? node.text : run->name;
        Member *member = g_hash_table_lookup(by_name, name);
        if (!member) {
            member = add_member(members, run, name, is_job);
            g_hash_table_insert(by_name, member->name, member);
        }
        g_ptr_array_add(member->figures, figure);
    }
}

static const char *fact_text(const Member *member, const char *key)
{
    const Facts *facts = member->run->hardware;
    const char *own =
        member->is_in_job ? facts_text(facts, key_of("%s@node=%s", key, member->name).text) : NULL;
    return own ? own : facts_text(facts, key);
}

/* 0 when it is not known. */
static double fact_number(const Member *member, const char *key)
{
    const char *text = fact_text(member, key);
    double number = text ? g_ascii_strtod(text, NULL) : 0;
    return number > 0 && isfinite(number) ? number : 0;
}

/* A virtual machine gives one name to several generations, which their caches tell apart. Without a name,
 * only the count of cores does. */
static Key processor_of(const Member *member)
{
    const char *model = fact_text(member, "cpu.model"), *architecture = fact_text(member, "cpu.architecture");
    return key_of("%.200s/%.40s/%g/%g", model ? model : text_of("%g", fact_number(member, "cpu.cores")).text,
                  architecture ? architecture : "", fact_number(member, "cpu.l1.size"),
                  fact_number(member, "cpu.l2.size"));
}

/* Memory counts in factors of two, so that a lost module makes no new build. */
static Key build_of(const Member *member, double usual_memory)
{
    double memory = fact_number(member, "cpu.dram.size");
    return key_of("%g/%g/%g/%ld", fact_number(member, "cpu.packages"), fact_number(member, "cpu.cores"),
                  fact_number(member, "cpu.threads"),
                  memory > 0 && usual_memory > 0 ? lround(log2(memory / usual_memory)) : 0);
}

static char *describe(const Member *member)
{
    const char *model = fact_text(member, "cpu.model");
    double sockets = fact_number(member, "cpu.packages"), cores = fact_number(member, "cpu.cores"),
           threads = fact_number(member, "cpu.threads"), memory = fact_number(member, "cpu.dram.size"),
           cache = fact_number(member, "cpu.l2.size");
    GString *text = g_string_new(text_of("%s", model ? model : "unnamed hardware").text);
    if (sockets > 1)
        g_string_append_printf(text, ", %.0f sockets", sockets);
    if (cores > 0)
        g_string_append_printf(text, ", %.0f core%s", cores, cores == 1 ? "" : "s");
    if (threads > 0 && threads != cores)
        g_string_append_printf(text, ", %.0f thread%s", threads, threads == 1 ? "" : "s");
    if (memory > 0)
        g_string_append_printf(text, ", %.0f GiB", memory / GIB);
    if (cache > 0)
        g_string_append_printf(text, ", %s L2", size_text(cache).text);
    return g_string_free(text, FALSE);
}

/* Lists of members, in order of first appearance. */
typedef struct {
    GPtrArray *lists;
    GHashTable *by_name;
} Sorting;

static Sorting sorting_new(void)
{
    return (Sorting){g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

static void sorting_clear(Sorting *sorting)
{
    g_ptr_array_unref(sorting->lists);
    g_hash_table_unref(sorting->by_name);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sorting, sorting_clear)

static void sorting_add(const Sorting *sorting, Key name, Member *member)
{
    GPtrArray *list = g_hash_table_lookup(sorting->by_name, name.text);
    if (!list) {
        list = g_ptr_array_new();
        g_ptr_array_add(sorting->lists, list);
        g_hash_table_insert(sorting->by_name, g_strdup(name.text), list);
    }
    g_ptr_array_add(list, member);
}

static guint count_nodes(const GPtrArray *members)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < members->len; i++)
        g_hash_table_add(names, ((Member *)members->pdata[i])->name);
    return g_hash_table_size(names);
}

static double median_memory(const GPtrArray *members)
{
    g_autoptr(GArray) sizes = numbers_new();
    for (guint i = 0; i < members->len; i++)
        numbers_add(sizes, fact_number(members->pdata[i], "cpu.dram.size"));
    numbers_sort(sizes);
    return g_array_index(sizes, double, sizes->len / 2);
}

/* In the words of a member with the usual memory. A number parts kinds that the words do not. */
static char *new_kind(const GPtrArray *members, GHashTable *taken)
{
    double memory = median_memory(members);
    guint typical = 0;
    while (fact_number(members->pdata[typical], "cpu.dram.size") != memory)
        typical++;
    char *words = describe(members->pdata[typical]);
    int uses = GPOINTER_TO_INT(g_hash_table_lookup(taken, words)) + 1;
    char *kind = uses > 1 ? g_strdup_printf("%s (kind %d)", words, uses) : g_strdup(words);
    g_hash_table_replace(taken, words, GINT_TO_POINTER(uses));
    return kind;
}

/* For members with one processor. */
static void give_kinds(const GPtrArray *members, GHashTable *taken)
{
    g_auto(Sorting) builds = sorting_new();
    double usual_memory = median_memory(members);
    for (guint i = 0; i < members->len; i++)
        sorting_add(&builds, build_of(members->pdata[i], usual_memory), members->pdata[i]);
    const GPtrArray *largest = builds.lists->pdata[0];
    for (guint i = 1; i < builds.lists->len; i++)
        if (((const GPtrArray *)builds.lists->pdata[i])->len > largest->len)
            largest = builds.lists->pdata[i];
    g_autofree char *usual = new_kind(largest, taken);
    for (guint i = 0; i < builds.lists->len; i++) {
        const GPtrArray *build = builds.lists->pdata[i];
        g_autofree char *own =
            build != largest && count_nodes(build) >= LEAST_NODES_OF_A_BUILD ? new_kind(build, taken) : NULL;
        for (guint k = 0; k < build->len; k++)
            ((Member *)build->pdata[k])->kind = g_strdup(own ? own : usual);
    }
}

static int latest_first(const void *a, const void *b)
{
    double left = machine_time(*(const Machine *const *)a), right = machine_time(*(const Machine *const *)b);
    if (isnan(left) || isnan(right))
        return !!isnan(left) - !!isnan(right);
    return (left < right) - (left > right);
}

GPtrArray *members_of(const Machine *const *runs, guint count, char *const *patterns)
{
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(ordered, (void *)runs[i]);
    g_ptr_array_sort(ordered, latest_first);
    GPtrArray *members = g_ptr_array_new_with_free_func(member_free);
    for (guint i = 0; i < count; i++)
        add_run(members, ordered->pdata[i], patterns);

    g_auto(Sorting) processors = sorting_new();
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < members->len; i++)
        sorting_add(&processors, processor_of(members->pdata[i]), members->pdata[i]);
    for (guint i = 0; i < processors.lists->len; i++)
        give_kinds(processors.lists->pdata[i], taken);
    return members;
}

Text member_hardware(const Member *member, const Figure *figure)
{
    if (!g_str_has_prefix(figure->key, "gpu"))
        return text_of("%s", member->kind);
    const char *model = fact_text(member, key_of("%s.model", key_word(figure->key, 0).text).text);
    return text_of("%s", model ? model : "unnamed GPU");
}
