/* Reads a heading as a level, a noun and a unit, of which any may be missing. */
#include "formats/points/points_columns.h"

#include <string.h>

enum { MOST_HEADING_CHARACTERS = 60 };

#define FLOP_RATES " floppers flopspers floppersec flopspersec floppersecond flopspersecond "

/* `words` has a space before and after each. */
static bool is_among(const char *word, const char *words)
{
    for (const char *at = words; word[0] && (at = strstr(at, word)); at++)
        if (at[-1] == ' ' && at[strlen(word)] == ' ')
            return true;
    return false;
}

/* Signs and foreign letters stay, since they may be all that a unit consists of. */
static GStrv words_of(const char *heading)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *at = heading; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == '/')
            g_string_append(plain, " per ");
        else if (character == '%')
            g_string_append(plain, " % ");
        else if (g_str_has_prefix(at, "µ") || g_str_has_prefix(at, "μ"))
            g_string_append_c(plain, 'u');
        else if (character < 128)
            g_string_append_c(plain, g_ascii_isalnum(*at) ? g_ascii_tolower(*at) : ' ');
        else
            g_string_append_unichar(plain, g_unichar_isspace(character) ? ' ' : character);
    }
    return g_strsplit(plain->str, " ", -1);
}

/* Takes a unit with one of the prefixes that counts and rates have. */
static bool take_prefixed(const char *unit, const char *spellings, ColumnKind kind, Column *column)
{
    static const struct {
        const char *letters;
        double scale;
    } prefixes[] = {{"", 1},     {"k", 1e3},     {"m", 1e6},     {"g", 1e9},     {"t", 1e12},
                    {"p", 1e15}, {"ki", 0x1p10}, {"mi", 0x1p20}, {"gi", 0x1p30}, {"ti", 0x1p40}};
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
        {" threads nthreads numthreads ompnumthreads ", COLUMN_THREADS, 1},
        {" team ", COLUMN_TEAM, 1},
        {" unit units ", COLUMN_UNITS, 1},
        {" s sec secs second seconds secondss ", COLUMN_SECONDS, 1},
        {" ms msec msecs millisecond milliseconds ", COLUMN_SECONDS, 1e-3},
        {" us usec usecs microsecond microseconds ", COLUMN_SECONDS, 1e-6},
        {" ns nsec nsecs nanosecond nanoseconds ", COLUMN_SECONDS, 1e-9},
        {" minutes ", COLUMN_SECONDS, 60},
        {" hours ", COLUMN_SECONDS, 3600},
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
    take_prefixed(unit, FLOP_RATES, COLUMN_RATE, column);
}

/* The quantity that a word names without being its unit. "flops" and "bytes" are that only before a unit. */
static ColumnKind noun_of(const char *word, bool is_before_unit)
{
    if (is_among(word, " time runtime walltime duration elapsed "))
        return COLUMN_SECONDS;
    if (is_among(word, " intensity ai oi "))
        return COLUMN_INTENSITY;
    if (is_among(word, " performance perf rate "))
        return COLUMN_RATE;
    if (is_among(word, " data volume traffic ") || (is_before_unit && g_str_equal(word, "bytes")))
        return COLUMN_BYTES;
    return COLUMN_OTHER;
}

static ColumnKind access_of(const char *word)
{
    if (is_among(word, " read reads load loads loaded "))
        return COLUMN_READ;
    if (is_among(word, " written write writes store stores stored "))
        return COLUMN_WRITTEN;
    return is_among(word, " updated update updates ") ? COLUMN_UPDATED : COLUMN_OTHER;
}

typedef struct {
    ColumnKind noun;
    const char *usual_unit; /* for a noun that stands alone */
    const char *first_word; /* of the unit */
    ColumnKind access;      /* "read" and its like */
    bool may_count_calls;   /* "loads" are bytes only where the heading says so */
} Meaning;

static Meaning meaning_of(char **words, GString *unit, Column *column)
{
    Meaning meaning = {COLUMN_OTHER, "", "", COLUMN_OTHER, false};
    for (; *words; words++) {
        ColumnKind noun = noun_of(*words, !unit->len);
        if (is_among(*words, " l1 l2 l3 l4 dram hbm network host files shared ")) {
            g_strlcpy(column->level, *words, sizeof column->level);
        } else if (is_among(*words, " mem memory ddr ")) {
            g_strlcpy(column->level, "dram", sizeof column->level);
        } else if (access_of(*words) != COLUMN_OTHER) {
            meaning.access = access_of(*words);
            meaning.may_count_calls = !is_among(*words, " read written write updated update ");
        } else if (noun != COLUMN_OTHER) {
            const char *usual = noun == COLUMN_SECONDS ? "s" : noun == COLUMN_INTENSITY ? "fperb" : "";
            usual = g_str_equal(*words, "bytes") ? "bytes" : usual;
            /* "Performance time" is a time, and "data rate" no count of bytes. */
            if (usual[0] || (!meaning.usual_unit[0] && meaning.noun != COLUMN_RATE)) {
                meaning.noun = noun;
                meaning.usual_unit = usual;
            }
        } else if (!is_among(*words,
                             " arithmetic operational total in count moved wall run execution work ")) {
            meaning.first_word = unit->len ? meaning.first_word : *words;
            g_string_append(unit, *words);
        }
    }
    return meaning;
}

/* "read", "L2 bytes written", "Updated (GB)"; but not "read time". */
static Column access_column(Column column, Meaning meaning, const char *unit)
{
    take_unit(unit[0] || (meaning.may_count_calls && meaning.noun != COLUMN_BYTES) ? unit : "bytes", &column);
    bool is_bytes = meaning.noun == COLUMN_OTHER || meaning.noun == COLUMN_BYTES;
    column.unread = is_bytes && column.kind != COLUMN_BYTES ? meaning.access : COLUMN_OTHER;
    column.kind = is_bytes && column.kind == COLUMN_BYTES ? meaning.access : COLUMN_OTHER;
    return column;
}

Column column_of(const char *heading)
{
    Column column = {.heading = point_short_name(heading, MOST_HEADING_CHARACTERS)};
    g_auto(GStrv) words = words_of(column.heading.text);
    g_autoptr(GString) unit = g_string_new(NULL);
    Meaning meaning = meaning_of(words, unit, &column);
    if (meaning.access != COLUMN_OTHER)
        return access_column(column, meaning, unit->str);
    column.unit_is_implied = !unit->len;
    take_unit(unit->len ? unit->str : meaning.usual_unit, &column);
    if (meaning.noun == COLUMN_RATE && g_str_has_suffix(unit->str, "flops") && column.kind != COLUMN_OTHER) {
        column.kind = COLUMN_RATE;
        column.may_be_count = false;
    }
    /* "FLOPs (%)" has no noun but its first word. */
    Column start = {0};
    take_unit(meaning.first_word, &start);
    ColumnKind meant = meaning.noun == COLUMN_OTHER && column.kind == COLUMN_OTHER &&
                               start.kind >= COLUMN_FLOPS && strlen(meaning.first_word) > 2
                           ? start.kind
                           : meaning.noun;
    if (meant != COLUMN_OTHER && column.kind != meant && column.kind != COLUMN_UNITS) {
        column.kind = COLUMN_OTHER;
        column.unread = meant;
    }
    if (column.level[0] && column.kind < COLUMN_BYTES)
        column.kind = COLUMN_OTHER;
    if (column.level[0] && column.unread < COLUMN_BYTES)
        column.unread = COLUMN_OTHER;
    return column;
}

Text column_unit_fault(const Column *column)
{
    static const char *const known[COLUMN_KINDS] = {
        [COLUMN_FLOPS] = "flops, such as flop or GFLOP",      [COLUMN_SECONDS] = "time, such as s, ms or us",
        [COLUMN_RATE] = "a flop rate, such as GFLOP/s",       [COLUMN_BYTES] = "bytes, such as B, GB or MiB",
        [COLUMN_INTENSITY] = "intensity, which is flop/byte",
    };
    return text_of("the column \"%s\" has no known unit of %s",
                   point_short_name(column->heading.text, 40).text,
                   known[column->unread >= COLUMN_READ ? COLUMN_BYTES : column->unread]);
}
