/* Selects and groups series. */
#include "fit/series.h"

#include <math.h>

#include "base/statistics.h"

Series *series_new(void)
{
    Series *series = g_new(Series, 1);
    *series = (Series){.suite = "",
                       .host = "",
                       .test = "",
                       .device = "",
                       .group = "",
                       .kernel = "",
                       .isa = "",
                       .precision = "",
                       .variant = "",
                       .parameters = facts_new(),
                       .timings = g_array_new(FALSE, FALSE, sizeof(Timing))};
    return series;
}

Series *series_copy(const Series *series)
{
    Series *copy = g_new(Series, 1);
    *copy = *series;
    copy->parameters = g_ptr_array_ref(series->parameters);
    copy->timings = g_array_new(FALSE, FALSE, sizeof(Timing));
    return copy;
}

void series_free(Series *series)
{
    g_ptr_array_unref(series->parameters);
    g_array_unref(series->timings);
    g_free(series);
}

double series_best_seconds(const Series *series)
{
    double best = INFINITY;
    for (guint i = 0; i < series->timings->len; i++)
        best = fmin(best, g_array_index(series->timings, Timing, i).seconds);
    return best;
}

double series_median_seconds(const Series *series)
{
    g_autoptr(GArray) seconds = numbers_new();
    for (guint i = 0; i < series->timings->len; i++)
        numbers_add(seconds, g_array_index(series->timings, Timing, i).seconds);
    return numbers_median(seconds);
}

guint series_visits(const Series *series)
{
    guint visits = 0;
    for (guint i = 0; i < series->timings->len; i++) {
        const Timing *timing = &g_array_index(series->timings, Timing, i);
        visits += i == 0 || timing->visit == 0 || timing->visit != timing[-1].visit;
    }
    return visits;
}

Text series_qualifiers(const Series *series)
{
    const char *mark = series->group[0] ? "@" : "";
    if (series->crew && !series->crew->is_whole)
        return text_of("%s%s@threads=%d", mark, series->group, series->threads);
    return text_of("%s%s", mark, series->group);
}

static bool text_matches(const char *wanted, const char *text)
{
    return !wanted || g_str_equal(wanted, text);
}

static bool matches(const Series *wanted, const Series *series)
{
    return text_matches(wanted->suite, series->suite) && text_matches(wanted->test, series->test) &&
           text_matches(wanted->host, series->host) && text_matches(wanted->device, series->device) &&
           text_matches(wanted->group, series->group) && text_matches(wanted->kernel, series->kernel) &&
           text_matches(wanted->isa, series->isa) && text_matches(wanted->precision, series->precision) &&
           text_matches(wanted->variant, series->variant) &&
           (!wanted->threads || wanted->threads == series->threads) &&
           (!wanted->ranks || wanted->ranks == series->ranks) &&
           (wanted->size == 0 || wanted->size == series->size) &&
           (!wanted->crew || wanted->crew == series->crew);
}

static SeriesList *select_with(const SeriesList *list, const Series *wanted, guint least_timings)
{
    SeriesList *selected = g_ptr_array_new();
    for (guint i = 0; i < list->len; i++) {
        Series *series = list->pdata[i];
        if (series->timings->len < least_timings || !matches(wanted, series))
            continue;
        series->is_read |= wanted->test != NULL;
        g_ptr_array_add(selected, series);
    }
    return selected;
}

SeriesList *series_select(const SeriesList *list, Series wanted)
{
    return select_with(list, &wanted, 1);
}

SeriesList *series_select_planned(const SeriesList *list, Series wanted)
{
    return select_with(list, &wanted, 0);
}

GPtrArray *series_group(const SeriesList *list, Key (*name)(const Series *series))
{
    GPtrArray *groups = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < list->len; i++) {
        Key key = name(list->pdata[i]);
        SeriesList *group = g_hash_table_lookup(by_name, key.text);
        if (!group) {
            group = g_ptr_array_new();
            g_ptr_array_add(groups, group);
            g_hash_table_insert(by_name, g_strdup(key.text), group);
        }
        g_ptr_array_add(group, list->pdata[i]);
    }
    return groups;
}

Key series_crew_name(const Series *series)
{
    return key_of("%s%s", series->device, series_qualifiers(series).text);
}

Key series_kernel_name(const Series *series)
{
    return key_of("%s", series->kernel);
}

Key series_size_name(const Series *series)
{
    return key_of("%.0f", series->size);
}

Key series_precision_name(const Series *series)
{
    return key_of("%s", series->precision);
}

Key series_device_name(const Series *series)
{
    return key_of("%s", series->device);
}

Key series_host_name(const Series *series)
{
    return key_of("%s", series->host);
}

Series *series_fastest(const SeriesList *list)
{
    Series *fastest = NULL;
    double highest = -1;
    for (guint i = 0; i < list->len; i++) {
        Series *series = list->pdata[i];
        double work = series->bytes > 0 ? series->bytes : series->flops;
        double rate = (work > 0 ? work : 1) / series_best_seconds(series);
        if (rate > highest) {
            highest = rate;
            fastest = series;
        }
    }
    return fastest;
}

Series *series_fastest_of(const SeriesList *list, Series wanted)
{
    g_autoptr(GPtrArray) selected = series_select(list, wanted);
    return series_fastest(selected);
}
