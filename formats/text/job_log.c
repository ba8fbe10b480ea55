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
    char *text;
    guint number, writer;
    guint first_word, word_count; /* in the log's all_words */
    bool has_decimal_commas;
} Line;

typedef enum { OPENING_UNTRIED, OPENING_MAY_MATCH, OPENING_CANNOT_MATCH } OpeningVerdict;

/* Readers try dozens of patterns on each line, and GLib allocates for every attempt. Most lines are ruled out
 * by their first two bytes, so that verdict is kept. */
typedef struct {
    GRegex *regex;
    guint8 openings[1 << 16];
} Pattern;

static GRegex *compiled(const char *pattern)
{
    return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

static void pattern_free(void *data)
{
    Pattern *pattern = data;
    g_regex_unref(pattern->regex);
    g_free(pattern);
}

/* Returns the label's length, and numbers the writers from 0 as they appear. */
static size_t take_label(const GRegex *prefix, const char *line, GHashTable *writers, guint *writer)
{
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    g_autofree char *label = NULL;
    if (strpbrk(line, "[:") && g_regex_match(prefix, line, 0, &match) &&
        g_match_info_fetch_pos(match, 0, NULL, &end))
        label = g_match_info_fetch(match, 1);
    const guint *known = g_hash_table_lookup(writers, label ? label : "");
    *writer = known ? *known : g_hash_table_size(writers);
    if (!known) {
        guint *number = g_new(guint, 1);
        *number = *writer;
        g_hash_table_insert(writers, g_strdup(label ? label : ""), number);
    }
    return (size_t)end;
}

static int by_writer(const void *a, const void *b)
{
    const Line *left = a, *right = b;
    if (left->writer != right->writer)
        return left->writer < right->writer ? -1 : 1;
    return (left->number > right->number) - (left->number < right->number);
}

static void join(GString *line, const GPtrArray *words)
{
    g_string_truncate(line, 0);
    for (guint i = 0; i < words->len; i++) {
        if (line->len > 0)
            g_string_append_c(line, ' ');
        g_string_append(line, words->pdata[i]);
    }
}

/* Each line shows its own decimal mark: elsewhere in a log, "0,15" may be a list of CPUs. */
static void add_line(JobLog *log, Line line, const char *text, const Words *words)
{
    line.text = g_string_chunk_insert(log->texts, text);
    line.first_word = log->all_words->len;
    line.word_count = words->list->len;
    line.has_decimal_commas = words_show_decimal_commas(words);
    for (guint i = 0; i < words->list->len; i++)
        g_ptr_array_add(log->all_words, g_string_chunk_insert(log->texts, words->list->pdata[i]));
    g_array_append_val(log->lines, line);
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
    JobLog log = {.words = {.rest = "", .list = g_ptr_array_new()},
                  .lines = g_array_new(FALSE, FALSE, sizeof(Line)),
                  .all_words = g_ptr_array_new(),
                  .texts = g_string_chunk_new(4096),
                  .patterns = g_hash_table_new_full(NULL, NULL, NULL, pattern_free)};
    g_autoptr(GRegex) prefix = compiled("^(?:" CLOCK ")?\\s*+(?|" LABEL ")?\\s*+(?:" CLOCK ")?");
    g_autoptr(GHashTable) writers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(Words) words = words_begin(""), plain = words_begin("");
    g_autoptr(GString) joined = g_string_new(NULL);
    g_autofree char *unpadded = replaced(text, "(?<! ) ++(?=,)", "");
    for (words.rest = unpadded; words_next_line(&words);) {
        Line line = {.number = words.line_number};
        size_t label = take_label(prefix, words.line, writers, &line.writer);
        if (label > 0)
            words_drop(&words, label);
        join(joined, words.list);
        plain.rest = joined->str;
        /* A quoted cell may hold several words. */
        if (g_str_equal(joined->str, words.line) && words.list->len > 0)
            add_line(&log, line, words.line, &words);
        else if (words_next_line(&plain))
            add_line(&log, line, plain.line, &plain);
    }
    if (g_hash_table_size(writers) > 1)
        g_array_sort(log.lines, by_writer);
    return log;
}

void job_log_clear(JobLog *log)
{
    g_clear_pointer(&log->match, g_match_info_unref);
    g_clear_pointer(&log->patterns, g_hash_table_unref);
    g_clear_pointer(&log->texts, g_string_chunk_free);
    g_clear_pointer(&log->all_words, g_ptr_array_unref);
    g_clear_pointer(&log->lines, g_array_unref);
    g_clear_pointer(&log->words.list, g_ptr_array_unref);
}

JobLog *job_log_rewind(JobLog *log)
{
    log->next = 0;
    return log;
}

bool job_log_next(JobLog *log)
{
    if (log->next == log->lines->len)
        return false;
    const Line *line = &g_array_index(log->lines, Line, log->next++);
    Words *words = &log->words;
    if (words->list->len != line->word_count)
        g_ptr_array_set_size(words->list, (gint)line->word_count);
    memcpy(words->list->pdata, log->all_words->pdata + line->first_word, line->word_count * sizeof(gpointer));
    words->line = line->text;
    words->line_number = line->number;
    words->has_decimal_commas = line->has_decimal_commas;
    log->writer = line->writer;
    log->opening = (guint)(guchar)line->text[0] << 8 | (guchar)line->text[1];
    return true;
}

bool job_log_writer_ends(const JobLog *log)
{
    return log->next == log->lines->len || g_array_index(log->lines, Line, log->next).writer != log->writer;
}

static OpeningVerdict try_opening(const GRegex *regex, const char *line)
{
    if (!line[1])
        return g_regex_match(regex, line, 0, NULL) ? OPENING_MAY_MATCH : OPENING_CANNOT_MATCH;
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_get_pattern(regex)[0] != '^' ||
                   g_regex_match_full(regex, line, 2, 0, G_REGEX_MATCH_PARTIAL_HARD, &match, NULL) ||
                   g_match_info_is_partial_match(match)
               ? OPENING_MAY_MATCH
               : OPENING_CANNOT_MATCH;
}

bool job_log_matches(JobLog *log, const char *pattern)
{
    Pattern *known = g_hash_table_lookup(log->patterns, pattern);
    if (!known) {
        known = g_new0(Pattern, 1);
        known->regex = compiled(pattern);
        g_hash_table_insert(log->patterns, (char *)pattern, known);
    }
    guint8 *opening = &known->openings[log->opening];
    if (*opening == OPENING_UNTRIED)
        *opening = (guint8)try_opening(known->regex, log->words.line);
    if (*opening == OPENING_CANNOT_MATCH)
        return false;
    g_clear_pointer(&log->match, g_match_info_unref);
    /* No benchmark writes a longer line, and some patterns would be slow on one. */
    return g_regex_match_full(known->regex, log->words.line,
                              (gssize)strnlen(log->words.line, 2 * sizeof(Text)), 0, 0, &log->match, NULL);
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
