/* Finds, removes and adds a launcher's flags. */
#include "cli/launch/words.h"

#include <string.h>

const char *const total_flags[] = {"n", "np", "ntasks", "pes", NULL};
const char *const share_flags[] = {"N",
                                   "nodes",
                                   "ntasks-per-node",
                                   "ntasks-per-socket",
                                   "ntasks-per-core",
                                   "npernode",
                                   "npersocket",
                                   "pernode",
                                   "ppn",
                                   "perhost",
                                   "map-by",
                                   "pes-per-node",
                                   "S",
                                   NULL};
const char *const depth_flags[] = {
    "c", "cpus-per-task", "d", "cpus-per-pe", "depth", "cpus-per-proc", "cpus-per-rank", NULL};
const char *const binding_flags[] = {"bind-to", "cpu-bind", "cpu_bind", "cc", "cpu-binding", "hint",
                                     "cpu-set", "cpu-list", "rankfile", "rf", "binding",     NULL};
const char *const host_flags[] = {
    "H", "host", "hosts", "hostfile", "machinefile", "f", "default-hostfile", "rankfile", "rf", NULL};

/* All the others take a value. */
static const char *const switches[] = {"pernode", NULL};

/* How many words the flag takes up, with its value: 1 for "-n4" and "--ntasks=4", 2 for "-n 4", and 0 for a
 * word that is none of `flags`. */
static guint flag_at(const GPtrArray *words, guint position, const char *const *flags, const char **value)
{
    const char *word = words->pdata[position], *name = word + strspn(word, "-");
    for (; name > word && *flags; flags++) {
        if (!g_str_has_prefix(name, *flags))
            continue;
        const char *rest = name + strlen(*flags);
        if (*rest && *rest != '=' && !g_ascii_isdigit(*rest))
            continue;
        bool takes_next = !*rest && !g_strv_contains(switches, *flags) && position + 1 < words->len;
        *value = takes_next ? words->pdata[position + 1] : rest + (*rest == '=');
        return takes_next ? 2 : 1;
    }
    return 0;
}

const char *words_value(const GPtrArray *words, const char *const *flags)
{
    const char *value = NULL;
    for (guint i = 1; i < words->len; i++)
        flag_at(words, i, flags, &value);
    return value;
}

bool words_have(const GPtrArray *words, const char *const *flags)
{
    return words_value(words, flags) != NULL;
}

void words_remove(GPtrArray *words, const char *const *flags)
{
    const char *value = NULL;
    for (guint i = words->len; i-- > 1;)
        g_ptr_array_remove_range(words, i, flag_at(words, i, flags, &value));
}

bool words_count_ranks(const GPtrArray *words)
{
    return words_have(words, total_flags) || words_have(words, share_flags);
}

void words_add(GPtrArray *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_auto(GStrv) parts = g_strsplit(text, " ", -1);
    for (char **part = parts; *part; part++)
        g_ptr_array_add(words, g_strdup(*part));
}
