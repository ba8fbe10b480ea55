/* Sums regions over the ranks of each node. */
#include "formats/points/points_ranks.h"

typedef struct {
    char *name, *host;
    AppPoint point;
    double bytes;
    Mix mix;
    bool lacks_mix, lacks_threads; /* on some rank */
} NodeRegion;

struct Ranks {
    GPtrArray *regions;
    GHashTable *index;        /* from host and name to NodeRegion */
    GHashTable *rows, *ranks; /* the sets seen so far: of rank and name, and of ranks */
    char *size;
    bool has_many_hosts;
};

static void region_free(void *data)
{
    NodeRegion *region = data;
    g_free(region->name);
    g_free(region->host);
    g_free(region);
}

Ranks *ranks_new(void)
{
    Ranks *ranks = g_new(Ranks, 1);
    *ranks = (Ranks){.regions = g_ptr_array_new_with_free_func(region_free),
                     .index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     .ranks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return ranks;
}

void ranks_free(Ranks *ranks)
{
    g_ptr_array_unref(ranks->regions);
    g_hash_table_unref(ranks->index);
    g_hash_table_unref(ranks->rows);
    g_hash_table_unref(ranks->ranks);
    g_free(ranks->size);
    g_free(ranks);
}

static NodeRegion *region_of(Ranks *ranks, const AppPoint *point, const char *host)
{
    g_autofree char *key = g_strconcat(host, "\n", point->name, NULL);
    NodeRegion *region = g_hash_table_lookup(ranks->index, key);
    if (region)
        return region;
    region = g_new(NodeRegion, 1);
    *region = (NodeRegion){.name = g_strdup(point->name), .host = g_strdup(host), .point = *point};
    region->point.flops = region->point.seconds = 0;
    region->point.threads = 0;
    g_ptr_array_add(ranks->regions, region);
    g_hash_table_insert(ranks->index, g_steal_pointer(&key), region);
    ranks->has_many_hosts |= !g_str_equal(host, ((NodeRegion *)ranks->regions->pdata[0])->host);
    return region;
}

bool ranks_add(Ranks *ranks, const AppPoint *point, RankOrigin origin, GError **error)
{
    if (!ranks->size)
        ranks->size = g_strdup(origin.ranks);
    if (!g_str_equal(ranks->size, origin.ranks))
        return error_set(
            error, STATUS_BAD_INPUT,
            "this is from a run of %s ranks, and the rows before it from one of %s; give one run's "
            "files",
            point_short_name(origin.ranks, 12).text, point_short_name(ranks->size, 12).text);
    if (!g_hash_table_add(ranks->rows, g_strconcat(origin.rank, "\n", point->name, NULL)))
        return error_set(error, STATUS_BAD_INPUT, "rank %s has \"%s\" twice; give one run's files, each once",
                         point_short_name(origin.rank, 12).text, point_short_name(point->name, 40).text);
    g_hash_table_add(ranks->ranks, g_strdup(origin.rank));
    NodeRegion *region = region_of(ranks, point, origin.host);
    region->point.flops += point->flops;
    region->point.seconds = MAX(region->point.seconds, point->seconds);
    region->bytes += point->flops / point->intensities[0].value;
    const Mix *mix = &point->intensities[0].mix;
    for (int access = 0; access < ACCESS_KINDS; access++)
        region->mix.bytes[access] += mix->bytes[access] * point->flops;
    region->lacks_mix |= mix_bytes(mix, COUNTING_NAMED) == 0;
    region->point.threads = MIN(region->point.threads + point->threads, G_MAXINT / 2);
    region->lacks_threads |= point->threads == 0;
    return true;
}

bool ranks_finish(const Ranks *ranks, Points *points, GError **error)
{
    guint seen = g_hash_table_size(ranks->ranks);
    if (ranks->size && seen < g_ascii_strtod(ranks->size, NULL))
        points_note(points,
                    "Only %u of the run's %s ranks are counted; the others' files are missing or empty.",
                    seen, point_short_name(ranks->size, 12).text);
    for (guint i = 0; i < ranks->regions->len; i++) {
        const NodeRegion *region = ranks->regions->pdata[i];
        g_autofree char *with_host = g_strdup_printf("%s on %s", region->name, region->host);
        AppPoint point = region->point;
        point.name = ranks->has_many_hosts ? with_host : region->name;
        point.rate = point.flops / point.seconds;
        point.intensities[0].value = point.flops / region->bytes;
        for (int access = 0; access < ACCESS_KINDS; access++)
            point.intensities[0].mix.bytes[access] =
                region->lacks_mix ? 0 : region->mix.bytes[access] / point.flops;
        point.threads = region->lacks_threads ? 0 : point.threads;
        if (!points_add(points, point, error))
            return false;
    }
    return true;
}
