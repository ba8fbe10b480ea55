/* Finds a roofline's parts by the roles of their keys. */
#include "model/roofline.h"

#include <string.h>

#include "model/parameter.h"

Text roof_word_label(const char *word)
{
    static const char *const labels[][2] = {
        {"fma", "FMA"},     {"nofma", "without FMA"}, {"chain", "one dependent chain"},
        {"dram", "DRAM"},   {"hbm", "HBM"},           {"shared", "Shared memory"},
        {"tf32", "TF32"},   {"bf16", "BF16"},         {"int8", "INT8"},
        {"dgemm", "DGEMM"}, {"sgemm", "SGEMM"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (g_str_equal(word, labels[i][0]))
            return text_of("%s", labels[i][1]);
    bool is_initials = (word[0] == 'l' && g_ascii_isdigit(word[1])) || g_str_has_prefix(word, "fp");
    g_autofree char *upper = g_ascii_strup(word, -1);
    return text_of("%s", is_initials ? upper : word);
}

static void add_roof(GArray *roofs, const Figure *figure, Text name, Text label, bool is_link)
{
    if (!figure || !(figure->value > 0))
        return;
    Roof roof = {.name = name, .label = label, .figure = figure, .value = figure->value, .is_link = is_link};
    if (figure->label && !is_link)
        g_utf8_strncpy(roof.label.text, figure->label, sizeof roof.label.text / 4 - 1);
    g_array_append_val(roofs, roof);
}

static void add_if_roof(Roofline *roofline, const Figure *figure)
{
    if (!figure_is(figure, KEY_LEVEL | KEY_CEILING) || key_qualifiers(figure->key)[0] ||
        !g_str_equal(key_word(figure->key, 0).text, roofline->device.text))
        return;
    Text middle = key_word(figure->key, 1), last = key_word(figure->key, 2);
    if (figure_is(figure, KEY_LEVEL))
        add_roof(roofline->levels, figure, middle, roof_word_label(middle.text), false);
    if (figure_is(figure, KEY_CEILING) && g_str_equal(middle.text, roofline->precision.text))
        add_roof(roofline->ceilings, figure, last,
                 text_of("%s %s", roof_word_label(middle.text).text, roof_word_label(last.text).text), false);
}

/* The last segment's B may lie on either side of the best rate. */
static const Figure *ring_roof(const Machine *machine, const char *scope)
{
    const Figure *fitted = machine_figure(machine, key_of("mpi.%s.ring.bandwidth", scope));
    const Figure *peak = machine_figure(machine, key_of("mpi.%s.ring.peak.bandwidth", scope));
    return peak && !(fitted && fitted->source == SOURCE_SET) ? peak : fitted;
}

/* No mix of reads and writes beats the faster of the two. Each is a level of its own only where it is asked
 * for. */
static void add_files(Roofline *roofline, const char *level)
{
    const Figure *read = machine_figure(roofline->machine, key_of("files.read.bandwidth")),
                 *write = machine_figure(roofline->machine, key_of("files.write.bandwidth"));
    bool is_memory = g_strcmp0(facts_text(roofline->machine->hardware, "files.access"), "memory") == 0;
    const char *place = is_memory ? " in memory" : "";
    add_roof(roofline->levels, !read || (write && !(read->value >= write->value)) ? write : read,
             text_of("files"), text_of("Files%s", place), true);
    if (level && g_ascii_strcasecmp(level, "files-read") == 0)
        add_roof(roofline->levels, read, text_of("files-read"), text_of("File reads%s", place), true);
    if (level && g_ascii_strcasecmp(level, "files-write") == 0)
        add_roof(roofline->levels, write, text_of("files-write"), text_of("File writes%s", place), true);
}

static void add_links(Roofline *roofline, const char *level)
{
    const Machine *machine = roofline->machine;
    if (!g_str_equal(roofline->device.text, "cpu")) {
        add_roof(roofline->levels,
                 machine_figure(machine, key_of("%s.h2d.pinned.bandwidth", roofline->device.text)),
                 text_of("host"), text_of("Host link"), true);
        return;
    }
    const Figure *between = ring_roof(machine, "inter"), *within = ring_roof(machine, "intra");
    add_roof(roofline->levels, between ? between : within, text_of("network"),
             text_of(between ? "Network" : "MPI within the node"), true);
    add_files(roofline, level);
}

/* What the BLAS reached, if that was on the threads of the other ceilings. */
static void add_library(Roofline *roofline)
{
    bool is_double = g_str_equal(roofline->precision.text, "fp64");
    if (!g_str_equal(roofline->device.text, "cpu") || roofline->ceilings->len == 0 ||
        !(is_double || g_str_equal(roofline->precision.text, "fp32")))
        return;
    Text name = text_of(is_double ? "dgemm" : "sgemm");
    const Figure *figure = machine_figure(roofline->machine, key_of("library.%s", name.text));
    int threads = g_array_index(roofline->ceilings, Roof, 0).figure->threads;
    if (figure && (!threads || !figure->threads || figure->threads == threads))
        add_roof(roofline->ceilings, figure, name, roof_word_label(name.text), false);
}

static int highest_first(const void *a, const void *b)
{
    double left = ((const Roof *)a)->value, right = ((const Roof *)b)->value;
    return (left < right) - (left > right);
}

const Roof *roofs_find(const GArray *roofs, const char *name)
{
    for (guint i = 0; i < roofs->len; i++)
        if (g_ascii_strcasecmp(g_array_index(roofs, Roof, i).name.text, name) == 0)
            return &g_array_index(roofs, Roof, i);
    return NULL;
}

static Text lower_case(const char *prefix, const char *text)
{
    g_autofree char *lower = g_ascii_strdown(text, -1);
    return text_of("%s%s", prefix, lower);
}

static Text choose_device(const Machine *machine, const char *device)
{
    if (device)
        return lower_case(g_ascii_isdigit(device[0]) ? "gpu" : "", device);
    g_autoptr(GPtrArray) devices = machine_devices(machine, KEY_CEILING);
    bool is_cpu = devices->len == 0 || g_ptr_array_find_with_equal_func(devices, "cpu", g_str_equal, NULL);
    return text_of("%s", is_cpu ? "cpu" : (const char *)devices->pdata[0]);
}

static Text choose_precision(const Machine *machine, const char *device, const char *precision)
{
    if (precision)
        return lower_case("", precision);
    Text widest = {""};
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        Text own = key_word(figure->key, 1);
        if (figure_is(figure, KEY_CEILING) && g_str_equal(key_word(figure->key, 0).text, device) &&
            g_str_has_prefix(own.text, "fp") && strcmp(own.text, widest.text) > 0)
            widest = own;
    }
    return widest.text[0] ? widest : text_of("fp64");
}

static const Roof *choose_named(const GArray *roofs, const char *kind, const char *name, GError **error)
{
    const Roof *roof = roofs_find(roofs, name);
    if (roof)
        return roof;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < roofs->len; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", g_array_index(roofs, Roof, i).name.text);
    error_set(error, STATUS_BAD_INPUT, "there is no %s \"%s\"; this machine has %s", kind, name, names->str);
    return NULL;
}

/* DRAM, or else the lowest level that is no link. */
static const Roof *default_level(const GArray *levels)
{
    const Roof *lowest = NULL, *dram = roofs_find(levels, "dram");
    for (guint i = 0; i < levels->len; i++)
        if (!g_array_index(levels, Roof, i).is_link)
            lowest = &g_array_index(levels, Roof, i);
    return dram ? dram : lowest;
}

/* FMA, unless the user asks what another peak would give. */
static const Roof *default_ceiling(const GArray *ceilings)
{
    const Roof *fma = roofs_find(ceilings, "fma"), *peak = roofs_find(ceilings, "peak");
    if (fma && !(peak && peak->figure->source == SOURCE_SET && fma->figure->source != SOURCE_SET))
        return fma;
    return peak ? peak : &g_array_index(ceilings, Roof, 0);
}

static const Figure *main_memory(const Roofline *roofline)
{
    return machine_figure(roofline->machine, key_of("%s.dram.bandwidth", roofline->device.text));
}

bool roofline_check_memory(const Roofline *roofline, GError **error)
{
    const Figure *memory = main_memory(roofline);
    if (!roofline->level_is_named && memory && memory->value <= 0)
        return error_set(error, STATUS_BAD_INPUT, "%s is 0; name another level with --level", memory->key);
    return roofline->level_is_named || !memory || memory->verdict != VERDICT_UNRESOLVED ||
           error_set(error, STATUS_BAD_INPUT,
                     "%s is unresolved: %s; name a level with --level, or give it with --set %s=VALUE",
                     memory->key, figure_reason(memory), memory->key);
}

void roofline_add_doubts(const Roofline *roofline, bool all_roofs, Doubts *doubts)
{
    doubts_add_run(doubts, roofline->machine);
    if (all_roofs)
        doubts_add_figure(doubts, main_memory(roofline));
    doubts_add_figure(doubts, roofline->ceiling->figure);
    doubts_add_figure(doubts, roofline->level->figure);
    const GArray *const kinds[] = {roofline->levels, roofline->ceilings};
    for (size_t k = 0; all_roofs && k < G_N_ELEMENTS(kinds); k++)
        for (guint i = 0; i < kinds[k]->len; i++)
            doubts_add_figure(doubts, g_array_index(kinds[k], Roof, i).figure);
}

static bool choose(Roofline *roofline, const RoofChoice *choice, GError **error)
{
    const char *device = roofline->device.text;
    Text suite = parameter_suite(roofline->machine, key_of("%s.dram.bandwidth", device));
    if (roofline->ceilings->len == 0)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s has no %s.%s.peak; measure it with rafter run --suite %s, or give it with --set",
                         roofline->machine->name, device, roofline->precision.text, suite.text);
    if (!default_level(roofline->levels))
        return roofline_check_memory(roofline, error) &&
               error_set(error, STATUS_BAD_INPUT,
                         "%s has no %s.dram.bandwidth; measure it with rafter run --suite %s, or give it "
                         "with --set",
                         roofline->machine->name, device, suite.text);
    if (choice->level && g_ascii_strcasecmp(choice->level, "dram") == 0 && main_memory(roofline) &&
        !parameter_require(roofline->machine, key_of("%s.dram.bandwidth", device), error))
        return false;
    const char *usual = default_ceiling(roofline->ceilings)->name.text;
    roofline->ceiling =
        choose_named(roofline->ceilings, "ceiling", choice->ceiling ? choice->ceiling : usual, error);
    if (!roofline->ceiling)
        return false;
    roofline->level = choice->level ? choose_named(roofline->levels, "level", choice->level, error)
                                    : default_level(roofline->levels);
    return roofline->level != NULL;
}

Roofline *roofline_new(const Machine *machine, const RoofChoice *choice, GError **error)
{
    g_autoptr(Roofline) roofline = g_new(Roofline, 1);
    *roofline = (Roofline){
        .machine = machine,
        .device = choose_device(machine, choice->device),

        .ceilings = g_array_new(FALSE, FALSE, sizeof(Roof)),
        .levels = g_array_new(FALSE, FALSE, sizeof(Roof)),
        .level_is_named = choice->level != NULL,
    };
    roofline->precision = choose_precision(machine, roofline->device.text, choice->precision);
    for (guint i = 0; i < machine->figures->len; i++)
        add_if_roof(roofline, machine->figures->pdata[i]);
    add_links(roofline, choice->level);
    add_library(roofline);
    g_array_sort(roofline->ceilings, highest_first);
    g_array_sort(roofline->levels, highest_first);
    return choose(roofline, choice, error) ? g_steal_pointer(&roofline) : NULL;
}

void roofline_free(Roofline *roofline)
{
    g_array_unref(roofline->ceilings);
    g_array_unref(roofline->levels);
    g_free(roofline);
}

bool roofline_is_main_ceiling(const Roofline *roofline, const Roof *ceiling)
{
    return ceiling == &g_array_index(roofline->ceilings, Roof, 0) ||
           g_str_equal(ceiling->name.text, "peak") || g_str_equal(ceiling->name.text, "fma") ||
           g_str_has_prefix(ceiling->figure->key, "library.");
}

double roofline_ridge_point(const Roofline *roofline)
{
    return roofline->ceiling->value / roofline->level->value;
}

Text figure_title(const Figure *figure)
{
    Text device = key_word(figure->key, 0),
         label = text_of("%s", figure->row->label ? figure->row->label : "");
    if (figure_is(figure, KEY_LEVEL))
        label = text_of("%s bandwidth",
                        figure->label ? figure->label : roof_word_label(key_word(figure->key, 1).text).text);
    return g_str_has_prefix(device.text, "gpu") ? text_of("%s %s", device.text, label.text) : label;
}
