/* Splits lines into words and reads numbers with a decimal point or comma. */
#include "formats/text/words.h"

#include <string.h>

#include "base/text.h"
#include "formats/text/rows.h"

/* Far above any size or rate, and low enough that products of such numbers stay finite. */
#define MOST_NUMBER 1e18

static bool is_quote(char character)
{
    return character == '"' || character == '\'';
}

/* A comma between digits belongs to the number, unless commas are all that parts the line's words. */
static bool is_separator(const char *line, const char *at, bool only_commas)
{
    if (*at == ',')
        return only_commas || at == line || !g_ascii_isdigit(at[-1]) || !g_ascii_isdigit(at[1]);
    return g_ascii_isspace(*at) || *at == ';';
}

static void split(const char *line, GPtrArray *list)
{
    bool only_commas = !strpbrk(line, " \t;");
    for (const char *at = line; *at;) {
        const char *end = is_quote(*at) ? strchr(at + 1, *at) : NULL;
        const char *start = end ? at + 1 : at;
        if (!end)
            for (end = at; *end && !is_separator(line, end, only_commas);)
                end++;
        if (end > start)
            g_ptr_array_add(list, g_strstrip(g_strndup(start, (gsize)(end - start))));
        at = end + (*end != '\0');
    }
}

bool words_next_line(Words *words)
{
    g_ptr_array_set_size(words->list, 0);
    while (words->list->len == 0 && *words->rest) {
        size_t length = text_line_length(words->rest);
        g_free(words->line);
        words->line = g_strstrip(g_strndup(words->rest, length));
        words->rest += length;
        words->line_number++;
        split(words->line, words->list);
    }
    return words->list->len > 0;
}

void words_drop(Words *words, size_t bytes)
{
    memset(words->line, ' ', bytes);
    g_ptr_array_set_size(words->list, 0);
    split(g_strchug(words->line), words->list);
}

/* Where the comma is in digits, one comma and digits; NULL in any other word. */
static const char *comma_of_number(const char *word)
{
    const char *comma = word + strspn(word, G_CSET_DIGITS);
    return comma > word && *comma == ',' && g_ascii_isdigit(comma[1]) &&
                   !comma[1 + strspn(comma + 1, G_CSET_DIGITS)]
               ? comma
               : NULL;
}

/* True for "1,234" or "1.234", where `mark` points into the word. */
static bool may_group_thousands(const char *word, const char *mark)
{
    return mark && mark - word <= 3 && word[0] != '0' && strlen(mark + 1) == 3;
}

bool words_show_decimal_commas(const Words *words)
{
    for (guint i = 0; i < words->list->len; i++) {
        const char *word = words->list->pdata[i], *comma = comma_of_number(word);
        if (comma && !may_group_thousands(word, comma))
            return true;
    }
    return false;
}

Words words_begin(const char *text)
{
    Words words = {.rest = text, .list = g_ptr_array_new_with_free_func(g_free)};
    bool has_commas = strchr(text, ',') != NULL;
    while (has_commas && !words.has_decimal_commas && words_next_line(&words))
        words.has_decimal_commas = words_show_decimal_commas(&words);
    words.rest = text;
    words.line_number = 0;
    return words;
}

void words_clear(Words *words)
{
    g_free(words->line);
    g_ptr_array_unref(words->list);
}

const char *words_at(const Words *words, guint position)
{
    return position < words->list->len ? words->list->pdata[position] : "";
}

bool words_looks_numeric(const Words *words, guint position)
{
    const char *word = words_at(words, position);
    return g_ascii_isdigit(word[word[0] == '-' || word[0] == '+' || word[0] == '.']);
}

bool words_are_mostly_numbers(const Words *words)
{
    guint numbers = 0;
    for (guint i = 0; i < words->list->len; i++)
        numbers += words_looks_numeric(words, i) && !strchr(words_at(words, i), ':');
    return 2 * numbers >= words->list->len;
}

bool words_fail(const Words *words, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(cause, -1);
    return error_set(error, STATUS_BAD_INPUT, "line %u: %s", words->line_number, valid);
}

bool words_number(const Words *words, guint position, const char *what, double least, double *number,
                  GError **error)
{
    const char *word = words_at(words, position);
    if (!word[0])
        return words_fail(words, error, "%s is missing", what);
    *number = cell_number(word, strchr(word, ',') ? ',' : '.');
    if (!(*number >= least && *number <= MOST_NUMBER))
        return words_fail(words, error, "%s must be a plain number from %g to %g, not \"%.40s\"", what, least,
                          MOST_NUMBER, word);
    if (may_group_thousands(word, strchr(word, words->has_decimal_commas ? '.' : ',')))
        return words_fail(words, error,
                          "%s \"%s\" is ambiguous; write it with a decimal point and no thousands mark", what,
                          word);
    return true;
}
