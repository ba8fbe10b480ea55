/* rafter compare: two machines, key by key, or two profiles. */
#include <math.h>

#include "base/json.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/machines.h"
#include "cli/profiling/comparison.h"
#include "model/comparison.h"
#include "plots/table.h"

typedef struct {
    const Machine *a, *b;
    const Comparison *comparison;
    double threshold; /* 0 when there is none */
} Request;

static const Difference *difference_at(const Request *request, guint index)
{
    return &g_array_index(request->comparison->differences, Difference, index);
}

static json_t *difference_to_json(const Difference *difference)
{
    bool is_judged = difference->outcome <= OUTCOME_WORSE;
    return json_pack("{ss ss so so so so so ss sb}", "key", difference->key, "unit",
                     unit_names[difference->unit], "a", json_of_number(difference->a), "b",
                     json_of_number(difference->b), "ratio", json_of_number(difference->ratio), "noise",
                     json_of_number(difference->noise), "exceeds_noise",
                     is_judged ? json_boolean(difference->outcome != OUTCOME_WITHIN_NOISE) : json_null(),
                     "outcome", outcome_names[difference->outcome], "fails", difference->fails);
}

static void print_json(const Request *request)
{
    json_t *differences = json_array(), *warnings = json_array();
    for (guint i = 0; i < request->comparison->differences->len; i++)
        json_array_append_new(differences, difference_to_json(difference_at(request, i)));
    for (guint i = 0; i < request->comparison->warnings->len; i++)
        json_array_append_new(warnings, json_string(request->comparison->warnings->pdata[i]));
    json_print(json_pack("{ss ss so so so}", "a", request->a->name, "b", request->b->name, "fail_below",
                         json_of_number(request->threshold > 0 ? request->threshold : NAN), "warnings",
                         warnings, "differences", differences));
}

static void add_row(Table *table, const Difference *difference)
{
    table_row(table, "%s", difference->key);
    table_cell(table, "%s", quantity_text(difference->a, difference->unit).text);
    table_cell(table, "%s", quantity_text(difference->b, difference->unit).text);
    table_cell(table, "%s", isnan(difference->ratio) ? "-" : text_of("%.3f", difference->ratio).text);
    table_cell(table, "%s", quantity_text(difference->noise, UNIT_RATIO).text);
    table_cell(table, "%s", outcome_names[difference->outcome]);
    table_cell(table, "%s", difference->fails ? "FAILS" : "");
}

static void print_tables(const Request *request)
{
    const Comparison *comparison = request->comparison;
    g_autoptr(Table) table = table_new("Comparison", "key|>A|>B|>ratio|>noise|B is|threshold");
    guint counts[OUTCOME_ONLY_B + 1] = {0};
    for (guint i = 0; i < comparison->differences->len; i++) {
        const Difference *difference = difference_at(request, i);
        counts[difference->outcome]++;
        if (difference->outcome < OUTCOME_ONLY_A || difference->fails)
            add_row(table, difference);
    }
    table_sentence(table, "A is %s and B is %s. A ratio above 1 means that B is better, for times too.",
                   request->a->name, request->b->name);
    g_autoptr(GString) tally = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (counts[i] > 0)
            g_string_append_printf(tally, "%s%u %s", tally->len ? ", " : "", counts[i], outcome_names[i]);
    table_sentence(table, "Keys: %s.", tally->str);
    table_print(table, stdout);

    g_autoptr(Table) warnings = table_new("\nWarnings", NULL);
    for (guint i = 0; i < comparison->warnings->len; i++)
        table_sentence(warnings, "%s", (const char *)comparison->warnings->pdata[i]);
    if (!table_is_empty(warnings))
        table_print(warnings, stdout);
}

static bool check_threshold(const Request *request, GError **error)
{
    const Difference *worst = NULL;
    guint count = 0;
    for (guint i = 0; i < request->comparison->differences->len; i++) {
        const Difference *difference = difference_at(request, i);
        if (!difference->fails)
            continue;
        count++;
        if (!worst || isnan(worst->ratio) || difference->ratio < worst->ratio)
            worst = difference;
    }
    if (!worst)
        return true;
    return error_set(error, STATUS_THRESHOLD, "%u key%s the threshold of %g: %s %s", count,
                     count == 1 ? " misses" : "s miss", request->threshold, worst->key,
                     isnan(worst->ratio) ? "has no value in B" : text_of("is at %.3f", worst->ratio).text);
}

static bool parse_threshold(const char *text, double *threshold, GError **error)
{
    char *end = NULL;
    *threshold = g_ascii_strtod(text, &end);
    return (*threshold > 0 && isfinite(*threshold) && !*end) ||
           error_set(error, STATUS_BAD_INPUT, "--fail-below takes a ratio such as 0.9, not \"%s\"", text);
}

/* A mistyped pattern must not let a health check pass. */
static bool check_patterns(const Machine *a, const Machine *b, char *const *patterns, GError **error)
{
    for (; patterns && *patterns; patterns++) {
        g_autoptr(Comparison) picked = comparison_new(a, b, (char *[]){*patterns, NULL}, 0);
        if (picked->differences->len == 0)
            return error_set(error, STATUS_BAD_INPUT,
                             "no key matches \"%s\"; rafter show MACHINE --keys lists them", *patterns);
    }
    return true;
}

bool command_compare(int argc, char **argv, GError **error)
{
    gboolean json = FALSE;
    g_autofree char *threshold = NULL, *chart = NULL;
    g_auto(GStrv) patterns = NULL;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("fail-below", &threshold, "RATIO", "Exit with 3 if a rate or time has a lower ratio"),
        ARGUMENT_LIST("key", &patterns, "PATTERN",
                      "Only these keys or functions, with * as a wildcard; may be repeated"),
        ARGUMENT_OUTPUT(&chart, "For profiles: a roofline that joins before and after"),
        ARGUMENT_JSON(&json),
        ARGUMENTS_END,
    };
    Usage usage = {"A B",
                   "Lists the ratio of each key of two machines, or of each function of two profiles. Above "
                   "1, B is better.",
                   2, 2};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    Request request = {.threshold = 0};
    if (!operands || (threshold && !parse_threshold(threshold, &request.threshold, error)))
        return false;
    if (names_profile(operands[0]) || names_profile(operands[1]))
        return compare_profiles(&(ProfileComparison){operands, patterns, request.threshold, chart, json},
                                error);
    if (chart)
        return error_set(error, STATUS_BAD_INPUT,
                         "-o is for two profiles; rafter plot A B draws two machines");
    g_autoptr(Machine) a = machines_open(operands[0], NULL, error);
    g_autoptr(Machine) b = a ? machines_open(operands[1], NULL, error) : NULL;
    if (!b || !check_patterns(a, b, patterns, error))
        return false;
    g_autoptr(Comparison) comparison = comparison_new(a, b, patterns, request.threshold);
    request = (Request){a, b, comparison, request.threshold};
    if (comparison->shared == 0)
        return check_threshold(&request, error) &&
               error_set(error, STATUS_BAD_INPUT, "%s and %s have no figure in common", operands[0],
                         operands[1]);
    if (json)
        print_json(&request);
    else
        print_tables(&request);
    return check_threshold(&request, error);
}
