/* rafter predict kernel: the bound and the attainable time of one loop, or of an application's points. */
#include <math.h>

#include "analysis/kernel/summary_loop.h"
#include "analysis/kernel/summary_points.h"
#include "base/json.h"
#include "cli/commands/commands.h"
#include "cli/machines.h"
#include "cli/roof_options.h"
#include "common/size.h"
#include "plots/chart.h"

static json_t *json_of_word(const char *word)
{
    return word ? json_string(word) : json_null();
}

static json_t *json_of_roof(const Roof *roof)
{
    const Figure *figure = roof->figure;
    return json_pack("{ss ss so ss ss so}", "name", roof->name.text, "key", figure->key, "value",
                     json_of_number(roof->value), "source", source_names[figure->source], "verdict",
                     verdict_names[figure->verdict], "counting",
                     json_of_word(figure->counting ? counting_names[figure->counting] : NULL));
}

static json_t *json_of_roofline(const Roofline *roofline)
{
    return json_pack("{ss ss ss so so so}", "machine", roofline->machine->name, "device",
                     roofline->device.text, "precision", roofline->precision.text, "ceiling",
                     json_of_roof(roofline->ceiling), "level", json_of_roof(roofline->level), "ridge_point",
                     json_of_number(roofline_ridge_point(roofline)));
}

static json_t *json_of_point(const AppPoint *point, const Roofline *roofline)
{
    Place place = point_place(point, roofline);
    json_t *intensities = json_object();
    for (int i = 0; i < point->levels; i++) {
        const Intensity *intensity = &point->intensities[i];
        const Roof *level = intensity_roof(intensity, roofline);
        json_object_set_new(intensities, level ? level->name.text : intensity->level,
                            json_of_number(intensity->value));
    }
    return json_pack("{ss so so so so so so so so so so so sb so so}", "name", point->name, "rate",
                     json_of_number(point->rate), "flops", json_of_number(point->flops), "seconds",
                     json_of_number(point->seconds), "intensity", intensities, "counting",
                     json_of_word(point->counting ? counting_names[point->counting] : NULL), "precision",
                     json_of_word(point->precision), "level",
                     json_of_word(place.level ? place.level->name.text : NULL), "bound_by",
                     json_of_word(place.binding ? place.binding->name.text : NULL), "bound",
                     json_of_number(place.bound), "share", json_of_number(place.share), "gain",
                     json_of_number(place.gain), "above_roof", place.exceeded != NULL, "exceeds",
                     json_of_word(place.exceeded ? place.exceeded->name.text : NULL), "ceiling",
                     place.ceiling ? json_of_roof(place.ceiling) : json_null());
}

static json_t *json_with_outlook(const AppPoint *point, const Roofline *roofline, const CostModel *model)
{
    json_t *object = json_of_point(point, roofline);
    Outlook outlook = outlook_of_point(model, point, roofline);
    outlook_add_json(&outlook, model, !isnan(point->flops), object);
    json_object_set_new(object, "attainable_gain",
                        json_of_number(loop_mix_is_known(&outlook.loop) ? outlook.gain.low : NAN));
    json_object_set_new(object, "attainable_gain_low", json_of_number(outlook.gain.low));
    json_object_set_new(object, "attainable_gain_high", json_of_number(outlook.gain.high));
    return object;
}

static void print_points(const Points *points, const Roofline *roofline, bool json)
{
    if (!json) {
        g_autoptr(Table) table = summary_points(points, roofline);
        table_print(table, stdout);
        return;
    }
    json_t *result = json_of_roofline(roofline), *all = json_array(), *notes = json_of_texts(points->notes);
    CostModel model = cost_model_of(roofline->machine);
    for (guint i = 0; i < points_count(points); i++)
        json_array_append_new(all, json_with_outlook(points_at(points, i), roofline, &model));
    json_object_set_new(result, "points", all);
    json_object_set_new(result, "notes", notes);
    json_print(result);
}

typedef struct {
    double flops, bytes;
    Mix mix; /* all 0 where only the bytes are given */
    int threads;
} Work;

static void add_term(Table *table, const Roof *roof, const char *work, double seconds, bool binds)
{
    const Figure *figure = roof->figure;
    table_row(table, "%s", roof->label.text);
    table_cell(table, "%s", work);
    table_cell(table, "%s", quantity_text(roof->value, figure->unit).text);
    table_cell(table, "%s", quantity_text(seconds, UNIT_SECONDS).text);
    table_cell(table, "%s", binds ? "binds" : "");
    table_cell(table, "%s, %s%s%s", figure->key, source_names[figure->source],
               figure->verdict > VERDICT_STABLE ? ", " : "",
               figure->verdict > VERDICT_STABLE ? verdict_names[figure->verdict] : "");
}

static void print_bound(Work work, const Roofline *roofline, const Outlook *outlook, const CostModel *model,
                        bool json)
{
    double compute = work.flops / roofline->ceiling->value, transfer = work.bytes / roofline->level->value;
    double seconds = fmax(compute, transfer), bound = work.flops / seconds,
           intensity = work.flops / work.bytes;
    const Roof *binding = transfer > compute ? roofline->level : roofline->ceiling;
    if (json) {
        json_t *result = json_of_roofline(roofline);
        g_autoptr(json_t) figures = json_pack(
            "{so so so so so ss so so}", "flops", json_of_number(work.flops), "bytes",
            json_of_number(work.bytes), "intensity", json_of_number(intensity), "bound",
            json_of_number(bound), "seconds", json_of_number(seconds), "bound_by", binding->name.text,
            "compute_seconds", json_of_number(compute), "transfer_seconds", json_of_number(transfer));
        json_object_update(result, figures);
        summary_loop_add_json(outlook, model, result);
        json_print(result);
        return;
    }
    g_autofree char *title = g_strdup_printf(
        "Roofline bound on %s",
        chart_subject(roofline->machine, roofline->device.text, roofline->ceiling->figure->threads).text);
    g_autoptr(Table) table = table_new(title, "Roof|>Work|>Rate|>Time||From");
    add_term(table, roofline->ceiling, text_of("%.6g flop", work.flops).text, compute,
             binding == roofline->ceiling);
    add_term(table, roofline->level, text_of("%.6g B", work.bytes).text, transfer,
             binding == roofline->level);
    table_sentence(table, "At most %s and at least %s: %s-bound by %s.",
                   quantity_text(bound, UNIT_FLOPS_PER_SECOND).text,
                   quantity_text(seconds, UNIT_SECONDS).text,
                   binding == roofline->ceiling ? "compute" : "bandwidth", binding->label.text);
    table_sentence(table, "The intensity is %s, and the ridge point %s.",
                   quantity_text(intensity, UNIT_FLOPS_PER_BYTE).text,
                   quantity_text(roofline_ridge_point(roofline), UNIT_FLOPS_PER_BYTE).text);
    table_print(table, stdout);
    g_autoptr(Table) attainable = summary_loop(outlook, model);
    putchar('\n');
    table_print(attainable, stdout);
}

static bool predict_loop(Work work, const Roofline *roofline, Doubts *doubts, bool json, GError **error)
{
    CostModel model = cost_model_of(roofline->machine);
    if (model.count > 0 && work.threads > model.threads)
        return error_set(error, STATUS_BAD_INPUT, "--threads %d is more than the %d that %s was measured on",
                         work.threads, model.threads, roofline->machine->name);
    bool has_mix = mix_bytes(&work.mix, COUNTING_NAMED) > 0;
    Loop loop = {work.flops,
                 roofline->ceiling->figure,
                 work.threads,
                 1,
                 {{.mix = work.mix, .unknown_bytes = has_mix ? 0 : work.bytes}}};
    Outlook outlook = outlook_of(&model, loop, (const char *[]){roofline->level->name.text}, NAN);
    Advice advice = outlook_advice(&outlook, &model);
    attainable_add_doubts(&outlook.loop, doubts);
    advice_add_doubts(&advice, &model, doubts);
    doubts_warn(doubts);
    print_bound(work, roofline, &outlook, &model, json);
    return true;
}

static bool parse_count(const char *text, double *count)
{
    char *end = NULL;
    *count = g_ascii_strtod(text, &end);
    return end > text && !*end && *count >= 0 && isfinite(*count);
}

static bool parse_bytes(const char *flag, const char *text, double *bytes, GError **error)
{
    uint64_t size = 0;
    if (!text || parse_count(text, bytes))
        return true;
    if (!size_parse(text, &size))
        return error_set(error, STATUS_BAD_INPUT, "--%s takes a size such as 2.4e10 or 24GB, not \"%s\"",
                         flag, text);
    *bytes = (double)size;
    return true;
}

typedef struct {
    char *flops, *bytes, *mix[ACCESS_STREAMED];
} WorkFlags;

static void work_flags_clear(WorkFlags *flags)
{
    g_free(flags->flops);
    g_free(flags->bytes);
    for (int access = 0; access < ACCESS_STREAMED; access++)
        g_free(flags->mix[access]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WorkFlags, work_flags_clear)

static bool gives_mix(const WorkFlags *flags)
{
    return flags->mix[ACCESS_READ] || flags->mix[ACCESS_WRITTEN] || flags->mix[ACCESS_UPDATED];
}

static bool parse_work(const WorkFlags *flags, Work *work, GError **error)
{
    if (!flags->flops || (!flags->bytes && !gives_mix(flags)))
        return error_set(error, STATUS_BAD_INPUT,
                         "predict kernel needs --flops and --bytes, or --points; --read, --written and "
                         "--updated may stand for --bytes");
    if (!parse_count(flags->flops, &work->flops))
        return error_set(error, STATUS_BAD_INPUT, "--flops takes a count such as 2e9, not \"%s\"",
                         flags->flops);
    for (int access = 0; access < ACCESS_STREAMED; access++)
        if (!parse_bytes(access_names[access], flags->mix[access], &work->mix.bytes[access], error))
            return false;
    double named = work->bytes = mix_bytes(&work->mix, COUNTING_NAMED);
    if (!parse_bytes("bytes", flags->bytes, &work->bytes, error))
        return false;
    if (gives_mix(flags) && !(fabs(work->bytes - named) <= 0.01 * named))
        return error_set(error, STATUS_BAD_INPUT,
                         "--bytes is %g, but read + written + 2 x updated is %g; leave --bytes out",
                         work->bytes, named);
    return work->flops + work->bytes > 0 ||
           error_set(error, STATUS_BAD_INPUT, "--flops and --bytes are both 0");
}

bool command_predict_kernel(int argc, char **argv, GError **error)
{
    g_auto(WorkFlags) flags = {0};
    g_auto(RoofOptions) options = {0};
    gboolean json = FALSE;
    const GOptionEntry entries[] = {
        ARGUMENT_TEXT("flops", &flags.flops, "COUNT", "The loop's floating-point operations"),
        ARGUMENT_TEXT("bytes", &flags.bytes, "SIZE", "The bytes that it moves from and to the level"),
        ARGUMENT_TEXT("read", &flags.mix[ACCESS_READ], "SIZE", "Instead: the bytes that it only reads,"),
        ARGUMENT_TEXT("written", &flags.mix[ACCESS_WRITTEN], "SIZE", "those that it only writes,"),
        ARGUMENT_TEXT("updated", &flags.mix[ACCESS_UPDATED], "SIZE",
                      "and those that it reads and writes, counted once"),
        ROOF_ARGUMENTS(options),
        ARGUMENT_JSON(&json),
        ARGUMENTS_END,
    };
    Usage usage = {
        "MACHINE",
        "Says what binds a loop or an application's kernels, what they can attain, and what to change.", 1,
        -1};
    g_auto(GStrv) operands = arguments_parse(argc, argv, usage, entries, error);
    if (!operands)
        return false;
    if (options.files && (flags.flops || flags.bytes || gives_mix(&flags)))
        return error_set(error, STATUS_BAD_INPUT, "give either --points, or --flops and --bytes");
    Work work = {0};
    g_autoptr(Points) points = NULL;
    if (!roof_options_points(&options, operands, &points, error) ||
        (!points && !parse_work(&flags, &work, error)) ||
        !roof_options_threads(&options, &work.threads, error))
        return false;
    if (operands[1])
        return error_set(error, STATUS_BAD_INPUT,
                         "unexpected argument \"%s\"; predict kernel takes one machine", operands[1]);
    g_autoptr(Machine) machine = machines_open(operands[0], options.overrides, error);
    g_autoptr(Roofline) roofline = machine ? roof_options_roofline(&options, machine, points, error) : NULL;
    if (!roofline || !roofline_check_memory(roofline, error))
        return false;
    g_autoptr(GPtrArray) doubts = doubts_new();
    roofline_add_doubts(roofline, false, doubts);
    if (!points)
        return predict_loop(work, roofline, doubts, json, error);
    CostModel model = cost_model_of(machine);
    for (guint i = 0; i < points_count(points); i++) {
        const Roof *binding = point_place(points_at(points, i), roofline).binding;
        doubts_add_figure(doubts, binding ? binding->figure : NULL);
        Outlook outlook = outlook_of_point(&model, points_at(points, i), roofline);
        attainable_add_doubts(&outlook.loop, doubts);
    }
    doubts_warn(doubts);
    print_points(points, roofline, json);
    return true;
}
