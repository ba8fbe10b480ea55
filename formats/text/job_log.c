/* Takes launchers' and loggers' labels off a job's lines, and sorts the lines by who wrote them. */
#include "formats/text/job_log.h"

#include <math.h>
#include <string.h>

#include "formats/text/rows.h"

#define CLOCK                                                                                                \
    "\\[?(?:\\d{4}-\\d\\d-\\d\\d[T ]|[a-z]{3} ++\\d++ )?\\d\\d:\\d\\d:\\d\\d(?:[.,]\\d++)?"                  \
    "(?:Z|[+-]\\d\\d:?\\d\\d)?\\]?:?|\\[ *+\\d++\\.\\d++\\]"
/* Open MPI's "[1,0]<stdout>:", MPICH's "[0]", srun's "0:" and pdsh's "node7:". */
#define LABEL "(\\[[^]\\s]{1,80}+\\])(?:<std(?:out|err)>)?:?|((?=[a-z._-]*+\\d)[\\w.-]{1,80}+):(?=\\s|$)"

typedef struct {
    const char *text;
    guint number, writer;
} Line;

static GRegex *compiled(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

/* Returns the label's length, and numbers the writers from 0 as they appear. */
static size_t take_label(const GRegex *prefix, const char *line, GHashTable *writers, guint *writer)
{
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    char *label = NULL;
    if (g_regex_match(prefix, line, 0, &match) && g_match_info_fetch_pos(match, 0, NULL, &end))
        label = g_match_info_fetch(match, 1);
    label = label ? label : g_strdup("");
    const guint *known = g_hash_table_lookup(writers, label);
    guint *number = g_new(guint, 1);
    *writer = *number = known ? *known : g_hash_table_size(writers);
    g_hash_table_insert(writers, label, number);
    return (size_t)end;
}

static int by_writer(const void *a, const void *b)
{
    const Line *left = a, *right = b;
    if (left->writer != right->writer)
        return left->writer < right->writer ? -1 : 1;
    return (left->number > right->number) - (left->number < right->number);
}

static const char *joined(JobLog *log, const GPtrArray *words)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < words->len; i++)
        g_string_append(g_string_append(line, line->len ? " " : ""), words->pdata[i]);
    return g_string_chunk_insert(log->texts, line->str);
}

static char *replaced(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = compiled(pattern);
    char *result = g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
    return result ? result : g_strdup(text);
}

/* A fixed space that may group thousands stays, so that the number is not cut in two. */
char *job_log_plain(const char *text)
{
    g_autofree char *uncoloured = replaced(text, "\\x1b\\[[\\d;]*+[mK]", "");
    return replaced(uncoloured, "\\xc2\\xa0(?!(?<=\\d..)\\d{3}(?!\\d))", " ");
}

JobLog job_log_begin(const char *text)
{
    JobLog log = {.words = words_begin(""),
                  .lines = g_array_new(FALSE, FALSE, sizeof(Line)),
                  .texts = g_string_chunk_new(4096),
                  .patterns = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref)};
    g_autoptr(GRegex) prefix = compiled("^(?:" CLOCK ")?\\s*+(?|" LABEL ")?\\s*+(?:" CLOCK ")?");
    g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(Words) words = words_begin("");
    g_autofree char *unpadded = replaced(text, "(?<! ) ++(?=,)", "");
    for (words.rest = unpadded; words_next_line(&words);) {
        Line line = {.number = words.line_number};
        size_t label = take_label(prefix, words.line, writers, &line.writer);
        if (label > 0)
            words_drop(&words, label);
        line.text = joined(&log, words.list);
        if (line.text[0])
            g_array_append_val(log.lines, line);
    }
    g_array_sort(log.lines, by_writer);
    return log;
}

void job_log_clear(JobLog *log)
{
    g_clear_pointer(&log->match, g_match_info_unref);
    g_hash_table_unref(log->patterns);
    g_string_chunk_free(log->texts);
    g_array_unref(log->lines);
    words_clear(&log->words);
}

/* Each line shows its own decimal mark: elsewhere in a log, "0,15" may be a list of CPUs. */
bool job_log_next(JobLog *log)
{
    if (log->next == log->lines->len)
        return false;
    const Line *line = &g_array_index(log->lines, Line, log->next++);
    g_clear_pointer(&log->match, g_match_info_unref);
    words_clear(&log->words);
    log->words = words_begin(line->text);
    words_next_line(&log->words);
    log->words.line_number = line->number;
    log->writer = line->writer;
    return true;
}

bool job_log_writer_ends(const JobLog *log)
{
    return log->next == log->lines->len || g_array_index(log->lines, Line, log->next).writer != log->writer;
}

bool job_log_matches(JobLog *log, const char *pattern)
{
    GRegex *regex = g_hash_table_lookup(log->patterns, pattern);
    if (!regex) {
        regex = compiled(pattern);
        g_hash_table_insert(log->patterns, (char *)pattern, regex);
    }
    g_clear_pointer(&log->match, g_match_info_unref);
    /* No benchmark writes a longer line, and some patterns would be slow on one. */
    return g_regex_match_full(regex, log->words.line, (gssize)strnlen(log->words.line, 2 * sizeof(Text)), 0,
                              0, &log->match, NULL);
}

Text job_log_group(const JobLog *log, int group)
{
    g_autofree char *text = g_match_info_fetch(log->match, group);
    g_autofree char *plain = text_printable(text ? text : "");
    return text_of("%s", plain);
}

double job_log_number(const JobLog *log, int group)
{
    Text word = job_log_group(log, group);
    return word.text[0] ? cell_number(word.text, strchr(word.text, ',') ? ',' : '.') : NAN;
}

int job_log_column(const JobLog *log, const char *word)
{
    for (guint i = 0; i < log->words.list->len; i++)
        if (g_ascii_strcasecmp(words_at(&log->words, i), word) == 0)
            return (int)i;
    return -1;
}
