/* Stores a machine's figures, curves and notes. */
#include "model/machine.h"

#include <math.h>
#include <string.h>

Machine *machine_new(const char *name, Vocabulary *vocabulary)
{
    Machine *machine = g_new(Machine, 1);
    *machine = (Machine){
        .vocabulary = vocabulary,
        .provenance = facts_new(),
        .settings = facts_new(),
        .hardware = facts_new(),
        .figures = g_ptr_array_new_with_free_func(g_free),
        .curves = g_ptr_array_new_with_free_func((GDestroyNotify)curve_free),
        .matrices = g_ptr_array_new_with_free_func((GDestroyNotify)matrix_free),
        .notes = g_ptr_array_new(),
        .figure_index = g_hash_table_new(g_str_hash, g_str_equal),
        .curve_index = g_hash_table_new(g_str_hash, g_str_equal),
        .texts = g_string_chunk_new(4096),
    };
    machine->name = machine_text(machine, "%s", name);
    return machine;
}

void machine_free(Machine *machine)
{
    g_ptr_array_unref(machine->provenance);
    g_ptr_array_unref(machine->settings);
    g_ptr_array_unref(machine->hardware);
    g_ptr_array_unref(machine->figures);
    g_ptr_array_unref(machine->curves);
    g_ptr_array_unref(machine->matrices);
    g_ptr_array_unref(machine->notes);
    g_hash_table_unref(machine->figure_index);
    g_hash_table_unref(machine->curve_index);
    g_string_chunk_free(machine->texts);
    g_free(machine);
}

/* Equal texts get one address. */
static char *keep(Machine *machine, const char *text)
{
    if (!text)
        return NULL;
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    return g_string_chunk_insert_const(machine->texts, mended ? mended : text);
}

const char *machine_text(Machine *machine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep(machine, text);
}

void machine_note(Machine *machine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *note = keep(machine, text);
    if (!g_ptr_array_find(machine->notes, note, NULL))
        g_ptr_array_add(machine->notes, note);
}

static Matrix *find_matrix(const Machine *machine, Key key)
{
    for (guint i = 0; i < machine->matrices->len; i++)
        if (g_str_equal(((const Matrix *)machine->matrices->pdata[i])->key, key.text))
            return machine->matrices->pdata[i];
    return NULL;
}

Matrix *machine_matrix(const Machine *machine, Key key)
{
    return find_matrix(machine, key);
}

Matrix *machine_add_matrix(Machine *machine, Key key, Unit unit, const char *row_name,
                           const char *column_name)
{
    Matrix *matrix = find_matrix(machine, key);
    if (!matrix) {
        matrix =
            matrix_new(keep(machine, key.text), unit, keep(machine, row_name), keep(machine, column_name));
        g_ptr_array_add(machine->matrices, matrix);
    }
    matrix->mirrors_figures = false;
    return matrix;
}

/* True when the key has just these two qualifiers, and both are numbers. */
static bool names_cell(const char *key, const char *const names[2], int place[2])
{
    for (int i = 0; i < 2; i++) {
        guint64 number = 0;
        if (!g_ascii_string_to_unsigned(key_qualifier(key, names[i]).text, 10, 0, G_MAXINT, &number, NULL))
            return false;
        place[i] = (int)number;
    }
    return !key_qualifiers(key_without(key_without(key, names[0]).text, names[1]).text)[0];
}

const MatrixCell *machine_cell(const Machine *machine, Key key)
{
    const Matrix *matrix = machine_matrix(machine, key_stem(key.text));
    int place[2];
    return matrix && names_cell(key_canonical(key).text, matrix->names, place)
               ? matrix_cell(matrix, place[0], place[1])
               : NULL;
}

static void set_cell(Machine *machine, const Figure *figure)
{
    const char *const *names = figure->row ? figure->row->pair : NULL;
    int place[2];
    if (!names || !names[0] || !names_cell(figure->key, names, place))
        return;
    Matrix *matrix = find_matrix(machine, key_stem(figure->key));
    if (!matrix) {
        matrix = machine_add_matrix(machine, key_stem(figure->key), figure->unit, names[0], names[1]);
        matrix->mirrors_figures = true;
    }
    matrix_set(matrix, place[0], place[1], (MatrixCell){figure->value, figure->verdict, figure->reason});
}

/* Only what Rafter measured itself must be a key that a suite knows. */
static const KeyRow *row_of(const Machine *machine, const Figure *figure)
{
    const KeyRow *row = vocabulary_find(machine->vocabulary, figure->key).row;
    if (row && row->unit == figure->unit && !(row->roles & KEY_ANY_FACT))
        return row;
    return figure->source == SOURCE_MEASURED ? NULL : vocabulary_foreign_roof(figure->key, figure->unit);
}

Figure *machine_add(Machine *machine, Key key, Figure figure)
{
    g_assert(key.text[0]);
    char *name = keep(machine, key_canonical(key).text);
    Figure *stored = g_hash_table_lookup(machine->figure_index, name);
    if (!stored) {
        stored = g_new(Figure, 1);
        g_ptr_array_add(machine->figures, stored);
        g_hash_table_insert(machine->figure_index, name, stored);
    }
    *stored = figure;
    stored->key = name;
    stored->reason = keep(machine, figure.reason);
    stored->label = keep(machine, figure.label);
    stored->kernel = keep(machine, figure.kernel);
    stored->isa = keep(machine, figure.isa);
    stored->row = row_of(machine, stored);
    set_cell(machine, stored);
    return stored;
}

void machine_remove(Machine *machine, Figure *figure)
{
    g_hash_table_remove(machine->figure_index, figure->key);
    g_ptr_array_remove(machine->figures, figure);
}

void machine_keep_only(Machine *machine,
                       bool (*keeps)(const Machine *, const Figure *, char *const *patterns),
                       char *const *patterns)
{
    g_autoptr(GPtrArray) dropped = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < machine->figures->len; i++)
        g_ptr_array_add(keeps(machine, machine->figures->pdata[i], patterns) ? kept : dropped,
                        machine->figures->pdata[i]);
    for (guint i = 0; i < dropped->len; i++)
        g_hash_table_remove(machine->figure_index, ((const Figure *)dropped->pdata[i])->key);
    g_ptr_array_set_free_func(machine->figures, NULL);
    g_ptr_array_unref(machine->figures);
    machine->figures = kept;
    g_hash_table_remove_all(machine->curve_index);
    g_ptr_array_set_size(machine->curves, 0);
    g_ptr_array_set_size(machine->matrices, 0);
}

Curve *machine_add_curve(Machine *machine, Key key, Unit x_unit, Unit y_unit)
{
    char *name = keep(machine, key_canonical(key).text);
    Curve *curve = curve_new(x_unit, y_unit), *old = g_hash_table_lookup(machine->curve_index, name);
    if (old)
        g_ptr_array_remove(machine->curves, old);
    curve->key = name;
    g_ptr_array_add(machine->curves, curve);
    g_hash_table_insert(machine->curve_index, name, curve);
    return curve;
}

static Figure *measured_on(const Machine *machine, Key key, const char *qualifier)
{
    Text count = key_qualifier(key.text, qualifier);
    Figure *figure = count.text[0]
                         ? g_hash_table_lookup(machine->figure_index, key_without(key.text, qualifier).text)
                         : NULL;
    if (!figure)
        return NULL;
    return g_str_equal(count.text,
                       text_of("%d", g_str_equal(qualifier, "ranks") ? figure->ranks : figure->threads).text)
               ? figure
               : NULL;
}

Figure *machine_figure(const Machine *machine, Key key)
{
    key = key_canonical(key);
    Figure *figure = g_hash_table_lookup(machine->figure_index, key.text);
    if (!figure)
        figure = measured_on(machine, key, "threads");
    return figure ? figure : measured_on(machine, key, "ranks");
}

const Curve *machine_curve(const Machine *machine, Key key)
{
    return g_hash_table_lookup(machine->curve_index, key_canonical(key).text);
}

double machine_value(const Machine *machine, Key key)
{
    const Figure *figure = machine_figure(machine, key);
    return figure ? figure->value : NAN;
}

bool machine_is_job(const Machine *machine)
{
    for (guint i = 0; i < machine->figures->len; i++)
        if (strstr(((const Figure *)machine->figures->pdata[i])->key, "@node="))
            return true;
    /* A data sheet's count of nodes is no job. */
    return facts_text(machine->provenance, "cpu.curves_from") != NULL;
}

double machine_time_of(const char *date)
{
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autofree char *whole = g_strconcat(date, strpbrk(date, "Tt ") ? "" : "T00:00:00", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(whole, utc);
    return time ? (double)g_date_time_to_unix(time) : NAN;
}

double machine_time(const Machine *machine)
{
    const char *date = facts_text(machine->provenance, "date");
    return date ? machine_time_of(date) : NAN;
}

Text machine_time_text(double time, const char *format)
{
    g_autoptr(GDateTime) date = isnan(time) ? NULL : g_date_time_new_from_unix_utc((gint64)time);
    g_autofree char *text = date ? g_date_time_format(date, format) : NULL;
    return text_of("%s", text ? text : "");
}

GPtrArray *machine_devices(const Machine *machine, unsigned roles)
{
    GPtrArray *devices = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        Text device = key_word(figure->key, 0);
        if (!figure_is(figure, roles) || g_hash_table_contains(seen, device.text))
            continue;
        g_ptr_array_add(devices, g_strdup(device.text));
        g_hash_table_add(seen, devices->pdata[devices->len - 1]);
    }
    return devices;
}
