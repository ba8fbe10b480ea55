/* Completes the command lines of Cray's launchers: ALPS's aprun, and the aprun and mpiexec of PALS. */
#include "cli/launch/launcher_flags.h"
#include "common/copies.h"

/* Left alone, aprun starts one rank whatever the job's size, and pins all of a rank's threads to one CPU. */
void launcher_complete_alps(GPtrArray *words, Demand demand)
{
    long ranks = demand.ranks, job_cpus = environment_number("PBS_NP");
    if (!ranks && !words_have(words, total_flags) && job_cpus > 0)
        ranks = MAX(1, job_cpus / MAX(demand.threads, 1));
    if (ranks)
        words_add(words, "-n %ld", ranks);
    if (!words_have(words, total_flags) && words->len == 1)
        words_add(words, "-B");
    else if (demand.threads && !words_have(words, depth_flags))
        words_add(words, "-d %d", demand.threads);
    if (demand.role != ROLE_MESSAGES && !words_have(words, binding_flags))
        words_add(words, "-cc none");
}

/* PBS lists a host once for each rank that the job asked for there. */
static long count_hosts(long *ranks)
{
    g_autofree char *text = NULL;
    const char *path = g_getenv("PBS_NODEFILE");
    if (!path || !g_file_get_contents(path, &text, NULL, NULL))
        return 0;
    g_autoptr(GHashTable) hosts = g_hash_table_new(g_str_hash, g_str_equal);
    char *rest = NULL;
    for (char *host = strtok_r(text, "\r\n", &rest); host; host = strtok_r(NULL, "\r\n", &rest), ++*ranks)
        g_hash_table_add(hosts, host);
    return g_hash_table_size(hosts);
}

/* The job's counts say nothing about hosts of the user's choice. */
static void count_pals_ranks(GPtrArray *words, Demand demand)
{
    const char *total = words_value(words, total_flags),
               *share = words_value(words, FLAGS("N", "pes-per-node", "ppn"));
    bool user_chooses =
        words_have(words, host_flags) ||
        words_have(words, FLAGS("L", "node-list", "node-list-file", "E", "exclude-node-list"));
    long listed = 0, hosts = user_chooses ? 0 : count_hosts(&listed);
    long ranks = total ? (long)g_ascii_strtoll(total, NULL, 10) : demand.ranks;
    if (ranks == 0)
        ranks = share ? hosts * (long)MIN(g_ascii_strtoull(share, NULL, 10), G_MAXINT) : listed;
    if (ranks > 0 && !total)
        words_add(words, "-n %ld", ranks);
    if (ranks > 1 && hosts > 0 && !share)
        words_add(words, "%s %ld", demand.kind == KIND_PALS_APRUN ? "-N" : "--ppn", (ranks - 1) / hosts + 1);
}

/* PALS takes only its hosts from the job, and binds a rank with all its threads to one CPU. Its aprun ignores
 * -B, and reads long options only after two dashes. */
void launcher_complete_pals(GPtrArray *words, Demand demand)
{
    bool is_aprun = demand.kind == KIND_PALS_APRUN;
    count_pals_ranks(words, demand);
    if (demand.threads && !words_have(words, depth_flags))
        words_add(words, "%s %d", is_aprun ? "-d" : "--depth", demand.threads);
    if (!words_have(words, binding_flags))
        words_add(words, "%s %s", is_aprun ? "--cc" : "--cpu-bind",
                  demand.role == ROLE_MESSAGES ? "depth" : "none");
}
