/* Opens many runs at once, and keeps little of each. */
#include "cli/runs.h"

#include <stdint.h>
#include <sys/stat.h>

#include "cli/machines.h"
#include "fit/parallel.h"
#include "plots/table.h"

enum { MOST_NAMED = 5 };

static bool is_unfinished(const char *operand, const char *file)
{
    g_autofree char *samples = g_build_filename(operand, "samples", NULL);
    return !g_file_test(file, G_FILE_TEST_EXISTS) && g_file_test(samples, G_FILE_TEST_IS_DIR);
}

GPtrArray *runs_sift(char *const *operands, GPtrArray *unfinished)
{
    GPtrArray *kept = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *operands; operands++) {
        g_autofree char *file = machines_file(*operands);
        struct stat status;
        if (is_unfinished(*operands, file))
            g_ptr_array_add(unfinished, *operands);
        else if (stat(file, &status) != 0 ||
                 g_hash_table_add(
                     seen, g_strdup_printf("%ju %ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino)))
            g_ptr_array_add(kept, *operands);
    }
    /* With nothing else to open, the first of them gives the error. */
    if (kept->len == 0)
        g_ptr_array_add(kept, unfinished->pdata[0]);
    return kept;
}

void runs_warn(GPtrArray *warnings, const char *sentence, const GPtrArray *names)
{
    if (names->len == 0)
        return;
    GString *text = g_string_new(sentence);
    for (guint i = 0; i < MIN(names->len, MOST_NAMED); i++)
        g_string_append_printf(text, "%s %s", i ? "," : ":", (const char *)names->pdata[i]);
    g_string_append(text,
                    names->len > MOST_NAMED ? text_of(" and %u more.", names->len - MOST_NAMED).text : ".");
    g_ptr_array_add(warnings, g_string_free(text, FALSE));
}

typedef struct {
    const Runs *runs;
    FigurePick *pick;
    char *const *patterns;
    GError **errors; /* by run */
} Opening;

static void open_one(guint position, void *context)
{
    const Opening *opening = context;
    Machine *machine =
        machines_open_figures(opening->runs->operands->pdata[position], &opening->errors[position]);
    if (machine)
        machine_keep_only(machine, opening->pick, opening->patterns);
    opening->runs->machines->pdata[position] = machine;
}

static bool open_all(const Runs *runs, FigurePick *pick, char *const *patterns, GError **error)
{
    guint count = runs->operands->len;
    g_autofree GError **errors = g_new0(GError *, count);
    g_ptr_array_set_size(runs->machines, (gint)count);
    parallel_for(count, open_one, &(Opening){runs, pick, patterns, errors});
    bool ok = true;
    for (guint i = 0; i < count; i++)
        if (errors[i]) {
            g_propagate_error(ok ? error : NULL, errors[i]);
            ok = false;
        }
    return ok;
}

static bool has_pick(const Runs *runs, FigurePick *pick, char *const *patterns)
{
    for (guint i = 0; i < runs->machines->len; i++) {
        const Machine *machine = runs->machines->pdata[i];
        for (guint k = 0; k < machine->figures->len; k++)
            if (pick(machine, machine->figures->pdata[k], patterns))
                return true;
    }
    return false;
}

static bool check_patterns(const Runs *runs, FigurePick *pick, char *const *patterns, GError **error)
{
    if (!patterns)
        return has_pick(runs, pick, NULL) ||
               error_set(error, STATUS_BAD_INPUT,
                         "the runs have no headline figure; choose others with --key");
    for (; *patterns; patterns++)
        if (!has_pick(runs, pick, (char *[]){*patterns, NULL}))
            return error_set(error, STATUS_BAD_INPUT,
                             "no rate or time matches \"%s\"; rafter show MACHINE --keys lists the keys",
                             *patterns);
    return true;
}

static void add_warnings(const Runs *runs)
{
    g_autoptr(GPtrArray) partial = g_ptr_array_new(), empty = g_ptr_array_new();
    for (guint i = 0; i < runs->machines->len; i++) {
        const Machine *machine = runs->machines->pdata[i];
        if (machine->figures->len == 0 || machine->partial)
            g_ptr_array_add(machine->figures->len == 0 ? empty : partial, runs->operands->pdata[i]);
    }
    runs_warn(runs->warnings, UNFINISHED_RUNS, runs->unfinished);
    runs_warn(runs->warnings, "These runs have none of the figures", empty);
    runs_warn(runs->warnings, "These runs are partial", partial);
}

static void free_if_open(void *machine)
{
    if (machine)
        machine_free(machine);
}

Runs *runs_open(char *const *operands, FigurePick *pick, char *const *patterns, GError **error)
{
    g_autoptr(Runs) runs = g_new(Runs, 1);
    *runs = (Runs){.machines = g_ptr_array_new_with_free_func(free_if_open),
                   .unfinished = g_ptr_array_new(),
                   .warnings = g_ptr_array_new_with_free_func(g_free)};
    runs->operands = runs_sift(operands, runs->unfinished);
    if (!open_all(runs, pick, patterns, error) || !check_patterns(runs, pick, patterns, error))
        return NULL;
    add_warnings(runs);
    return g_steal_pointer(&runs);
}

void runs_free(Runs *runs)
{
    g_ptr_array_unref(runs->machines);
    g_ptr_array_unref(runs->operands);
    g_ptr_array_unref(runs->unfinished);
    g_ptr_array_unref(runs->warnings);
    g_free(runs);
}

bool runs_read_threshold(const char *text, double *threshold, GError **error)
{
    char *end = NULL;
    *threshold = text ? g_ascii_strtod(text, &end) : 0;
    return !text || (*threshold > 0 && *threshold <= 1 && !*end) ||
           error_set(error, STATUS_BAD_INPUT,
                     "--fail-below takes a ratio of at most 1, such as 0.9, not \"%s\"", text);
}

void runs_print_tables(const GPtrArray *tables)
{
    for (guint i = 0; i < tables->len; i++) {
        fputs(i ? "\n" : "", stdout);
        table_print(tables->pdata[i], stdout);
    }
}
