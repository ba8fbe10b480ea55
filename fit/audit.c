/* The rules that hold between the figures of any run. */
#include "fit/audit.h"

#include <math.h>
#include <string.h>

#include "common/records.h"
#include "fit/dram.h"
#include "model/roofline.h"

/* A cache looks like the next level when it has this part of its latency, or no more than this multiple of
 * its bandwidth. */
#define ALIKE_LATENCY 0.6
#define ALIKE_BANDWIDTH 1.03
/* One kernel on the same threads and data cannot differ by this much in one state of the host. */
#define OTHER_STATE 1.2

static Key state_key(const Figure *figure, const char *state)
{
    return key_of("%s.%s_state", figure->key, state);
}

bool audit_has_states(const Machine *machine, const Figure *figure)
{
    return facts_number(machine->provenance, state_key(figure, "upper").text) > 0;
}

/* Of several pairs, the highest is the one nearest a roof. */
void audit_add_states(Machine *machine, const Figure *figure, const char *kernel, double lower, double upper)
{
    if (facts_number(machine->provenance, state_key(figure, "upper").text) >= upper)
        return;
    facts_set_text(machine->provenance, state_key(figure, "kernel").text, kernel);
    facts_set_number(machine->provenance, state_key(figure, "lower").text, lower);
    facts_set_number(machine->provenance, state_key(figure, "upper").text, upper);
}

static void describe_states(GString *list, const Machine *machine, const Figure *figure)
{
    const Facts *known = machine->provenance;
    const char *kernel = facts_text(known, state_key(figure, "kernel").text);
    g_string_append_printf(list, "%s%s", list->len ? "; " : "", figure_title(figure).text);
    if (!g_str_equal(kernel, ANY_KERNEL))
        g_string_append_printf(list, " with the %s kernel", kernel);
    g_string_append_printf(
        list, " was at both %s and %s",
        quantity_text(facts_number(known, state_key(figure, "lower").text), figure->unit).text,
        quantity_text(facts_number(known, state_key(figure, "upper").text), figure->unit).text);
}

void audit_note_states(Machine *machine)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        if (figure_is(figure, KEY_HEADLINE) && audit_has_states(machine, figure))
            describe_states(list, machine, figure);
    }
    if (list->len > 0)
        machine_note(machine, "The host changed state during the run: %s.", list->str);
}

void audit_follow_dram(Machine *machine, const char *glob)
{
    const Figure *dram = machine_figure(machine, key_of("cpu.dram.bandwidth"));
    if (!dram || dram->verdict != VERDICT_NOISY || !dram->has_range || !(dram->low > 0))
        return;
    double factor = sqrt(dram->high / dram->low);
    for (guint i = 0; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        bool is_speed = figure->unit == UNIT_SECONDS || figure->unit == UNIT_BYTES_PER_SECOND;
        if (!is_speed || figure->verdict == VERDICT_NONE || !g_pattern_match_simple(glob, figure->key) ||
            g_str_equal(key_qualifier(figure->key, "threads").text, "1"))
            continue;
        const char *reason = "the host's memory bandwidth varies too much";
        figure_widen(figure, figure->value / factor, reason);
        figure_widen(figure, figure->value * factor, reason);
    }
}

static void raise_roof(Machine *machine, Figure *roof, const Figure *seen, const char *what)
{
    if (!roof || roof->verdict == VERDICT_NONE || roof->verdict == VERDICT_UNRESOLVED ||
        seen->verdict == VERDICT_UNRESOLVED || !(seen->value > roof->value))
        return;
    double old = roof->value;
    const char *reason = machine_text(machine, "raised from %s to what %s sustained",
                                      quantity_text(old, roof->unit).text, what);
    figure_move(roof, seen->value, reason);
    if (audit_has_states(machine, roof) && roof->value > OTHER_STATE * old)
        audit_add_states(machine, roof, ANY_KERNEL, old, roof->value);
    roof->reason = roof->verdict == VERDICT_STABLE ? reason : roof->reason;
    roof->kernel = seen->kernel ? machine_text(machine, "%s", seen->kernel) : NULL;
    roof->isa = seen->isa ? machine_text(machine, "%s", seen->isa) : NULL;
    roof->best = fmax(roof->best, seen->best);
    roof->median = seen->median;
    roof->spread = seen->spread;
    roof->traffic = seen->traffic;
    if (roof->limit > 0 && roof->value > roof->limit)
        figure_downgrade(roof, VERDICT_UNRESOLVED,
                         machine_text(machine, "%s exceeds what the hardware's attributes allow", what));
    roof->per_cycle = seen->per_cycle * MAX(seen->threads, 1) / MAX(roof->threads, 1);
    const Curve *plateau =
        machine_curve(machine, key_of("%s.%s.plateau%s", key_word(roof->key, 0).text,
                                      key_word(roof->key, 1).text, key_qualifiers(roof->key)));
    for (guint i = 0; plateau && i < plateau->points->len; i++)
        g_array_index(plateau->points, Point, i).y = roof->value;
}

/* NULL where the working set is not well inside any. */
static const char *level_of(const Machine *machine, const Series *series, const char *qualifiers)
{
    if (series->crew && series_reaches_dram(series))
        return "dram";
    for (size_t k = 0; k < G_N_ELEMENTS(cpu_level_names); k++) {
        const Curve *plateau =
            machine_curve(machine, key_of("%s.%s.plateau%s", series->device, cpu_level_names[k], qualifiers));
        if (plateau && plateau->points->len == 2 && series->size >= curve_point(plateau, 0).x &&
            (k == MOST_CACHE_LEVELS || series->size <= curve_point(plateau, 1).x))
            return k < MOST_CACHE_LEVELS && g_str_equal(series->variant, VARIANT_NON_TEMPORAL)
                       ? NULL
                       : cpu_level_names[k];
    }
    return NULL;
}

/* Where the sweep ran the same kernel, the two can differ only by the state of the host. */
static void compare_kernel(Machine *machine, const Series *series, Figure *roof)
{
    Figure *swept =
        machine_figure(machine, key_of("%s.%s.%s.bandwidth%s", series->device, key_word(roof->key, 1).text,
                                       series->kernel, key_qualifiers(roof->key)));
    double rate = ceiling_best(series, MEASURE_BYTES);
    if (!swept || swept->verdict == VERDICT_UNRESOLVED || !(rate > swept->value))
        return;
    figure_widen(swept, rate, "the same kernel was faster in another test");
    if (rate > OTHER_STATE * swept->value && figure_is(roof, KEY_HEADLINE) && !key_qualifiers(roof->key)[0])
        audit_add_states(machine, roof, series->kernel, swept->value, rate);
}

static void hold_roof(Machine *machine, Series *series, Key key, Measure measure)
{
    Figure *roof = machine_figure(machine, key);
    if (roof && measure == MEASURE_BYTES)
        compare_kernel(machine, series, roof);
    if (!roof || !(ceiling_best(series, measure) > roof->value))
        return;
    Figure seen = ceiling_of(machine, series, measure);
    raise_roof(
        machine, roof, &seen,
        text_of("%s in the %s test", series->kernel[0] ? series->kernel : "a kernel", series->test).text);
}

void audit_sustained(Machine *machine, const SeriesList *list)
{
    for (guint i = 0; i < list->len; i++) {
        Series *series = list->pdata[i];
        Text qualifiers = series_qualifiers(series);
        const char *level = series->bytes > 0 ? level_of(machine, series, qualifiers.text) : NULL;
        if (level)
            hold_roof(machine, series, key_of("%s.%s.bandwidth%s", series->device, level, qualifiers.text),
                      MEASURE_BYTES);
        if (series->flops > 0)
            hold_roof(machine, series,
                      key_of("%s.%s.peak%s", series->device, series->precision, qualifiers.text),
                      MEASURE_FLOPS);
        if (series->flops > 0 && !g_str_has_suffix(series->kernel, "_add1") &&
            !g_str_equal(series->kernel, "mul_add"))
            hold_roof(machine, series,
                      key_of("%s.%s.fma%s", series->device, series->precision, qualifiers.text),
                      MEASURE_FLOPS);
    }
}

static void hold_against_whole(Machine *machine, const Figure *part)
{
    if (key_qualifier(part->key, "threads").text[0])
        raise_roof(machine, machine_figure(machine, key_without(part->key, "threads")), part,
                   text_of("%d thread%s", part->threads, part->threads == 1 ? "" : "s").text);
}

/* The same figure of the next level that has a value, or NULL. */
static const Figure *next_level(const Machine *machine, const Figure *figure)
{
    Text device = key_word(figure->key, 0), level = key_word(figure->key, 1);
    bool is_past = false;
    for (size_t k = 0; k < G_N_ELEMENTS(cpu_level_names); k++) {
        const Figure *next =
            is_past
                ? machine_figure(machine, key_of("%s.%s%s", device.text, cpu_level_names[k],
                                                 figure->key + strlen(device.text) + 1 + strlen(level.text)))
                : NULL;
        if (next && !isnan(next->value))
            return next;
        is_past = is_past || g_str_equal(level.text, cpu_level_names[k]);
    }
    return NULL;
}

static void hold_against_next(Machine *machine, Figure *figure)
{
    const Figure *next = next_level(machine, figure);
    bool is_latency = figure->unit == UNIT_SECONDS;
    if (!next || !(is_latency ? figure->value >= ALIKE_LATENCY * next->value
                              : figure->value <= ALIKE_BANDWIDTH * next->value))
        return;
    figure_downgrade(figure, VERDICT_UNRESOLVED,
                     machine_text(machine, "at %s it looks like the next level, which has %s",
                                  quantity_text(figure->value, figure->unit).text,
                                  quantity_text(next->value, next->unit).text));
    /* A bandwidth still bounds the loops on those sizes. */
    if (is_latency)
        *figure = (Figure){figure->key,
                           figure->row,
                           NAN,
                           figure->unit,
                           figure->source,
                           figure->verdict,
                           figure->reason,
                           .threads = figure->threads,
                           .ranks = figure->ranks};
}

void audit_levels(Machine *machine, guint first)
{
    for (guint i = first; i < machine->figures->len; i++)
        if (figure_is(machine->figures->pdata[i], KEY_LEVEL | KEY_CEILING))
            hold_against_whole(machine, machine->figures->pdata[i]);
    for (guint i = first; i < machine->figures->len; i++) {
        Figure *figure = machine->figures->pdata[i];
        bool is_latency =
            figure->unit == UNIT_SECONDS && g_str_has_suffix(key_stem(figure->key).text, ".latency");
        if (figure->verdict != VERDICT_NONE && (is_latency || figure_is(figure, KEY_LEVEL)))
            hold_against_next(machine, figure);
    }
}
