/* Requires and assigns parameters, and knows which suite measures which keys. */
#include "model/parameter.h"

#include <math.h>

#include "base/quantity.h"
#include "model/vocabulary.h"

static const char *how_to_measure(const char *key)
{
    static const char *const patterns[][2] = {
        {"mpi.inter.*", "mpi on two or more nodes"},
        {"mpi.*", "mpi"},
        {"gpu*", "gpu"},
        {"cpu.stream*", "memory"},
        {"cpu.*.latency*", "memory"},
        {"cpu.numa.*", "memory"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        if (g_pattern_match_simple(patterns[i][0], key))
            return patterns[i][1];
    return "roofs";
}

const Figure *parameter_require(const Machine *machine, Key key, GError **error)
{
    const Figure *figure = machine_figure(machine, key);
    if (figure && !isnan(figure->value))
        return figure;
    if (figure && figure->reason)
        error_set(error, STATUS_BAD_INPUT, "%s is unresolved (%s); give it with --set %s=VALUE", key.text,
                  figure->reason, key.text);
    else
        error_set(error, STATUS_BAD_INPUT,
                  "%s was not measured; run rafter run --suite %s, or give it with --set %s=VALUE", key.text,
                  how_to_measure(key.text), key.text);
    return NULL;
}

double parameter_require_fact(const Machine *machine, Key key, GError **error)
{
    double number = facts_number(machine->hardware, key.text);
    if (number > 0)
        return number;
    error_set(error, STATUS_BAD_INPUT,
              "%s is not known; run rafter run --suite roofs, or give it with --set %s=VALUE", key.text,
              key.text);
    return NAN;
}

static bool term_of(const Machine *machine, Key key, Term *term, GError **error)
{
    const Figure *figure = machine_figure(machine, key);
    if (figure)
        *term = (Term){TERM_FIGURE, figure->unit, figure->counting};
    else if (!vocabulary_find(key, term, NULL) && !isnan(facts_number(machine->hardware, key.text)))
        *term = (Term){TERM_NUMBER_FACT, UNIT_COUNT, COUNTING_NONE};
    else
        return vocabulary_find(key, term, error);
    return true;
}

static int count_in(Key key, const char *qualifier)
{
    return (int)g_ascii_strtoll(key_qualifier(key.text, qualifier).text, NULL, 10);
}

static void assign_figure(Machine *machine, Key key, Figure figure)
{
    const Figure *old = machine_figure(machine, key);
    figure.threads = old ? old->threads : count_in(key, "threads");
    figure.ranks = old ? old->ranks : count_in(key, "ranks");
    figure.label = old ? old->label : NULL;
    if (old && old->traffic > 0 && old->value > 0 && isfinite(old->value))
        figure.traffic = figure.value * old->traffic / old->value;
    machine_add(machine, key, figure);
}

bool parameter_assign(Machine *machine, Key key, const char *text, Source source, GError **error)
{
    Term term;
    double value = 0;
    if (!term_of(machine, key, &term, error))
        return false;
    if (term.kind == TERM_TEXT_FACT) {
        facts_set_text(machine->hardware, key.text, text);
        return true;
    }
    if (!quantity_parse(text, term.unit, &value, error)) {
        g_prefix_error(error, "%s ", key.text);
        return false;
    }
    if (term.kind == TERM_FIGURE) {
        assign_figure(
            machine, key,
            (Figure){.value = value, .unit = term.unit, .source = source, .counting = term.counting});
        return true;
    }
    if (term.unit == UNIT_BYTES)
        value = round(value);
    if (value < 1 || value > (term.unit == UNIT_BYTES ? 0x1p62 : G_MAXINT) || value != floor(value))
        return error_set(error, STATUS_BAD_INPUT, "%s needs a whole number from 1 up, not %g", key.text,
                         value);
    facts_set_number(machine->hardware, key.text, value);
    return true;
}
