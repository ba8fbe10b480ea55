/* Asks Open MPI where its ranks would run. */
#include "cli/launch/slots.h"

#include "cli/launch/process.h"
#include "cli/launch/words.h"

/* Prints the host, the CPUs that it allows, all its CPUs, and all its cores. */
static const char survey[] =
    "echo rafter-slot $(uname -n) $(nproc) $(getconf _NPROCESSORS_ONLN) "
    "$(sort -u /sys/devices/system/cpu/cpu[0-9]*/topology/thread_siblings_list | wc -l)";

static gint64 number_at(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return g_ascii_strtoll(digits, NULL, 10);
}

static Slots count_slots(const char *output)
{
    g_autoptr(GRegex) line =
        g_regex_new("rafter-slot (\\S+) ([1-9]\\d{0,5}) ([1-9]\\d{0,5}) (\\d{1,6})\\b", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    Slots slots = {.least_slots = G_MAXINT, .least_cores = G_MAXINT};
    for (g_regex_match(line, output, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        char *host = g_match_info_fetch(match, 1);
        gint64 allowed = number_at(match, 2), cores = allowed * number_at(match, 4) / number_at(match, 3);
        slots.least_cores = (int)MIN(slots.least_cores, cores > 0 ? cores : allowed);
        g_hash_table_insert(hosts, host,
                            GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(hosts, host)) + 1));
    }
    GHashTableIter each;
    void *count = NULL;
    for (g_hash_table_iter_init(&each, hosts); g_hash_table_iter_next(&each, NULL, &count); slots.hosts++) {
        slots.least_slots = MIN(slots.least_slots, GPOINTER_TO_INT(count));
        slots.most_slots = MAX(slots.most_slots, GPOINTER_TO_INT(count));
    }
    return slots;
}

bool slots_survey(const GPtrArray *words, double timeout_seconds, Slots *slots, GError **error)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < words->len; i++)
        g_ptr_array_add(command, g_strdup(words->pdata[i]));
    words_add(command, "--bind-to none sh -c");
    g_ptr_array_add(command, g_strdup(survey));
    g_autoptr(GString) output = g_string_new(NULL);
    if (!process_run(command, &(Watch){.timeout_seconds = timeout_seconds}, output, error))
        return false;
    *slots = count_slots(output->str);
    return true;
}
