/* rafter list: what can be measured. */
#include <limits.h>

#include "base/json.h"
#include "cli/arguments.h"
#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "kernels/catalog.h"
#include "kernels/narrow.h"
#include "plots/table.h"
#include "suites/suites.h"

static Table *list_suites(void)
{
    Table *table = table_new("suites", "name|measures");
    for (const Suite *const *suite = suites; *suite; suite++) {
        table_row(table, "%s", (*suite)->name);
        table_cell(table, "%s", (*suite)->summary);
    }
    return table;
}

static Table *list_files(const char *title, const char *folder)
{
    Table *table = table_new(title, "name");
    g_auto(GStrv) names = installation_list(folder, ".ini");
    for (char **name = names; *name; name++)
        table_row(table, "%s", *name);
    return table;
}

static Table *list_instruction_sets(const Catalog *supported)
{
    Table *table = table_new("instruction sets", "name|>bits|fma|runs here");
    Catalog built = catalog_built();
    for (size_t i = 0; i < built.count; i++) {
        const KernelSet *set = built.sets[i];
        if (set->element_bytes != sizeof(double))
            continue;
        table_row(table, "%s", set->isa);
        table_cell(table, "%d", set->lanes * set->element_bytes * CHAR_BIT);
        table_cell(table, "%s", set->has_fma ? "yes" : "no");
        table_cell(table, "%s", catalog_find(supported, set->isa, set->precision) ? "yes" : "no");
    }
    return table;
}

static Table *list_narrow_sets(void)
{
    Table *table = table_new("narrow types", "name|precision|instruction|>operations|runs here");
    for (const KernelSet *const *set = narrow_sets; *set; set++) {
        const char *obstacle = catalog_obstacle(*set);
        table_row(table, "%s", (*set)->isa);
        table_cell(table, "%s", (*set)->precision);
        table_cell(table, "%s", (*set)->kernels[0].description);
        table_cell(table, "%d", 2 * (*set)->lanes);
        if (obstacle)
            table_cell(table, "no: %s", obstacle);
        else
            table_cell(table, "%s", (*set)->narrow->is_in_processor() ? "yes" : "no");
    }
    return table;
}

static Table *list_kernels(const KernelSet *set)
{
    Table *table = table_new("kernels", "name|does");
    for (size_t i = 0; i < set->count; i++) {
        table_row(table, "%s", set->kernels[i].name);
        table_cell(table, "%s", set->kernels[i].description);
    }
    return table;
}

static const char *kind_of(const KeyRow *row)
{
    if (row->roles & KEY_ANY_FACT)
        return "fact";
    if (row->roles & KEY_CURVE)
        return "curve";
    return row->pair[0] ? "matrix" : "figure";
}

static Table *list_keys(void)
{
    Table *table = table_new("keys", "key|suite|kind|unit|meaning");
    const char *suite = NULL;
    const KeyTable *keys = NULL;
    for (int position = 0; (keys = suites_vocabulary(position, &suite)); position++)
        for (const KeyRow *row = keys->rows; row->pattern; row++) {
            table_row(table, "%s%s", row->pattern,
                      row->pair[0] ? text_of("@%s={n}@%s={n}", row->pair[0], row->pair[1]).text : "");
            table_cell(table, "%s", suite);
            table_cell(table, "%s", kind_of(row));
            table_cell(table, "%s", row->roles & KEY_TEXT ? "text" : unit_names[row->unit]);
            table_cell(table, "%s", row->meaning);
        }
    return table;
}

static void add_terms(Table *table, const KeyTerm *terms)
{
    for (; terms && terms->name; terms++) {
        table_row(table, "{%s}", terms->name);
        table_cell(table, "%s", terms->words);
    }
}

static Table *list_terms(void)
{
    Table *table = table_new("terms", "term|words");
    add_terms(table, common_key_terms);
    const char *suite = NULL;
    const KeyTable *keys = NULL;
    for (int position = 0; (keys = suites_vocabulary(position, &suite)); position++)
        add_terms(table, keys->terms);
    return table;
}

static json_t *rows_to_json(const Table *table)
{
    json_t *rows = json_array();
    for (guint row = 1; row < table->rows->len; row++) {
        json_t *object = json_object();
        for (guint column = 0; column < table_columns(table); column++)
            json_object_set_new(object, table_text(table, 0, column),
                                json_string(table_text(table, row, column)));
        json_array_append_new(rows, object);
    }
    return rows;
}

/* Frees the tables, which end with NULL. */
static void print_tables(Table *const *tables, bool json)
{
    g_autoptr(json_t) root = json_object();
    for (size_t i = 0; tables[i]; i++) {
        g_autoptr(Table) table = tables[i];
        json_object_set_new(root, table->title, rows_to_json(table));
        if (!json) {
            fputs(i ? "\n" : "", stdout);
            table_print(table, stdout);
        }
    }
    if (json)
        json_print(json_incref(root));
}

bool command_list(int argc, char **argv, GError **error)
{
    gboolean json = FALSE, keys = FALSE;
    const GOptionEntry entries[] = {ARGUMENT_FLAG("keys", &keys, "List every kind of key instead"),
                                    ARGUMENT_JSON(&json), ARGUMENTS_END};
    g_auto(GStrv) operands = arguments_parse(
        argc, argv, (Usage){"", "Lists what can be measured, and the reference machines.", 0, 0}, entries,
        error);
    if (!operands)
        return false;
    Catalog supported = catalog_supported();
    if (keys)
        print_tables((Table *[]){list_keys(), list_terms(), NULL}, json);
    else
        print_tables((Table *[]){list_suites(), list_files("profiles", "profiles"),
                                 list_files("reference machines", "machines"),
                                 list_instruction_sets(&supported), list_narrow_sets(),
                                 list_kernels(catalog_widest(&supported, "fp64", INT_MAX)), NULL},
                     json);
    return true;
}
