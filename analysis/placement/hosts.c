/* Splits lines into names, and spells out Slurm's ranges. */
#include "analysis/placement/hosts.h"

#include <string.h>

#include "base/text.h"

enum { MOST_NAME_BYTES = 253, MOST_IN_RANGES = 1 << 17 };

typedef struct {
    GPtrArray *names;
    GHashTable *seen;
    guint in_ranges; /* how many names they have given, with repeats */
} Hosts;

static bool refuse(const char *word, GError **error)
{
    g_autofree char *shown = text_printable(text_of("%s", word).text);
    return error_set(error, STATUS_BAD_INPUT, "\"%s\" is no host's name", shown);
}

static bool add_name(Hosts *hosts, const char *name, GError **error)
{
    if (!g_ascii_isalnum(*name) || name[strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-")])
        return refuse(name, error);

    if (!g_hash_table_contains(hosts->seen, name)) {
        g_ptr_array_add(hosts->names, g_strdup(name));
        g_hash_table_add(hosts->seen, hosts->names->pdata[hosts->names->len - 1]);
    }
    return true;
}

static bool read_range(const char *range, guint64 *from, guint64 *to)
{
    g_auto(GStrv) ends = g_strsplit(range, "-", 2);
    return ends[0] && g_ascii_string_to_unsigned(ends[0], 10, 0, G_MAXUINT32, from, NULL) &&
           g_ascii_string_to_unsigned(ends[1] ? ends[1] : ends[0], 10, *from, G_MAXUINT32, to, NULL);
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool add_word(Hosts *hosts, const char *word, GError **error)
{
    const char *open = strchr(word, '['), *close = open ? strchr(open, ']') : NULL;
    if ((open ? open - word + (close ? (ptrdiff_t)strlen(close) : 0) : (ptrdiff_t)strlen(word)) >
            MOST_NAME_BYTES ||
        (close && close == open + 1))
        return refuse(word, error);
    if (!close)
        return add_name(hosts, word, error);
    g_autofree char *list = g_strndup(open + 1, (gsize)(close - open - 1));
    g_auto(GStrv) ranges = g_strsplit(list, ",", -1);
    for (char **range = ranges; *range; range++) {
        guint64 from = 0, to = 0;
        if (!read_range(*range, &from, &to))
            return refuse(word, error);
        for (guint64 number = from; number <= to; number++) {
            if (++hosts->in_ranges > MOST_IN_RANGES)
                return error_set(error, STATUS_BAD_INPUT,
                                 "the ranges hold more than %d names, which is the limit", MOST_IN_RANGES);
            g_autofree char *one = g_strdup_printf("%.*s%0*" G_GUINT64_FORMAT "%s", (int)(open - word), word,
                                                   (int)strcspn(*range, "-"), number, close + 1);
            if (!add_word(hosts, one, error))
                return false;
        }
    }
    return true;
}

/* "slots=4", ":4" and a column of counts say how many ranks a host takes, which --ranks-per-node has said. */
static bool add_line(Hosts *hosts, char *line, GError **error)
{
    line[strcspn(line, "#")] = '\0';
    for (char *word = line, *end; *word; word = end) {
        bool is_in_range = false;
        for (end = word; *end && !g_ascii_isspace(*end) && (is_in_range || *end != ','); end++)
            is_in_range = *end == '[' || (is_in_range && *end != ']');
        if (*end)
            *end++ = '\0';
        word[strcspn(word, ":")] = '\0';
        if (word[strspn(word, G_CSET_DIGITS)] && !strchr(word, '=') && !add_word(hosts, word, error))
            return false;
    }
    return true;
}

GPtrArray *hosts_parse(const char *name, const char *text, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Hosts hosts = {names, seen, 0};
    for (guint number = 1; *text; number++, text += text_line_length(text)) {
        g_autofree char *line = g_strndup(text, text_line_length(text));
        if (!add_line(&hosts, line, error)) {
            g_prefix_error(error, "%s:%u: ", name, number);
            return NULL;
        }
    }
    return g_steal_pointer(&names);
}
