/* Holds application points against roofs, each against the ceiling of its own instructions. */
#include <math.h>
#include <string.h>

#include "model/points.h"

/* Rounding in a file must not lift a point that lies on a roof above it. */
#define ON_THE_ROOF 1.001

/* Widest first. */
static const char *const precisions[] = {"fp64", "fp32", "fp16"};

const Roof *intensity_roof(const Intensity *intensity, const Roofline *roofline)
{
    static const char *const main_memory[] = {"dram", "hbm", "memory", NULL};
    if (!intensity->level[0])
        return roofline->level;
    const Roof *roof = roofs_find(roofline->levels, intensity->level);
    for (size_t i = 0; !roof && main_memory[i] && g_strv_contains(main_memory, intensity->level); i++)
        roof = roofs_find(roofline->levels, main_memory[i]);
    return roof;
}

/* Write-allocate reads are what tells the two counts apart, and neither a GPU nor a link makes any. */
static bool counts_alike(const AppPoint *point, const Roofline *roofline, const Roof *level)
{
    return point->counting == COUNTING_NONE || level->figure->counting == COUNTING_NONE ||
           point->counting == level->figure->counting || level->is_link ||
           !g_str_equal(roofline->device.text, "cpu");
}

Text ceiling_precision(const Roof *ceiling)
{
    Text word = key_word(ceiling->figure->key, 1);
    if (g_str_has_prefix(ceiling->figure->key, "library."))
        return text_of(g_str_equal(word.text, "dgemm") ? "fp64" : "fp32");
    return word;
}

bool ceiling_is_added(const Roof *ceiling, const Roofline *roofline)
{
    return !g_str_equal(ceiling_precision(ceiling).text, roofline->precision.text);
}

static bool is_tensor(const Roof *ceiling)
{
    return g_str_equal(ceiling->name.text, "tensor") ||
           g_str_equal(ceiling_precision(ceiling).text, "tensor");
}

/* A narrower precision's ceiling bounds a wider one's flops too, though loosely; not so the reverse. */
static const Roof *ceiling_of(const AppPoint *point, const Roofline *roofline)
{
    bool on_tensor_cores = point->held_to == HELD_TO_TENSOR;
    if (point->held_to == HELD_TO_CHOSEN ||
        (!on_tensor_cores && (!point->precision || g_str_equal(point->precision, roofline->precision.text))))
        return roofline->ceiling;
    const Roof *found = NULL;
    for (guint i = 0; i < roofline->ceilings->len && !found; i++) {
        const Roof *ceiling = &g_array_index(roofline->ceilings, Roof, i);
        if (on_tensor_cores ? is_tensor(ceiling)
                            : g_str_equal(ceiling_precision(ceiling).text, point->precision) &&
                                  is_tensor(ceiling) == is_tensor(roofline->ceiling))
            found = ceiling;
    }
    bool is_wider = !on_tensor_cores && strcmp(point->precision, roofline->precision.text) > 0;
    return !found && is_wider ? roofline->ceiling : found;
}

Place point_place(const AppPoint *point, const Roofline *roofline)
{
    double chosen = roofline->ceiling->value;
    Place place = {.intensity = point->levels ? point->intensities[point->levels - 1].value : NAN,
                   .ceiling = ceiling_of(point, roofline),
                   .bound = NAN};
    for (int i = 0; i < point->levels; i++) {
        const Roof *level = intensity_roof(&point->intensities[i], roofline);
        if (!level || (roofline->level_is_named && level != roofline->level))
            continue;
        double allowed = point->intensities[i].value * level->value;
        if (point->rate > allowed * ON_THE_ROOF && counts_alike(point, roofline, level))
            place.exceeded = level;
        if (!place.level || allowed < place.bound) {
            place.level = place.binding = level;
            place.intensity = point->intensities[i].value;
            place.bound = allowed;
        }
    }
    if (place.ceiling && point->rate > place.ceiling->value * ON_THE_ROOF)
        place.exceeded = place.ceiling;
    /* A ceiling that was not measured lies somewhere above the chosen one. */
    if (place.bound >= (place.ceiling ? place.ceiling->value : chosen)) {
        place.binding = place.ceiling;
        place.bound = place.ceiling ? place.ceiling->value : NAN;
    }
    place.share = point->rate / place.bound;
    place.gain = place.share <= ON_THE_ROOF ? fmax(1, 1 / place.share) : NAN;
    place.counts_otherwise = place.share > ON_THE_ROOF && !place.exceeded;
    return place;
}

static const char *first_gpu(const GPtrArray *devices)
{
    for (guint i = 0; i < devices->len; i++)
        if (g_str_has_prefix(devices->pdata[i], "gpu"))
            return devices->pdata[i];
    return NULL;
}

static bool has_precision(const Points *points, const char *precision)
{
    for (guint i = 0; i < points_count(points); i++)
        if (points_at(points, i)->held_to != HELD_TO_TENSOR &&
            g_strcmp0(points_at(points, i)->precision, precision) == 0)
            return true;
    return false;
}

/* The highest, since the counters do not say in which precision the tensor cores worked. */
static void add_tensor_ceiling(const Roofline *roofline, GArray *added)
{
    static const char *const kinds[] = {"fp64", "fp32", "tf32", "bf16", "fp16", "tensor"};
    Roof highest = {.value = 0};
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        RoofChoice choice = {.device = roofline->device.text, .precision = kinds[k]};
        g_autoptr(Roofline) other = roofline_new(roofline->machine, &choice, NULL);
        for (guint i = 0; other && i < other->ceilings->len; i++) {
            const Roof *ceiling = &g_array_index(other->ceilings, Roof, i);
            highest = is_tensor(ceiling) && ceiling->value > highest.value ? *ceiling : highest;
        }
    }
    if (highest.figure && ceiling_is_added(&highest, roofline))
        g_array_append_val(added, highest);
}

static void add_ceilings(Roofline *roofline, const Points *points, const RoofChoice *choice)
{
    g_autoptr(GArray) added = g_array_new(FALSE, FALSE, sizeof(Roof));
    for (size_t i = 0; i < G_N_ELEMENTS(precisions); i++) {
        RoofChoice own = {roofline->device.text, precisions[i], choice->ceiling, choice->level};
        g_autoptr(Roofline) other =
            has_precision(points, precisions[i]) ? roofline_new(roofline->machine, &own, NULL) : NULL;
        if (other && ceiling_is_added(other->ceiling, roofline))
            g_array_append_val(added, *other->ceiling);
    }
    bool has_tensor_points = false;
    for (guint i = 0; i < points_count(points); i++)
        has_tensor_points |= points_at(points, i)->held_to == HELD_TO_TENSOR;
    if (has_tensor_points)
        add_tensor_ceiling(roofline, added);
    Text chosen = roofline->ceiling->name;
    for (guint i = 0; i < added->len; i++) {
        const Roof *ceiling = &g_array_index(added, Roof, i);
        guint place = 0;
        while (place < roofline->ceilings->len &&
               g_array_index(roofline->ceilings, Roof, place).value >= ceiling->value)
            place++;
        g_array_insert_val(roofline->ceilings, place, *ceiling);
    }
    for (guint i = 0; i < roofline->ceilings->len; i++) {
        const Roof *ceiling = &g_array_index(roofline->ceilings, Roof, i);
        if (g_str_equal(ceiling->name.text, chosen.text) && !ceiling_is_added(ceiling, roofline))
            roofline->ceiling = ceiling;
    }
}

Roofline *points_roofline(const Points *points, const Machine *machine, const RoofChoice *choice,
                          GError **error)
{
    bool all_on_gpu = points_count(points) > 0;
    for (guint i = 0; i < points_count(points); i++)
        all_on_gpu &= points_at(points, i)->ran_on_gpu;
    g_autoptr(GPtrArray) devices = machine_devices(machine, KEY_CEILING);
    RoofChoice fitting = *choice;
    if (!choice->device && all_on_gpu)
        fitting.device = first_gpu(devices);
    Roofline *roofline = NULL;
    /* A point that does not say its precision has the machine's widest. */
    bool follows_points = !choice->precision && !has_precision(points, NULL);
    for (size_t i = 0; follows_points && !roofline && i < G_N_ELEMENTS(precisions); i++) {
        fitting.precision = precisions[i];
        roofline = has_precision(points, precisions[i]) ? roofline_new(machine, &fitting, NULL) : NULL;
    }
    fitting.precision = choice->precision;
    roofline = roofline ? roofline : roofline_new(machine, &fitting, error);
    if (roofline && !choice->precision)
        add_ceilings(roofline, points, choice);
    return roofline;
}

Text points_precisions_label(const Roofline *roofline)
{
    Text listed = {""}, last = roof_word_label(roofline->precision.text);
    for (guint i = roofline->ceilings->len; i-- > 0;) {
        const Roof *ceiling = &g_array_index(roofline->ceilings, Roof, i);
        if (!ceiling_is_added(ceiling, roofline))
            continue;
        listed = text_of("%s%s%s", listed.text, listed.text[0] ? ", " : "", last.text);
        last = is_tensor(ceiling) && !is_tensor(roofline->ceiling)
                   ? text_of("tensor")
                   : roof_word_label(ceiling_precision(ceiling).text);
    }
    return text_of("%s%s%s", listed.text, listed.text[0] ? " and " : "", last.text);
}
