/* Hands each suite its series, and accounts for what is missing or left over. */
#include "suites/fit.h"

#include "common/records.h"
#include "fit/audit.h"
#include "fit/nodes.h"
#include "fit/parallel.h"
#include "fit/parts.h"
#include "suites/suites.h"

enum { MOST_UNREAD_NOTES = 20 };

/* A skipped suite may be measured elsewhere and its sample file added later. */
static void note_outcomes(Machine *machine, const Samples *samples)
{
    for (guint i = 0; i < samples->outcomes->len; i++) {
        const SuiteOutcome *outcome = &g_array_index(samples->outcomes, SuiteOutcome, i);
        if (!g_str_equal(outcome->state, SUITE_SKIPPED))
            machine_note(machine, "The %s suite %s: %s.", outcome->suite,
                         g_str_equal(outcome->state, SUITE_NOT_STARTED) ? "failed to start" : "stopped early",
                         outcome->reason);
        else if (!g_ptr_array_find_with_equal_func(samples->suites, outcome->suite, g_str_equal, NULL))
            machine_note(machine, "The %s suite was skipped: %s.", outcome->suite, outcome->reason);
    }
}

static void each_suite(Machine *machine, const SeriesList *series, bool per_node, bool audits)
{
    for (const Suite *const *suite = suites; *suite; suite++) {
        g_autoptr(GPtrArray) own = series_select_planned(series, (Series){.suite = (*suite)->name});
        PartFit *step = audits ? (*suite)->audit : (*suite)->fit;
        if ((((*suite)->flags & SUITE_EACH_NODE) != 0) == per_node && own->len > 0 && step)
            step(machine, own);
    }
}

static void fit_node_suites(Machine *machine, const SeriesList *series)
{
    each_suite(machine, series, true, false);
}

static void fit_other_suites(Machine *machine, const SeriesList *series)
{
    each_suite(machine, series, false, false);
}

static void fit_and_audit(Machine *machine, const SeriesList *series, bool per_node)
{
    guint first = machine->figures->len;
    fit_with_ranges(machine, series, per_node ? fit_node_suites : fit_other_suites);
    each_suite(machine, series, per_node, true);
    audit_levels(machine, first);
}

static bool is_per_node(const Series *series)
{
    const Suite *suite = suite_find(series->suite);
    return suite && (suite->flags & SUITE_EACH_NODE);
}

typedef struct {
    const GPtrArray *nodes, *series; /* by host */
} NodeFits;

/* Nodes share nothing that a fit writes to. */
static void fit_node(guint position, void *context)
{
    const NodeFits *fits = context;
    fit_and_audit(fits->nodes->pdata[position], fits->series->pdata[position], true);
    audit_note_states(fits->nodes->pdata[position]);
}

static void fit_each_node(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) measured = g_ptr_array_new();
    for (guint i = 0; i < series->len; i++) {
        const Series *one = series->pdata[i];
        if (one->timings->len > 0 && is_per_node(one))
            g_ptr_array_add(measured, series->pdata[i]);
    }
    g_autoptr(GPtrArray) hosts = series_group(measured, series_host_name);
    if (hosts->len <= 1) {
        fit_and_audit(machine, measured, true);
        return;
    }
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func((GDestroyNotify)machine_free);
    for (guint i = 0; i < hosts->len; i++) {
        const SeriesList *own = hosts->pdata[i];
        Machine *node = machine_new(((const Series *)own->pdata[0])->host, machine->vocabulary);
        g_ptr_array_add(nodes, node);
        nodes_give_hardware(node->hardware, machine, node->name);
    }
    parallel_for(hosts->len, fit_node, &(NodeFits){nodes, hosts});
    nodes_merge(machine, nodes);
}

static Key test_name(const Series *series)
{
    return key_of("%s.%s", series->suite, series->test);
}

/* Returns the first such series, or NULL. */
static const Series *note_unread(Machine *machine, const SeriesList *series)
{
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    for (guint i = 0; i < series->len; i++) {
        const Series *one = series->pdata[i];
        if (one->timings->len > 0 && !one->is_read)
            g_ptr_array_add(unread, series->pdata[i]);
    }
    g_autoptr(GPtrArray) tests = series_group(unread, test_name);
    for (guint i = 0; i < MIN(tests->len, MOST_UNREAD_NOTES); i++) {
        const SeriesList *cases = tests->pdata[i];
        const Series *first = cases->pdata[0];
        machine_note(machine, "No fit of this release reads the %u case%s of test \"%s\" in the %s samples.",
                     cases->len, cases->len == 1 ? "" : "s", first->test, first->suite);
    }
    if (tests->len > MOST_UNREAD_NOTES)
        machine_note(machine, "No fit reads %u further tests.", tests->len - MOST_UNREAD_NOTES);
    return unread->len > 0 ? unread->pdata[0] : NULL;
}

Machine *fit_samples(const Samples *samples, GError **error)
{
    const Machine *known = samples->known;
    g_autoptr(Machine) machine = machine_new(known->name, known->vocabulary);
    machine->partial = known->partial;
    facts_set_all(machine->provenance, known->provenance);
    facts_set_all(machine->settings, known->settings);
    facts_set_all(machine->hardware, known->hardware);
    for (guint i = 0; i < known->notes->len; i++)
        machine_note(machine, "%s", (const char *)known->notes->pdata[i]);
    note_outcomes(machine, samples);

    fit_each_node(machine, samples->series);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < samples->series->len; i++)
        if (!is_per_node(samples->series->pdata[i]))
            g_ptr_array_add(others, samples->series->pdata[i]);
    fit_and_audit(machine, others, false);
    nodes_note_slow(machine);
    audit_note_states(machine);
    const Series *unread = note_unread(machine, samples->series);
    if (machine->figures->len > 0)
        return g_steal_pointer(&machine);
    error_set(error, STATUS_BAD_INPUT, "the samples hold no measurement to fit%s",
              unread ? text_of("; no fit reads test \"%s\" of suite \"%s\"", unread->test, unread->suite).text
                     : "");
    return NULL;
}
