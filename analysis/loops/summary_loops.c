/* Lists the checks, and sums up their errors. */
#include "analysis/loops/summary_loops.h"

#include <math.h>

#include "analysis/loops/loops_check.h"
#include "base/statistics.h"
#include "model/roofline.h"

typedef struct {
    double median, median_beyond_l1, worst_beyond_l1;
} Errors;

static Errors errors_of(const GArray *checks, Basis basis)
{
    g_autoptr(GArray) all = numbers_new(), beyond = numbers_new();
    for (guint i = 0; i < checks->len; i++) {
        const LoopCheck *check = &g_array_index(checks, LoopCheck, i);
        double error = fabs(loop_check_error(check, basis));
        if (isnan(error))
            continue;
        numbers_add(all, error);
        if (!g_str_equal(check->level, "l1"))
            numbers_add(beyond, error);
    }
    return (Errors){numbers_median(all), numbers_median(beyond), numbers_quantile(beyond, 1)};
}

static Text percent(double error, bool has_sign)
{
    return isnan(error) ? text_of("-") : text_of(has_sign ? "%+.0f%%" : "%.0f%%", 100 * error);
}

static Text rate_text(double seconds)
{
    return text_of("%s", isnan(seconds) ? "-" : number_text(1e-6 / seconds).text);
}

Table *summary_loop_checks(const Machine *machine, const GArray *checks, const GPtrArray *notes)
{
    static const char *const subjects[BASIS_KINDS] = {"With the machine's figures",
                                                      "With costs measured in turns", "The roofs alone"};
    g_autofree char *title = g_strdup_printf(
        "The attainable rates of %s against plain loops, in million cells per second", machine->name);
    Table *table =
        table_new(title, "loop|level|>threads|>predicted|>measured|>error|>in turns|>roof's error");
    guint unsteady = 0;
    for (guint i = 0; i < checks->len; i++) {
        const LoopCheck *check = &g_array_index(checks, LoopCheck, i);
        unsteady += check->verdict > VERDICT_STABLE;
        table_row(table, "%s", check->loop);
        table_cell(table, "%s", roof_word_label(check->level).text);
        table_cell(table, "%d", check->threads);
        table_cell(table, "%s", rate_text(check->predicted_seconds[BASIS_MACHINE]).text);
        table_cell(table, "%s", rate_text(check->measured_seconds).text);
        for (int basis = 0; basis < BASIS_KINDS; basis++)
            table_cell(table, "%s", percent(loop_check_error(check, (Basis)basis), true).text);
    }
    table_sentence(
        table, "An error is (predicted - measured) / measured. \"In turns\" takes its costs from kernels "
               "that ran in turns with the loops, and so leaves out what the host has done since the run.");
    for (int basis = 0; basis < BASIS_KINDS; basis++) {
        Errors errors = errors_of(checks, (Basis)basis);
        table_sentence(table, "%s: a median error of %s; from L2 outwards %s, and %s at worst.",
                       subjects[basis], percent(errors.median, false).text,
                       percent(errors.median_beyond_l1, false).text,
                       percent(errors.worst_beyond_l1, false).text);
    }
    if (unsteady > 0)
        table_sentence(table, "%u of the %u measured rates are not stable.", unsteady, checks->len);
    for (guint i = 0; i < notes->len; i++)
        table_sentence(table, "%s", (const char *)notes->pdata[i]);
    return table;
}

static json_t *json_of_check(const LoopCheck *check)
{
    return json_pack(
        "{ss ss ss si so so so so so so ss}", "loop", check->loop, "description", check->description, "level",
        check->level, "threads", check->threads, "measured_seconds", json_of_number(check->measured_seconds),
        "predicted_seconds", json_of_number(check->predicted_seconds[BASIS_MACHINE]), "error",
        json_of_number(loop_check_error(check, BASIS_MACHINE)), "predicted_seconds_in_turns",
        json_of_number(check->predicted_seconds[BASIS_IN_TURNS]), "error_in_turns",
        json_of_number(loop_check_error(check, BASIS_IN_TURNS)), "roof_error",
        json_of_number(loop_check_error(check, BASIS_ROOF)), "verdict", verdict_names[check->verdict]);
}

json_t *summary_loop_checks_json(const Machine *machine, const GArray *checks, const GPtrArray *notes)
{
    static const char *const names[BASIS_KINDS] = {"machine", "in_turns", "roof"};
    json_t *rows = json_array(), *overall = json_object();
    for (guint i = 0; i < checks->len; i++)
        json_array_append_new(rows, json_of_check(&g_array_index(checks, LoopCheck, i)));
    for (int basis = 0; basis < BASIS_KINDS; basis++) {
        Errors errors = errors_of(checks, (Basis)basis);
        json_object_set_new(overall, names[basis],
                            json_pack("{so so so}", "median", json_of_number(errors.median),
                                      "median_beyond_l1", json_of_number(errors.median_beyond_l1),
                                      "worst_beyond_l1", json_of_number(errors.worst_beyond_l1)));
    }
    return json_pack("{ss so so so}", "machine", machine->name, "checks", rows, "errors", overall, "notes",
                     json_of_texts(notes));
}
