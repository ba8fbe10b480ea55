/* The tables of time, work, ranks and events. */
#include "analysis/profile/summary_profile.h"

#include <math.h>

#include "analysis/profile/summary_advice.h"
#include "base/units.h"
#include "model/roofline.h"
#include "model/short_names.h"

/* Fewer samples leave a time uncertain by 10%. */
#define ENOUGH_SAMPLES 100
/* Below this, its flops are strays. */
#define LEAST_RATE 1e6

typedef void RowWriter(Listing *listing, Table *table, const Function *function, const Part *part);

static void add_rows(Listing *listing, Table *table, RowWriter *write, double most_loop_share)
{
    for (guint i = 0; i < listing->count; i++) {
        const Function *function = listing_function(listing, i);
        table_row(table, "%s", listing->names[i]);
        write(listing, table, function, &function->whole);
        for (guint at = 0; at < function->loops->len; at++) {
            const Part *loop = &g_array_index(function->loops, Part, at);
            if (loop->time.cpu_seconds >
                (loop->source.file ? most_loop_share : fmin(most_loop_share, WHOLE_SHARE)) *
                    function->whole.time.cpu_seconds)
                continue;
            table_row(table, "- loop at %s", part_place_text(loop).text);
            write(listing, table, function, loop);
        }
    }
}

static void write_time(Listing *listing, Table *table, const Function *function, const Part *part)
{
    const Assessment *assessment = &part->assessment;
    bool is_rough = part->time.samples < ENOUGH_SAMPLES, has_rate = assessment->rate >= LEAST_RATE;
    listing->has_rough_times |= is_rough;
    table_cell(table, "%s%s", is_rough ? "~" : "", quantity_text(part->time.seconds, UNIT_SECONDS).text);
    table_cell(table, "%s", quantity_text(profile_share(listing->profile, part), UNIT_RATIO).text);
    table_cell(table, "%d", part->time.threads);
    table_cell(table, "%s%s", has_rate && function->counted_share < FULLY_COUNTED ? ">" : "",
               quantity_text(has_rate ? assessment->rate : NAN, UNIT_FLOPS_PER_SECOND).text);
    table_cell(table, "%s", assessment->bound_by ? roof_word_label(assessment->bound_by).text : "-");
    table_cell(table, "%s", factor_text(assessment->gain).text);
}

/* "FP64 256-bit", with its share where the rest matters. */
static Text kind_text(const Profile *profile, const Work *work)
{
    Precision precision = work_precision(work);
    Width width = work_width(work);
    g_autofree char *name = g_ascii_strup(precision_names[precision], -1);
    double share = work->of[weight_of_flops(precision, width)] / work_flops(work);
    Text widths = profile->counts == COUNTS_FROM_EVENTS
                      ? text_of("%s", "")
                      : text_of(" %s%s", width_names[width], width == WIDTH_SCALAR ? "" : "-bit");
    return share < 0.95 ? text_of("%s%s (%.0f%%)", name, widths.text, 100 * share)
                        : text_of("%s%s", name, widths.text);
}

static void write_work(Listing *listing, Table *table, const Function *function, const Part *part)
{
    const Profile *profile = listing->profile;
    const Work *work = &part->work;
    if (!function_has_counts(profile, function)) {
        table_cell(table, "not counted");
        return;
    }
    bool is_translated = profile->counts == COUNTS_TRANSLATED,
         is_low = is_translated && !(function->counted_share >= FULLY_COUNTED);
    double flops = work_flops(work);
    listing->has_low_counts |= is_low;
    table_cell(table, "%s%s", is_low ? ">" : "", decimal_text(flops, "").text);
    table_cell(table, "%s", flops > 0 ? kind_text(profile, work).text : "-");
    table_cell(table, "%s",
               flops > 0 && is_translated ? text_of("%.0f%%", 100 * work->of[WEIGHT_FMA_FLOPS] / flops).text
                                          : "-");
    for (Level level = 0; is_translated && level < LEVELS; level++) {
        bool has_bytes = level_has_bytes(level, profile->caches),
             is_uncertain = has_bytes && work_is_uncertain(work, level, profile->caches);
        listing->has_uncertain_levels |= is_uncertain;
        table_cell(table, "%s%s",
                   is_uncertain          ? "?"
                   : is_low && has_bytes ? ">"
                                         : "",
                   has_bytes ? decimal_text(work_bytes(work, level, profile->caches), "B").text : "-");
    }
}

static Table *time_table(Listing *listing)
{
    Table *table = table_new("Time", "function|>time|>share|>threads|>rate|bound by|>gain");
    add_rows(listing, table, write_time, INFINITY);
    if (listing->count == 0)
        table_sentence(table, "No function ran long enough to be seen.");
    else
        table_sentence(table, "A time is the busiest thread's, and a share is of all CPU time.%s%s",
                       isnan(listing->profile->gain) ? ""
                                                     : " The gain is up to a well-written loop with the same "
                                                       "flops and bytes, on the same threads.",
                       listing->has_rough_times ? " ~ marks a time from few samples." : "");
    return table;
}

static Table *work_table(Listing *listing)
{
    const Profile *profile = listing->profile;
    Table *table = table_new("Work", "function|>flops|kind|>FMA|>L1|>L2|>L3|>DRAM");
    if (profile->counts == COUNTS_NONE || listing->count == 0)
        return table;
    add_rows(listing, table, write_work, WHOLE_SHARE);
    g_autoptr(GString) sizes = g_string_new(NULL);
    for (int cache = 0; cache < profile->caches; cache++)
        g_string_append_printf(sizes, "%s%s", cache ? ", " : "",
                               quantity_text(profile->cache_bytes[cache], UNIT_BYTES).text);
    if (profile->caches > 0)
        table_sentence(table,
                       "Flops and L1's bytes are counted. The other levels' named bytes are modelled, with "
                       "caches of %s.%s",
                       sizes->str,
                       listing->has_uncertain_levels ? " ? marks data whose size is within a factor of 2 of "
                                                       "the cache before, where the model may be far off."
                                                     : "");
    if (listing->has_low_counts)
        table_sentence(table, "> marks a function that was not fully counted.");
    return table;
}

static void write_ranks(Listing *listing, Table *table, const Function *function, const Part *part)
{
    int ranks = listing->profile->ranks;
    Spread seconds = function->rank_seconds, flops = function->rank_flops;
    if (seconds.ranks == 0)
        return;
    table_cell(table, "%s", quantity_text(spread_least(seconds, ranks), UNIT_SECONDS).text);
    table_cell(table, "%s", quantity_text(seconds.sum / ranks, UNIT_SECONDS).text);
    table_cell(table, "%s", quantity_text(seconds.most, UNIT_SECONDS).text);
    table_cell(table, "%d", seconds.most_rank);
    table_cell(table, "%s", flops.ranks ? decimal_text(spread_least(flops, ranks), "").text : "-");
    table_cell(table, "%s", flops.ranks ? decimal_text(flops.most, "").text : "-");
}

static Table *ranks_table(Listing *listing)
{
    const Profile *profile = listing->profile;
    Table *table = table_new(text_of("Spread over %d ranks on %d node%s", profile->ranks, profile->nodes,
                                     profile->nodes == 1 ? "" : "s")
                                 .text,
                             "function|>least time|>mean|>most|>on rank|>least flops|>most");
    if (profile->ranks > 1)
        add_rows(listing, table, write_ranks, 0);
    return table;
}

static Table *events_table(const Listing *listing)
{
    const Profile *profile = listing->profile;
    g_autoptr(GString) headings = g_string_new("function");
    for (int i = 0; i < profile->event_count; i++) {
        g_autofree char *name = text_plain(profile->events[i], "|");
        g_string_append_printf(headings, "|>%s", name);
    }
    Table *table = table_new("Events", headings->str);
    for (guint row = 0; profile->event_count > 0 && row < listing->count; row++) {
        table_row(table, "%s", listing->names[row]);
        for (int i = 0; i < profile->event_count; i++)
            table_cell(table, "%s", decimal_text(listing_function(listing, row)->events[i], "").text);
    }
    return table;
}

static Table *notes_table(const Profile *profile)
{
    Table *table = table_new("Notes", NULL);
    for (guint i = 0; i < profile->notes->len; i++)
        table_sentence(table, "%s", (const char *)profile->notes->pdata[i]);
    return table;
}

GPtrArray *summary_profile(const Profile *profile, Detail detail)
{
    Listing listing = {.profile = profile};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; listing.count < MIN(profile->functions->len, detail.most_functions) &&
           profile_share(profile, &listing_function(&listing, listing.count)->whole) >= detail.least_share;
         listing.count++)
        g_ptr_array_add(names, (void *)listing_function(&listing, listing.count)->name);
    listing.names = short_names((const char *const *)names->pdata, names->len, detail.name_characters);
    Table *all[] = {time_table(&listing),        work_table(&listing),     ranks_table(&listing),
                    events_table(&listing),      summary_advice(&listing), notes_table(profile),
                    summary_whole_gain(&listing)};
    GPtrArray *tables = g_ptr_array_new_with_free_func((GDestroyNotify)table_free);
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++)
        if (table_is_empty(all[i]))
            table_free(all[i]);
        else
            g_ptr_array_add(tables, all[i]);
    g_strfreev(listing.names);
    return tables;
}
