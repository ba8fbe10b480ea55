/* Reads and writes machine.json. One table of a figure's members serves both directions. */
#include "model/machine_file.h"

#include <math.h>
#include <string.h>

#include "base/file.h"
#include "model/matrix_file.h"

#define MACHINE_FORMAT "rafter-machine"
enum { MACHINE_VERSION = 1, MOST_FACTS = 10000, MOST_NOTES = 100000 };

typedef enum { MEMBER_NUMBER, MEMBER_COUNT, MEMBER_TEXT, MEMBER_WORD } MemberType;

typedef struct {
    const char *name;
    size_t offset;
    const char *const *words; /* for an enumeration */
    MemberType type;
    bool always; /* written even when zero */
} Member;

#define MEMBER(field, type, words, always)                                                                   \
    {                                                                                                        \
#field, offsetof(Figure, field), words, type, always                                                 \
    }
static const Member members[] = {
    MEMBER(value, MEMBER_NUMBER, NULL, true),
    MEMBER(unit, MEMBER_WORD, unit_names, true),
    MEMBER(source, MEMBER_WORD, source_names, true),
    MEMBER(verdict, MEMBER_WORD, verdict_names, false),
    MEMBER(reason, MEMBER_TEXT, NULL, false),
    MEMBER(label, MEMBER_TEXT, NULL, false),
    MEMBER(kernel, MEMBER_TEXT, NULL, false),
    MEMBER(isa, MEMBER_TEXT, NULL, false),
    MEMBER(counting, MEMBER_WORD, counting_names, false),
    MEMBER(threads, MEMBER_COUNT, NULL, false),
    MEMBER(ranks, MEMBER_COUNT, NULL, false),
    MEMBER(best, MEMBER_NUMBER, NULL, false),
    MEMBER(median, MEMBER_NUMBER, NULL, false),
    MEMBER(spread, MEMBER_NUMBER, NULL, false),
    MEMBER(per_cycle, MEMBER_NUMBER, NULL, false),
    MEMBER(traffic, MEMBER_NUMBER, NULL, false),
    MEMBER(limit, MEMBER_NUMBER, NULL, false),
};
G_STATIC_ASSERT(sizeof(Verdict) == sizeof(int));

/* NULL for a member that is left out. */
static json_t *member_to_json(const Member *member, const void *field)
{
    if (member->type == MEMBER_TEXT)
        return *(const char *const *)field ? json_string(*(const char *const *)field) : NULL;
    double number = member->type == MEMBER_NUMBER ? *(const double *)field : *(const int *)field;
    if (!member->always && (number == 0 || isnan(number)))
        return NULL;
    return member->type == MEMBER_WORD ? json_string(member->words[(int)number]) : json_of_number(number);
}

json_t *figure_to_json(const Figure *figure)
{
    json_t *object = json_object();
    for (const Member *member = members; member < members + G_N_ELEMENTS(members); member++) {
        json_t *value = member_to_json(member, (const char *)figure + member->offset);
        if (value)
            json_object_set_new(object, member->name, value);
    }
    if (figure->has_range && !isnan(figure->value)) {
        json_object_set_new(object, "low", json_of_number(figure->low));
        json_object_set_new(object, "high", json_of_number(figure->high));
    }
    return object;
}

static json_t *curve_to_json(const Curve *curve)
{
    json_t *x = json_array(), *y = json_array();
    for (guint i = 0; i < curve->points->len; i++) {
        json_array_append_new(x, json_of_number(curve_point(curve, i).x));
        json_array_append_new(y, json_of_number(curve_point(curve, i).y));
    }
    return json_pack("{ss ss so so}", "x_unit", unit_names[curve->x_unit], "y_unit",
                     unit_names[curve->y_unit], "x", x, "y", y);
}

json_t *machine_to_json(const Machine *machine)
{
    json_t *notes = json_of_texts(machine->notes), *figures = json_object(), *curves = json_object();
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        json_object_set_new(figures, figure->key, figure_to_json(figure));
    }
    for (guint i = 0; i < machine->curves->len; i++) {
        const Curve *curve = machine->curves->pdata[i];
        json_object_set_new(curves, curve->key, curve_to_json(curve));
    }
    json_t *matrices = NULL;
    for (guint i = 0; i < machine->matrices->len; i++) {
        const Matrix *matrix = machine->matrices->pdata[i];
        if (matrix->mirrors_figures)
            continue;
        matrices = matrices ? matrices : json_object();
        json_object_set_new(matrices, matrix->key, matrix_to_json(matrix));
    }
    return json_pack("{ss si ss sb so so so so so so so*}", "format", MACHINE_FORMAT, "version",
                     MACHINE_VERSION, "name", machine->name, "partial", machine->partial, "provenance",
                     json_of_facts(machine->provenance), "settings", json_of_facts(machine->settings),
                     "hardware", json_of_facts(machine->hardware), "notes", notes, "figures", figures,
                     "curves", curves, "matrices", matrices);
}

bool machine_write(const Machine *machine, const char *path, GError **error)
{
    g_autoptr(json_t) root = machine_to_json(machine);
    g_autofree char *text = json_text(root);
    return file_write(path, text, strlen(text), error);
}

static bool member_from_json(const Member *member, const json_t *value, void *field)
{
    double number = json_number_value(value);
    switch (member->type) {
    case MEMBER_NUMBER:
        *(double *)field = json_is_null(value) ? NAN : number;
        return json_is_null(value) || (json_is_number(value) && number >= 0);
    case MEMBER_COUNT:
        *(int *)field = (int)CLAMP(number, 0, G_MAXINT);
        return json_is_integer(value);
    case MEMBER_TEXT:
        *(const char **)field = json_string_value(value);
        return json_is_string(value);
    default:
        *(int *)field = json_word_position(member->words, value);
        return *(int *)field >= 0;
    }
}

static bool read_figure(Machine *machine, Key key, const json_t *object, GError **error)
{
    Figure figure = {0};
    for (const Member *member = members; member < members + G_N_ELEMENTS(members); member++) {
        const json_t *value = json_object_get(object, member->name);
        if ((value || member->always) && !member_from_json(member, value, (char *)&figure + member->offset))
            return error_set(error, STATUS_BAD_INPUT, "figure %s has no valid \"%s\"", key.text,
                             member->name);
    }
    const json_t *low = json_object_get(object, "low"), *high = json_object_get(object, "high");
    figure.has_range = json_is_number(low) && json_is_number(high);
    figure.low = json_number_value(low);
    figure.high = json_number_value(high);
    if ((low || high) && !(figure.has_range && figure.low >= 0 && figure.low <= figure.high))
        return error_set(error, STATUS_BAD_INPUT, "figure %s has no valid \"low\" and \"high\"", key.text);
    machine_add(machine, key, figure);
    return true;
}

static bool read_curve(Machine *machine, Key key, const json_t *object, GError **error)
{
    int x_unit = json_word_position(unit_names, json_object_get(object, "x_unit"));
    int y_unit = json_word_position(unit_names, json_object_get(object, "y_unit"));
    const json_t *xs = json_object_get(object, "x"), *ys = json_object_get(object, "y");
    if (x_unit < 0 || y_unit < 0 || !json_is_array(xs) || json_array_size(xs) != json_array_size(ys))
        return error_set(error, STATUS_BAD_INPUT,
                         "curve %s needs known units, and \"x\" and \"y\" of one length", key.text);
    Curve *curve = machine_add_curve(machine, key, (Unit)x_unit, (Unit)y_unit);
    for (size_t i = 0; i < json_array_size(xs); i++) {
        const json_t *x = json_array_get(xs, i), *y = json_array_get(ys, i);
        bool rises = i == 0 || json_number_value(x) >= json_number_value(json_array_get(xs, i - 1));
        if (!json_is_number(x) || !rises || !(json_is_number(y) || json_is_null(y)))
            return error_set(error, STATUS_BAD_INPUT, "curve %s needs numbers, with \"x\" in rising order",
                             key.text);
        curve_add(curve, json_number_value(x), json_is_null(y) ? NAN : json_number_value(y));
    }
    return true;
}

static bool read_each(Machine *machine, json_t *object,
                      bool (*read)(Machine *, Key, const json_t *, GError **), GError **error)
{
    Key key;
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member))
        if (!key_read(json_object_iter_key(member), &key, error) ||
            !read(machine, key, json_object_iter_value(member), error))
            return false;
    return true;
}

Machine *machine_parse(const char *text, Vocabulary *vocabulary, GError **error)
{
    json_error_t cause;
    g_autoptr(json_t) root = json_loads(text, JSON_REJECT_DUPLICATES, &cause);
    if (!root) {
        error_set(error, STATUS_BAD_INPUT, "line %d: not valid JSON: %s", cause.line, cause.text);
        return NULL;
    }
    if (!json_check_format(root, MACHINE_FORMAT, MACHINE_VERSION, error))
        return NULL;
    const char *name = NULL;
    int partial = 0;
    json_t *provenance = NULL, *settings = NULL, *hardware = NULL, *notes = NULL, *figures = NULL,
           *curves = NULL;
    if (json_unpack_ex(root, &cause, 0, "{ss s?b s?o s?o s?o s?o so s?o}", "name", &name, "partial", &partial,
                       "provenance", &provenance, "settings", &settings, "hardware", &hardware, "notes",
                       &notes, "figures", &figures, "curves", &curves) != 0) {
        error_set(error, STATUS_BAD_INPUT, "%s", cause.text);
        return NULL;
    }
    if (!json_is_object(figures) || json_array_size(notes) > MOST_NOTES ||
        json_object_size(provenance) + json_object_size(settings) + json_object_size(hardware) > MOST_FACTS) {
        error_set(error, STATUS_BAD_INPUT,
                  "\"figures\" must be an object, beside at most %d facts and %d notes", MOST_FACTS,
                  MOST_NOTES);
        return NULL;
    }
    g_autoptr(Machine) machine = machine_new(name, vocabulary);
    machine->partial = partial;
    json_to_facts(provenance, "", machine->provenance);
    json_to_facts(settings, "", machine->settings);
    json_to_facts(hardware, "", machine->hardware);
    for (size_t i = 0; i < json_array_size(notes); i++)
        if (json_is_string(json_array_get(notes, i)))
            machine_note(machine, "%s", json_string_value(json_array_get(notes, i)));
    if (!read_each(machine, figures, read_figure, error) || !read_each(machine, curves, read_curve, error) ||
        !read_each(machine, json_object_get(root, "matrices"), matrix_from_json, error))
        return NULL;
    return g_steal_pointer(&machine);
}
