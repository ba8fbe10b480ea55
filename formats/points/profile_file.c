/* A stored profile, and its functions as points. */
#include "formats/points/profile_file.h"

#include <math.h>
#include <string.h>

#include "formats/points/points_reader.h"
#include "formats/text/kinds.h"

/* Of the time. Smaller functions would crowd the chart. */
#define LEAST_SHARE 0.01
/* In L1. A copy with a few stray flops would stretch the axes. */
#define LEAST_INTENSITY 0.002
/* Of L1's. Fewer are the first misses of data that then stays near. */
#define LEAST_BYTES_SHARE 1e-4

static double number_in(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    return json_is_number(value) && json_number_value(value) >= 0 ? json_number_value(value) : NAN;
}

static const char *main_precision(const json_t *flops)
{
    const char *most = NULL;
    for (const char *const *name = (const char *const[]){"fp64", "fp32", "fp16", "bf16", NULL}; *name; name++)
        if (number_in(flops, *name) > (most ? number_in(flops, most) : 0))
            most = *name;
    return most;
}

static StoredFunction function_of(json_t *object)
{
    double cpus = number_in(object, "cpus");
    StoredFunction function = {.name = json_string_value(json_object_get(object, "name")),
                               .module = json_string_value(json_object_get(object, "module")),
                               .bound_by = json_string_value(json_object_get(object, "bound_by")),
                               .seconds = number_in(object, "seconds"),
                               .share = number_in(object, "share"),
                               .nodes = fmax(1, number_in(object, "nodes")),
                               .flops = number_in(object, "flops"),
                               .attainable_gain = number_in(object, "attainable_gain"),
                               .has_rate = !isnan(number_in(object, "rate")),
                               .precision = main_precision(json_object_get(object, "flops_by_precision")),
                               .cpus = cpus <= G_MAXUINT16 ? (int)cpus : 0};
    const char *level = NULL;
    json_t *kinds = NULL;
    json_object_foreach(json_object_get(object, "mix"), level, kinds)
    {
        if (function.levels == POINT_MOST_LEVELS || strlen(level) >= LEVEL_NAME_BYTES)
            break;
        function.at[function.levels].name = level;
        for (Access kind = 0; kind < ACCESS_KINDS; kind++)
            function.at[function.levels].mix.bytes[kind] = fmax(0, number_in(kinds, access_names[kind]));
        function.levels++;
    }
    return function;
}

char *profile_file_in(const char *path)
{
    g_autofree char *file = g_build_filename(path, PROFILE_FILE, NULL);
    return g_strdup(g_file_test(file, G_FILE_TEST_EXISTS) ? file : path);
}

void stored_profile_free(StoredProfile *profile)
{
    json_decref(profile->json);
    g_array_unref(profile->functions);
    g_free(profile);
}

static bool read_members(StoredProfile *profile, GError **error)
{
    if (!json_check_format(profile->json, PROFILE_FORMAT, PROFILE_VERSION, error))
        return false;
    const json_t *functions = json_object_get(profile->json, "functions");
    profile->command = json_string_value(json_object_get(profile->json, "command"));
    profile->seconds = number_in(profile->json, "seconds");
    profile->passes = (int)json_array_size(json_object_get(profile->json, "passes"));
    if (!profile->command || isnan(profile->seconds) || !json_is_array(functions))
        return error_set(error, STATUS_BAD_INPUT, "it lacks its command, seconds or functions");
    for (size_t i = 0; i < json_array_size(functions); i++) {
        StoredFunction function = function_of(json_array_get(functions, i));
        if (!function.name || !function.module || isnan(function.seconds) || !(function.share <= 1.001))
            return error_set(error, STATUS_BAD_INPUT, "function %zu lacks its name, module, seconds or share",
                             i + 1);
        g_array_append_val(profile->functions, function);
    }
    return true;
}

StoredProfile *profile_parse(const char *text, const char *name, GError **error)
{
    json_error_t fault;
    g_autoptr(StoredProfile) profile = g_new(StoredProfile, 1);
    *profile = (StoredProfile){.json = json_loads(text, JSON_DECODE_INT_AS_REAL, &fault),
                               .functions = g_array_new(FALSE, FALSE, sizeof(StoredFunction))};
    if (!profile->json)
        error_set(error, STATUS_BAD_INPUT, "line %d: %s", fault.line, fault.text);
    else if (read_members(profile, error))
        return g_steal_pointer(&profile);
    g_prefix_error(error, "%s: ", name);
    return NULL;
}

char *stored_function_stem(const StoredFunction *function)
{
    g_autoptr(GRegex) suffix = g_regex_new(
        "( \\[clone [^]]*\\]|\\.(_omp_fn|constprop|isra|part|cold|lto_priv|omp_outlined)[._0-9]*)+$", 0, 0,
        NULL);
    return g_regex_replace_literal(suffix, function->name, -1, 0, "", 0, NULL);
}

bool stored_function_point(const StoredFunction *function, AppPoint *point)
{
    double flops = function->flops / function->nodes;
    double nearest = mix_bytes(&function->at[0].mix, COUNTING_NAMED);
    if (function->levels == 0 || !(function->flops > LEAST_INTENSITY * nearest))
        return false;
    *point = (AppPoint){.name = function->name,
                        .rate = function->has_rate ? flops / function->seconds : NAN,
                        .flops = flops,
                        .seconds = function->has_rate ? function->seconds : NAN,
                        .counting = COUNTING_NAMED,
                        .precision = function->precision,
                        .threads = function->cpus,
                        .time_share = function->share};
    for (int i = 0; i < function->levels; i++) {
        double bytes = mix_bytes(&function->at[i].mix, COUNTING_NAMED);
        if (bytes <= LEAST_BYTES_SHARE * nearest)
            continue;
        point_add_level(point, function->at[i].name, function->flops / bytes);
        point->intensities[point->levels - 1].mix =
            mix_scaled(&function->at[i].mix, bytes / function->flops, COUNTING_NAMED);
    }
    if (point->levels == 0)
        point_add_level(point, function->at[0].name, INFINITY);
    return true;
}

bool points_are_profile(const char *text)
{
    return text_matches(text, "\\A\\s*+\\{") && strstr(text, "\"" PROFILE_FORMAT "\"");
}

/* A point that cannot be drawn is left out. `earlier` leads from a stem
 * to its point in the profile before, and `own` gets the same for this one. A function that was drawn before
 * is drawn however short it has become. */
static void add_points(const StoredProfile *profile, Points *points, GHashTable *earlier, GHashTable *own)
{
    for (guint i = 0; i < profile->functions->len; i++) {
        const StoredFunction *function = &g_array_index(profile->functions, StoredFunction, i);
        AppPoint point;
        if (!stored_function_point(function, &point) ||
            (function->share < LEAST_SHARE && g_hash_table_size(earlier) == 0))
            continue;
        g_autofree char *stem = stored_function_stem(function);
        point.earlier = function->has_rate ? GPOINTER_TO_UINT(g_hash_table_lookup(earlier, stem)) : 0;
        if ((function->share < LEAST_SHARE && !point.earlier) || !points_add(points, point, NULL))
            continue;
        g_hash_table_remove(earlier, stem);
        if (function->has_rate && !g_hash_table_contains(own, stem))
            g_hash_table_insert(own, g_steal_pointer(&stem), GUINT_TO_POINTER(points_count(points)));
    }
}

bool points_read_profile(const PointsText *texts, size_t count, const PointsReading *reading, GError **error)
{
    g_autoptr(GHashTable) earlier = g_hash_table_new(g_str_hash, g_str_equal);
    for (const PointsText *text = texts; text < texts + count; text++) {
        g_autoptr(StoredProfile) profile = profile_parse(text->text, text->name, error);
        if (!profile)
            return false;
        guint before = points_count(reading->points);
        GHashTable *own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        add_points(profile, reading->points, earlier, own);
        g_hash_table_unref(earlier);
        earlier = own;
        if (points_count(reading->points) == before)
            points_note(reading->points, "%s has no function with flops, bytes and 1%% of the time.",
                        text->name);
        else if (profile->passes == 1)
            points_note(reading->points, "%s was made in one pass, so its rates are low.", text->name);
        if (points_count(reading->points) > before)
            points_note(reading->points, "A profile's bytes beyond L1 are modelled.");
    }
    return true;
}
