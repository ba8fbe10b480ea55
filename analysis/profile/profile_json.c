/* Writes a profile as JSON. What was not found out is null. */
#include "analysis/profile/profile_json.h"

#include <math.h>

#include "formats/points/profile_file.h"

static json_t *json_of_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

static void set_number(json_t *object, const char *name, double number)
{
    json_object_set_new(object, name, json_of_number(number));
}

static void add_flops(json_t *object, const Work *work, bool has_flops, bool has_details)
{
    json_t *precisions = has_flops ? json_object() : json_null(),
           *widths = has_details ? json_object() : json_null();
    for (Precision precision = 0; precision < PRECISIONS; precision++)
        set_number(precisions, precision_names[precision], work_flops_in_precision(work, precision));
    for (Width width = 0; width < WIDTHS; width++)
        set_number(widths, width_names[width], work_flops_in_width(work, width));
    set_number(object, "flops", has_flops ? work_flops(work) : NAN);
    json_object_set_new(object, "flops_by_precision", precisions);
    json_object_set_new(object, "flops_by_width", widths);
    set_number(object, "fma_share", has_details ? work->of[WEIGHT_FMA_FLOPS] / work_flops(work) : NAN);
    set_number(object, "instructions", has_details ? work->of[WEIGHT_INSTRUCTIONS] : NAN);
}

static void add_bytes(json_t *object, const Work *work, int caches, bool is_counted)
{
    json_t *bytes = json_object(), *mixes = json_object(), *uncertain = json_array();
    for (Level level = 0; level < LEVELS; level++) {
        bool has_bytes = is_counted && level_has_bytes(level, caches);
        set_number(bytes, level_names[level], has_bytes ? work_bytes(work, level, caches) : NAN);
        if (!has_bytes)
            continue;
        Mix mix = work_mix(work, level, caches);
        json_t *kinds = json_object();
        for (Access kind = 0; kind < ACCESS_KINDS; kind++)
            set_number(kinds, access_names[kind], mix.bytes[kind]);
        json_object_set_new(mixes, level_names[level], kinds);
        if (work_is_uncertain(work, level, caches))
            json_array_append_new(uncertain, json_string(level_names[level]));
    }
    set_number(object, "loaded", is_counted ? work->of[WEIGHT_LOADED] : NAN);
    set_number(object, "stored", is_counted ? work->of[WEIGHT_STORED] : NAN);
    json_object_set_new(object, "bytes", bytes);
    json_object_set_new(object, "mix", mixes);
    json_object_set_new(object, "uncertain_levels", uncertain);
}

static void add_assessment(json_t *object, const Assessment *assessment)
{
    json_t *advice = json_array();
    for (guint i = 0; assessment->tips && i < assessment->tips->len; i++) {
        const Tip *tip = &g_array_index(assessment->tips, Tip, i);
        json_array_append_new(advice,
                              json_pack("{ss ss ss? so sb}", "change", tip->change, "text", tip->text.text,
                                        "level", tip->level, "gain", json_of_number(tip->gain),
                                        "part_of_attainable", tip->is_part));
    }
    set_number(object, "rate", assessment->rate);
    json_object_set_new(object, "bound_by", json_of_text(assessment->bound_by));
    set_number(object, "attainable_seconds", assessment->attainable_seconds);
    set_number(object, "attainable_gain", assessment->gain);
    json_object_set_new(object, "no_attainable_reason", json_of_text(assessment->lack));
    json_object_set_new(object, "advice", advice);
}

static json_t *with_part(json_t *object, const Profile *profile, const Function *function, const Part *part)
{
    bool is_counted = function_has_counts(profile, function),
         is_translated = is_counted && profile->counts == COUNTS_TRANSLATED;
    json_object_set_new(object, "address", json_sprintf("0x%" G_GINT64_MODIFIER "x", (guint64)part->address));
    json_object_set_new(object, "file", json_of_text(part->source.file));
    set_number(object, "line", part->source.file ? (double)part->source.line : NAN);
    set_number(object, "seconds", part->time.seconds);
    set_number(object, "cpu_seconds", part->time.cpu_seconds);
    set_number(object, "page_fault_seconds", part->time.fault_seconds);
    set_number(object, "share", profile_share(profile, part));
    set_number(object, "samples", part->time.samples);
    set_number(object, "threads", part->time.threads > 0 ? (double)part->time.threads : NAN);
    set_number(object, "cpus", part->time.cpus > 0 ? (double)part->time.cpus : NAN);
    set_number(object, "nodes", part->time.nodes > 0 ? (double)part->time.nodes : NAN);
    add_flops(object, &part->work, is_counted, is_translated);
    add_bytes(object, &part->work, profile->caches, is_translated);
    add_assessment(object, &part->assessment);
    return object;
}

static json_t *json_of_spread(Spread spread, int ranks)
{
    if (ranks < 2 || spread.ranks == 0)
        return json_null();
    return json_pack("{so so so si}", "least", json_of_number(spread_least(spread, ranks)), "mean",
                     json_of_number(spread.sum / ranks), "most", json_of_number(spread.most), "most_rank",
                     spread.most_rank);
}

static json_t *json_of_function(const Profile *profile, const Function *function)
{
    json_t *object = json_pack("{ss so}", "name", function->name, "module", json_of_text(function->module));
    json_t *loops = json_array(), *events = json_object();
    with_part(object, profile, function, &function->whole);
    for (guint i = 0; i < function->loops->len; i++)
        json_array_append_new(
            loops, with_part(json_object(), profile, function, &g_array_index(function->loops, Part, i)));
    for (int i = 0; i < profile->event_count; i++)
        set_number(events, profile->events[i], function->events[i]);
    json_object_set_new(object, "fully_counted", json_boolean(function_is_fully_counted(function)));
    set_number(object, "counting_seconds",
               profile->counts == COUNTS_TRANSLATED ? function->counted_seconds + function->escaped_seconds
                                                    : NAN);
    set_number(object, "counted_share", function->counted_share);
    json_object_set_new(object, "passes_differ", json_boolean(function->passes_differ));
    json_object_set_new(object, "seconds_by_rank", json_of_spread(function->rank_seconds, profile->ranks));
    json_object_set_new(object, "flops_by_rank", json_of_spread(function->rank_flops, profile->ranks));
    json_object_set_new(object, "events", events);
    json_object_set_new(object, "loops", loops);
    return object;
}

json_t *profile_to_json(const Profile *profile, const char *machine)
{
    static const char *const counts[] = {
        [COUNTS_TRANSLATED] = "translator", [COUNTS_FROM_EVENTS] = "counters"};
    json_t *functions = json_array(), *passes = json_array(), *caches = json_object();
    for (guint i = 0; i < profile->functions->len; i++)
        json_array_append_new(functions, json_of_function(profile, profile->functions->pdata[i]));
    for (const Pass *pass = profile->passes; pass < profile->passes + profile->pass_count; pass++)
        json_array_append_new(passes, json_pack("{so so si sb si}", "seconds", json_of_number(pass->seconds),
                                                "cpu_seconds", json_of_number(pass->cpu_seconds), "status",
                                                pass->status, "interrupted", pass->was_interrupted,
                                                "processes", pass->processes));
    for (int cache = 0; cache < profile->caches; cache++)
        set_number(caches, level_names[cache], profile->cache_bytes[cache]);
    return json_pack("{ss si ss ss so so sb ss? so si si so so so so}", "format", PROFILE_FORMAT, "version",
                     PROFILE_VERSION, "command", profile->command, "machine", machine, "seconds",
                     json_of_number(profile->passes[0].seconds), "passes", passes, "passes_differ",
                     profile->passes_differ, "counted_by", counts[profile->counts], "modelled_caches", caches,
                     "ranks", MAX(profile->ranks, 1), "nodes", MAX(profile->nodes, 1), "attainable_gain",
                     json_of_number(profile->gain), "gain_with_changes",
                     json_of_number(profile->gain_with_changes), "notes", json_of_texts(profile->notes),
                     "functions", functions);
}
