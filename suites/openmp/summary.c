/* The openmp suite's tables, and what follows from them for a program. */
#include "drivers/openmp/settings.h"
#include "suites/openmp/parts.h"

/* Work that is this many times the cost keeps 90% of the threads' time. */
#define EFFICIENT_MULTIPLE 9

static Text with_verdict(const Figure *figure)
{
    QuantityText value = quantity_text(figure->value, figure->unit);
    return figure->verdict > VERDICT_STABLE ? text_of("%s (%s)", value.text, verdict_names[figure->verdict])
                                            : text_of("%s", value.text);
}

static const Figure *least_work(const Machine *machine, const char *construct)
{
    const Figure *work = machine_figure(machine, key_of("openmp.%s.least_work", construct));
    return work && work->value > 0 && work->threads > 1 ? work : NULL;
}

void openmp_remark(const Machine *machine, Table *table)
{
    const Figure *loop = least_work(machine, "parallel_for");
    const char *runtime = facts_text(machine->hardware, "openmp.runtime");
    if (loop)
        table_sentence(table, "With %s, a parallel loop pays from %s of serial work.",
                       runtime ? runtime : "OpenMP", with_verdict(loop).text);
}

static void state_least_work(const Machine *machine, Table *table, const char *construct, const char *subject)
{
    const Figure *work = least_work(machine, construct);
    if (work)
        table_sentence(
            table, "%s pays from %s of serial work, and is 90%% efficient from %s.", subject,
            with_verdict(work).text,
            quantity_text(EFFICIENT_MULTIPLE * (work->threads - 1) * work->value, UNIT_SECONDS).text);
}

static void state_runtime(const Facts *facts, Table *table)
{
    const char *runtime = facts_text(facts, "openmp.runtime"), *binding = facts_text(facts, "openmp.binding"),
               *variables = facts_text(facts, "openmp.variables");
    if (runtime && binding)
        table_sentence(table, "Measured on %s with %s; the threads were %s.", runtime,
                       variables ? variables : "its defaults", binding);
}

static void add_constructs(Summary *summary)
{
    const Machine *machine = summary->machine;
    Table *table = summary_table(summary, "OpenMP", "construct|>threads|>on 2|>cost|>range|verdict");
    for (const ShownConstruct *construct = shown_constructs; construct->name; construct++) {
        const Figure *cost = machine_figure(machine, key_of("openmp.%s", construct->name));
        if (!cost)
            continue;
        table_row(table, "%s", construct->label);
        table_cell(table, "%s", cost->threads ? text_of("%d", cost->threads).text : "-");
        summary_value(table,
                      cost->threads > 2 ? machine_figure(machine, key_of("%s@threads=2", cost->key)) : NULL);
        summary_value(table, cost);
        summary_trust(summary, table, "OpenMP's costs", cost);
    }
    state_runtime(machine->hardware, table);
    state_least_work(machine, table, "parallel_for", "A parallel loop");
    state_least_work(machine, table, "task", "A task");
}

/* The cell has the worst verdict of its row's figures. */
static void add_schedule(Summary *summary, Table *table, const char *schedule)
{
    const Figure *worst = NULL;
    if (!machine_figure(summary->machine, key_of("openmp.%s.chunk1", schedule)))
        return;
    table_row(table, "%s", schedule);
    for (int chunk = 1; chunk <= SCHEDULED_PER_THREAD; chunk *= 4) {
        const Figure *cost = machine_figure(summary->machine, key_of("openmp.%s.chunk%d", schedule, chunk));
        summary_value(table, cost);
        worst = cost && (!worst || cost->verdict > worst->verdict) ? cost : worst;
    }
    if (worst)
        summary_verdict(summary, table, "OpenMP's schedules", worst);
}

void openmp_summarize(Summary *summary)
{
    add_constructs(summary);
    Table *table = summary_table(
        summary,
        text_of("OpenMP schedules: the cost of a loop of %d iterations per thread", SCHEDULED_PER_THREAD)
            .text,
        "schedule|>chunk 1|>4|>16|>64|verdict");
    for (const char *const *schedule = schedule_names; *schedule; schedule++)
        add_schedule(summary, table, *schedule);
}
