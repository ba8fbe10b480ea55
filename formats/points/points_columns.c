/* Reads a heading as a level, a noun and a unit, of which any may be missing. */
#include "formats/points/points_columns.h"

#include <string.h>

enum { MOST_HEADING_CHARACTERS = 60 };

/* `words` has a space before and after each. */
static bool is_among(const char *word, const char *words)
{
    return strstr(words, text_of(" %s ", word).text) != NULL;
}

static GStrv words_of(const char *heading)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = heading; *at; at = g_utf8_next_char(at)) {
        if (*at == '/')
            g_string_append(plain, " per ");
        else if (g_str_has_prefix(at, "µ") || g_str_has_prefix(at, "μ"))
            g_string_append_c(plain, 'u');
        else
            g_string_append_c(plain, g_ascii_isalnum(*at) ? g_ascii_tolower(*at) : ' ');
    }
    return g_strsplit(plain->str, " ", -1);
}

/* Takes a unit with one of the prefixes that counts and rates have. */
static bool take_prefixed(const char *unit, const char *spellings, ColumnKind kind, Column *column)
{
    static const struct {
        const char *letters;
        double scale;
    } prefixes[] = {{"", 1},     {"k", 1e3},     {"m", 1e6},     {"g", 1e9},
                    {"t", 1e12}, {"ki", 0x1p10}, {"mi", 0x1p20}, {"gi", 0x1p30}};
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(unit, prefixes[i].letters) &&
            is_among(unit + strlen(prefixes[i].letters), spellings)) {
            column->kind = kind;
            column->scale = prefixes[i].scale;
            return true;
        }
    return false;
}

static void take_unit(const char *unit, Column *column)
{
    static const struct {
        const char *spellings;
        ColumnKind kind;
        double scale;
    } plain[] = {
        {" name kernel region label function loop routine kernelname regionname functionname ", COLUMN_NAME,
         1},
        {" counting ", COLUMN_COUNTING, 1},
        {" precision ", COLUMN_PRECISION, 1},
        {" hostname ", COLUMN_HOST, 1},
        {" rank ", COLUMN_RANK, 1},
        {" ranks ", COLUMN_RANKS, 1},
        {" s sec secs second seconds secondss ", COLUMN_SECONDS, 1},
        {" ms msec milliseconds ", COLUMN_SECONDS, 1e-3},
        {" us usec microseconds ", COLUMN_SECONDS, 1e-6},
        {" ns nsec nanoseconds ", COLUMN_SECONDS, 1e-9},
        {" minutes ", COLUMN_SECONDS, 60},
        {" flopperbyte flopsperbyte flopperb flopsperb flopsperbytes fperb ", COLUMN_INTENSITY, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(plain); i++)
        if (is_among(unit, plain[i].spellings)) {
            column->kind = plain[i].kind;
            column->scale = plain[i].scale;
            return;
        }
    if (take_prefixed(unit, " flops ", COLUMN_FLOPS, column) && column->scale > 1) {
        column->kind = COLUMN_RATE;
        column->may_be_count = true;
    }
    take_prefixed(unit, " flop ", COLUMN_FLOPS, column);
    take_prefixed(unit, " byte bytes b ", COLUMN_BYTES, column);
    take_prefixed(unit, " floppers flopspers floppersec flopspersec floppersecond flopspersecond ",
                  COLUMN_RATE, column);
}

Column column_of(const char *heading)
{
    Column column = {.heading = point_short_name(heading, MOST_HEADING_CHARACTERS)};
    g_auto(GStrv) words = words_of(column.heading.text);
    g_autoptr(GString) unit = g_string_new(NULL);
    const char *usual_unit = "";
    for (char **word = words; *word; word++) {
        bool is_noun = word == words || !unit->len;
        if (is_among(*word, " l1 l2 l3 l4 dram hbm network host shared "))
            g_strlcpy(column.level, *word, sizeof column.level);
        else if (is_among(*word, " mem memory ddr "))
            g_strlcpy(column.level, "dram", sizeof column.level);
        else if (is_among(*word, " time runtime walltime duration "))
            usual_unit = "s";
        else if (is_among(*word, " intensity ai oi "))
            usual_unit = "flopperbyte";
        else if (is_noun && g_str_equal(*word, "bytes"))
            usual_unit = "bytes";
        else if (!is_among(*word,
                           " arithmetic operational total in count moved data volume traffic elapsed wall "
                           "run execution performance perf rate work "))
            g_string_append(unit, *word);
    }
    take_unit(unit->len ? unit->str : usual_unit, &column);
    if (column.level[0] && column.kind < COLUMN_BYTES)
        column.kind = COLUMN_OTHER;
    return column;
}
