/* Requires and assigns parameters. */
#include "model/parameter.h"

#include <math.h>

#include "base/quantity.h"

Text parameter_suite(const Machine *machine, Key key)
{
    KeyEntry entry = vocabulary_find(machine->vocabulary, key.text);
    bool needs_nodes =
        entry.table && entry.table->several_nodes && g_str_has_prefix(key.text, entry.table->several_nodes);
    return text_of("%s%s", entry.suite ? entry.suite : "NAME", needs_nodes ? " on two or more nodes" : "");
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
                  parameter_suite(machine, key).text, key.text);
    return NULL;
}

double parameter_require_fact(const Machine *machine, Key key, GError **error)
{
    double number = facts_number(machine->hardware, key.text);
    if (number > 0)
        return number;
    error_set(error, STATUS_BAD_INPUT,
              "%s is not known; run rafter run --suite %s, or give it with --set %s=VALUE", key.text,
              parameter_suite(machine, key).text, key.text);
    return NAN;
}

/* What the machine has can be set whatever its key. */
static bool row_for(const Machine *machine, Key key, KeyRow *row, GError **error)
{
    const Figure *figure = machine_figure(machine, key);
    if (figure) {
        *row = (KeyRow){.unit = figure->unit, .counting = figure->counting};
        return true;
    }
    if (!vocabulary_find(machine->vocabulary, key.text).row &&
        !isnan(facts_number(machine->hardware, key.text))) {
        *row = (KeyRow){.unit = UNIT_COUNT, .roles = KEY_FACT};
        return true;
    }
    const KeyRow *known = vocabulary_check(machine->vocabulary, key, error);
    if (known)
        *row = *known;
    return known != NULL;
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
    KeyRow row;
    double value = 0;
    if (!row_for(machine, key, &row, error))
        return false;
    if (row.roles & KEY_TEXT) {
        facts_set_text(machine->hardware, key.text, text);
        return true;
    }
    if (!quantity_parse(text, row.unit, &value, error)) {
        g_prefix_error(error, "%s ", key.text);
        return false;
    }
    if (!(row.roles & KEY_FACT)) {
        assign_figure(machine, key,
                      (Figure){.value = value, .unit = row.unit, .source = source, .counting = row.counting});
        return true;
    }
    if (row.unit != UNIT_COUNT)
        value = round(value);
    if (value < 1 || value > (row.unit == UNIT_COUNT ? G_MAXINT : 0x1p62) || value != floor(value))
        return error_set(error, STATUS_BAD_INPUT, "%s needs a whole number from 1 up, not %g", key.text,
                         value);
    facts_set_number(machine->hardware, key.text, value);
    return true;
}
