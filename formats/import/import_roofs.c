/* From names such as "L2", "HBM", "FP32 GFLOPs" and "No-FMA" to keys. */
#include "formats/import/import_roofs.h"

#include <string.h>

#include "model/roofline.h"

enum { MOST_WORD_BYTES = 32 };

/* Tensor cores have a precision of their own, which a bare "Tensor" does not state. */
static const char *const precisions[][2] = {
    {"fp64", "fp64"}, {"dp", "fp64"},     {"double", "fp64"},   {"fp32", "fp32"},
    {"sp", "fp32"},   {"single", "fp32"}, {"fp16", "fp16"},     {"hp", "fp16"},
    {"half", "fp16"}, {"tf32", "tf32"},   {"tensor", "tensor"}, {"bf16", "bf16"},
};
static const char *const fillers[] = {"gflops", "gflop",     "gflopss", "flops",     "gb", "s",
                                      "peak",   "precision", "cache",   "bandwidth", NULL};
static const char *const main_memories[] = {"hbm",     "ddr",       "gddr",      "lpddr", "mem",
                                            "mainmem", "devicemem", "globalmem", "ram"};

static const char *precision_named(const char *word)
{
    for (size_t i = 0; i < G_N_ELEMENTS(precisions); i++)
        if (g_str_equal(word, precisions[i][0]))
            return precisions[i][1];
    return NULL;
}

/* The name's letters and digits as one word. With `precision`, the first word that is one goes there. */
static Text word_of(const char *name, const char **precision)
{
    g_autofree char *lower = g_strcanon(g_ascii_strdown(name, -1), G_CSET_a_2_z G_CSET_DIGITS, ' ');
    g_auto(GStrv) parts = g_strsplit(lower, " ", MOST_WORD_BYTES);
    Text word = {""};
    for (char **part = parts; *part && !strchr(*part, ' '); part++)
        if (precision && !*precision && precision_named(*part))
            *precision = precision_named(*part);
        else if (!g_strv_contains(fillers, *part))
            g_strlcat(word.text, *part, MOST_WORD_BYTES);
    return g_str_equal(word.text, "withoutfma") ? text_of("nofma") : word;
}

/* The second roof of one name gets "_2". */
static Key key_for(const RoofList *list, const char *name, int repeat)
{
    Text suffix =
        text_of("%s%s", repeat > 1 ? text_of("_%d", repeat).text : "", list->is_second ? "_spec" : "");
    if (list->common.unit == UNIT_BYTES_PER_SECOND) {
        Text level = word_of(name, NULL);
        return key_of("%s.%s%s.bandwidth", list->device, level.text[0] ? level.text : "level", suffix.text);
    }
    const char *precision = NULL;
    Text ceiling = word_of(name, &precision);
    return key_of("%s.%s.%s%s", list->device, precision ? precision : "fp64",
                  ceiling.text[0] ? ceiling.text : "peak", suffix.text);
}

static bool is_of_this_file(const Import *import, Key key)
{
    guint position = 0;
    return g_ptr_array_find(import->machine->figures, machine_figure(import->machine, key), &position) &&
           position >= import->first_figure;
}

Figure *import_roof(Import *import, const RoofList *list, const char *name, double giga, GError **error)
{
    if (text_matches(name, "(?<![a-z])([kmtp]flop|[kmtp]i?b(ytes?)?/s|gib/s|gbit)")) {
        g_autofree char *plain = text_printable(name);
        error_set(error, STATUS_BAD_INPUT,
                  "the roof \"%s\" names a unit, but this format's are GFLOP/s and GB/s; convert the value "
                  "and its name",
                  text_of("%s", plain).text);
        return NULL;
    }
    int repeat = 1;
    while (is_of_this_file(import, key_for(list, name, repeat)))
        repeat++;
    Key key = key_for(list, name, repeat);
    Figure figure = list->common;
    figure.value = giga * 1e9;
    bool is_plain = g_str_equal(name, roof_word_label(key_word(key.text, 1).text).text) ||
                    (g_str_has_suffix(name, "GFLOPs") && g_str_equal(key_word(key.text, 2).text, "peak"));
    figure.label = is_plain || !name[0] ? NULL : name;
    if (list->is_second)
        figure.label = g_str_has_suffix(key.text, ".peak_spec")
                           ? machine_text(import->machine, "%s peak (spec)",
                                          roof_word_label(key_word(key.text, 1).text).text)
                           : machine_text(import->machine, "%s (spec)", name);
    return import_add_figure(import, key, figure, error);
}

static bool is_main_memory(const Figure *figure)
{
    for (size_t i = 0; i < G_N_ELEMENTS(main_memories); i++)
        if (g_str_has_prefix(key_word(figure->key, 1).text, main_memories[i]))
            return true;
    return false;
}

static void name_dram(Machine *machine, Figure *lowest, const char *device)
{
    Key key = key_of("%s.dram.bandwidth", device);
    if (!lowest || !is_main_memory(lowest) || machine_figure(machine, key))
        return;
    Figure moved = *lowest;
    moved.label = moved.label
                      ? moved.label
                      : machine_text(machine, "%s", roof_word_label(key_word(moved.key, 1).text).text);
    machine_remove(machine, lowest);
    machine_add(machine, key, moved);
}

void import_roofs_complete(Import *import, const char *device)
{
    Machine *machine = import->machine;
    Figure *lowest = NULL;
    for (guint i = import->first_figure; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        if (strstr(figure->key, "_spec"))
            continue;
        if (figure->unit == UNIT_BYTES_PER_SECOND) {
            lowest = !lowest || figure->value < lowest->value ? figure : lowest;
            continue;
        }
        Key key = key_of("%s.%s.peak", device, key_word(figure->key, 1).text);
        const Figure *peak = machine_figure(machine, key);
        /* Only a peak that was added here has a reason. */
        if (!peak || (peak->reason && peak->value < figure->value)) {
            Figure highest = *figure;
            highest.label = NULL;
            highest.reason = "the highest ceiling that the file lists";
            machine_add(machine, key, highest);
        }
    }
    name_dram(machine, lowest, device);
}
