/* Reads OSU's titles and headings, which say whose rows follow. */
#include "formats/import/osu_tables.h"

#include <string.h>

/* These match a line as `spaced` gives it. The word after "mpi-" names a build for accelerators. */
#define TITLE_PATTERN "^osu mpi(-(?!java)\\w+)? (latency|multi latency|bandwidth) test\\b"
#define HEADINGS_PATTERN                                                                                     \
    "^(?|size ?(\\S*?)(?<!avg|average) (?:avg |average )?(latency|bandwidth) ?(\\S*) ?(.*)"                  \
    "|(?=.* size ?(\\S*)$)(?:avg |average )?(latency|bandwidth) ?(\\S*) size())"

/* Without OSU's title, any of these words above a table casts doubt on what it times. */
#define OTHER_TEST_PATTERN                                                                                   \
    "\\b(put|get|bibw|bi-?directional|barrier|\\w*(reduce|alltoall|gather|scatter|b(road)?cast|shmem|nccl))" \
    "v?\\b"

typedef enum { BUFFERS_ON_HOST, BUFFERS_UNSTATED, BUFFERS_ELSEWHERE } Buffers;

typedef struct {
    Text words;
    guint line; /* 0 before the first title */
    OsuTest test;
    Buffers buffers;
    bool is_collective; /* another reader takes its tables */
} Title;

typedef struct {
    Import *import;
    GRegex *any_title, *known_title, *collective, *headings, *other_test;
    guint other_test_line;
    Title title;
    Text label; /* what a launcher or a logger puts before each of the benchmark's lines */
    GPtrArray *tables;
    OsuTable *table; /* the last of them, while it takes rows */
    Title first_passed;
    guint passed;
    bool has_collective;
} Finder;

static void finder_clear(Finder *finder)
{
    g_regex_unref(finder->any_title);
    g_regex_unref(finder->known_title);
    g_regex_unref(finder->collective);
    g_regex_unref(finder->headings);
    g_regex_unref(finder->other_test);
    g_ptr_array_unref(finder->tables);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, finder_clear)

/* In lower case, with one space for each run of marks. */
static Text spaced(const char *line)
{
    Text text = {""};
    for (size_t length = 0; *line && length + 1 < sizeof text.text; line++)
        if (!strchr(" \t\"#;,()[]_", *line))
            text.text[length++] = g_ascii_tolower(*line);
        else if (length > 0 && text.text[length - 1] != ' ')
            text.text[length++] = ' ';
    g_strchomp(text.text);
    return text;
}

/* What stands before `start`, unless it is only a spreadsheet's marks. */
static Text label_before(const char *line, const char *start)
{
    Text label = text_of("%.*s", (int)(start - line), line);
    return label.text[strspn(label.text, " \t\"#;,")] ? text_of("%s", g_strchomp(label.text))
                                                      : text_of("%s", "");
}

/* A label is one rank's, unless it holds the time of day, whose digits change. */
static bool has_label(const char *line, const char *label)
{
    const char *colon = strchr(label, ':');
    bool has_clock = colon && colon > label && g_ascii_isdigit(colon[-1]) && g_ascii_isdigit(colon[1]);
    for (; *label; label++, line++)
        if (*label != *line && !(has_clock && g_ascii_isdigit(*label) && g_ascii_isdigit(*line)))
            return false;
    return true;
}

static bool is_wanted(const Title *title)
{
    return title->test != OSU_OTHER && title->buffers == BUFFERS_ON_HOST;
}

static void end_table(Finder *finder)
{
    OsuTable *table = g_steal_pointer(&finder->table);
    if (table && table->rows->len == 0)
        g_ptr_array_remove_index(finder->tables, finder->tables->len - 1);
    else if (table)
        osu_table_finish(table);
}

static void begin_table(Finder *finder, OsuTest test, guint line)
{
    end_table(finder);
    finder->table = osu_table_new(test, line);
    finder->table->has_title = finder->title.line > 0;
    g_ptr_array_add(finder->tables, finder->table);
}

static void end_title(Finder *finder)
{
    end_table(finder);
    if (finder->title.line > 0 && !is_wanted(&finder->title) && !finder->title.is_collective &&
        finder->passed++ == 0)
        finder->first_passed = finder->title;
}

bool import_may_be_osu_title(const char *line)
{
    for (const char *at = line; (at = strpbrk(at, "Oo")); at++)
        if (g_ascii_strncasecmp(at, "osu", 3) == 0 || g_ascii_strncasecmp(at, "omb", 3) == 0)
            return true;
    return false;
}

static bool take_title(Finder *finder, const Words *words)
{
    g_autoptr(GMatchInfo) any = NULL, known = NULL;
    int start = 0;
    if (!import_may_be_osu_title(words->line) || !g_regex_match(finder->any_title, words->line, 0, &any) ||
        !g_match_info_fetch_pos(any, 0, &start, NULL))
        return false;
    end_title(finder);
    const char *own = words->line + start;
    g_autofree char *shown = text_printable(own + strspn(own, " \t\"#;,"));
    Text plain = spaced(own);
    finder->label = label_before(words->line, own);
    finder->title = (Title){.words = text_of("%s", shown), .line = words->line_number, .test = OSU_OTHER};
    finder->title.is_collective = g_regex_match(finder->collective, plain.text, 0, NULL);
    finder->has_collective |= finder->title.is_collective;
    if (g_regex_match(finder->known_title, plain.text, 0, &known)) {
        g_autofree char *build = g_match_info_fetch(known, 1), *test = g_match_info_fetch(known, 2);
        finder->title.test = test[0] == 'l'   ? OSU_LATENCY
                             : test[0] == 'm' ? OSU_MULTI_LATENCY
                                              : OSU_BANDWIDTH;
        finder->title.buffers = build[0] ? BUFFERS_UNSTATED : BUFFERS_ON_HOST;
    }
    if (is_wanted(&finder->title))
        begin_table(finder, finder->title.test, words->line_number);
    return true;
}

static bool take_buffers(Finder *finder, const Words *words)
{
    if (!strcasestr(words->line, "send buffer on") || finder->title.test == OSU_OTHER)
        return false;
    Text plain = spaced(words->line);
    bool on_host = strstr(plain.text, "send buffer on host") && strstr(plain.text, "receive buffer on host");
    finder->title.buffers = on_host ? BUFFERS_ON_HOST : BUFFERS_ELSEWHERE;
    end_table(finder);
    if (on_host)
        begin_table(finder, finder->title.test, words->line_number);
    return true;
}

static bool check_units(const Words *words, const char *size_unit, const char *unit, bool is_latency,
                        GError **error)
{
    static const char *const sizes[] = {"", "b", "byte", "bytes", NULL};
    static const char *const times[] = {"", "us", "usec", "\u00B5s", "\u03BCs", "microseconds", NULL};
    static const char *const rates[] = {"", "mb/s", "mb/sec", NULL};
    if (!g_strv_contains(sizes, size_unit))
        return words_fail(words, error, "the unit of size must be OSU's own, bytes, not \"%.20s\"",
                          size_unit);
    /* Letter case is free, but for the b of bits. */
    if (!is_latency && strstr(words->line, "Mb/s"))
        unit = "Mb/s";
    return g_strv_contains(is_latency ? times : rates, unit) ||
           words_fail(words, error, "the unit must be OSU's own, %s, not \"%.20s\"",
                      is_latency ? "us" : "MB/s", unit);
}

static bool read_headings(Finder *finder, const Words *words, const char *own, const GMatchInfo *match,
                          GError **error)
{
    g_autofree char *size_unit = g_match_info_fetch(match, 1), *quantity = g_match_info_fetch(match, 2),
                    *unit = g_match_info_fetch(match, 3), *others = g_match_info_fetch(match, 4);
    const Title *title = &finder->title;
    bool is_latency = quantity[0] == 'l';
    /* A title covers the tables that follow without a break, one for each data type. */
    bool is_its_table = finder->table && is_latency == (title->test != OSU_BANDWIDTH) &&
                        (finder->table->rows->len == 0 || !finder->table->is_interrupted);
    if (title->line > 0 && !is_its_table) {
        end_table(finder);
        return true;
    }
    if (title->line == 0 && strstr(others, "min latency"))
        return words_fail(words, error,
                          "these are the columns of one of OSU's collectives, but its title, which says "
                          "which one, is missing");
    if (title->line == 0 && finder->other_test_line)
        return words_fail(
            words, error,
            "this table has no OSU title, and line %u names another test than osu_latency or osu_bw",
            finder->other_test_line);
    if (!check_units(words, size_unit, unit, is_latency, error))
        return false;
    Text label = label_before(words->line, own);
    /* Another program's unfinished line may stand before the title or before the headings. */
    if (title->line == 0 || strlen(label.text) < strlen(finder->label.text))
        finder->label = label;
    begin_table(finder,
                title->line > 0 ? title->test
                : is_latency    ? OSU_LATENCY
                                : OSU_BANDWIDTH,
                words->line_number);
    finder->table->size_column = !g_str_has_prefix(spaced(own).text, "size");
    finder->table->has_more_columns = others[0] != '\0';
    return true;
}

static bool read_line(Finder *finder, Words *words, GError **error)
{
    if (take_title(finder, words) || take_buffers(finder, words))
        return true;
    const char *mark = strchr(words->line, '#'), *own = mark ? mark : words->line;
    Text plain = spaced(own);
    g_autoptr(GMatchInfo) match = NULL;
    if (strstr(plain.text, "size") && g_regex_match(finder->headings, plain.text, 0, &match))
        return read_headings(finder, words, own, match, error);
    if (finder->title.line == 0 && g_regex_match(finder->other_test, spaced(words->line).text, 0, NULL))
        finder->other_test_line = words->line_number;
    if (!finder->table)
        return true;
    if (!has_label(words->line, finder->label.text)) {
        finder->table->is_interrupted = true;
        return true;
    }
    words_drop(words, strlen(finder->label.text));
    return words->list->len == 0 || words_at(words, 0)[0] == '#' ||
           osu_table_offer(finder->table, finder->import, words, error);
}

static const char *why_passed(const Title *title)
{
    if (title->test == OSU_OTHER)
        return "";
    return title->buffers == BUFFERS_UNSTATED ? ", which does not say where its buffers lay"
                                              : ", whose buffers lay on a device";
}

static void account_for_the_rest(const Finder *finder)
{
    const Title *passed = &finder->first_passed;
    if (finder->tables->len == 0 && finder->passed > 0)
        import_pass_over(
            finder->import, passed->line,
            "only osu_latency, osu_bw and blocking collectives on host memory can be imported, not \"%s\"%s",
            passed->words.text, why_passed(passed));
    else if (finder->tables->len == 0 && !finder->has_collective)
        import_pass_over(
            finder->import, finder->title.line, "%s",
            finder->title.line > 0
                ? "no rows of a size and a value follow OSU's header; the benchmark may have failed"
                : "found no rows under OSU's headings, which are Size and either Latency (us) or Bandwidth "
                  "(MB/s)");
    else if (finder->passed > 0)
        machine_note(finder->import->machine, "In %s, \"%s\"%s%s is passed over%s.", finder->import->file,
                     passed->words.text, why_passed(passed), why_passed(passed)[0] ? "," : "",
                     finder->passed > 1 ? text_of(", with %u more", finder->passed - 1).text : "");
}

GPtrArray *osu_tables_find(Import *import, const char *text, GError **error)
{
    g_auto(Finder) finder = {.import = import,
                             .any_title =
                                 g_regex_new(OSU_TITLE_PATTERN, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL),
                             .known_title = g_regex_new(TITLE_PATTERN, G_REGEX_RAW, 0, NULL),
                             .collective = g_regex_new(OSU_COLLECTIVE_PATTERN, G_REGEX_RAW, 0, NULL),
                             .headings = g_regex_new(HEADINGS_PATTERN, G_REGEX_RAW, 0, NULL),
                             .other_test = g_regex_new(OTHER_TEST_PATTERN, G_REGEX_RAW, 0, NULL),
                             .tables = g_ptr_array_new_with_free_func((GDestroyNotify)osu_table_free)};
    g_auto(Words) words = words_begin(text);
    while (words_next_line(&words))
        if (!read_line(&finder, &words, error))
            return NULL;
    end_title(&finder);
    account_for_the_rest(&finder);
    return g_ptr_array_ref(finder.tables);
}
