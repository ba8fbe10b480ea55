/* Joins the columns of each level's mix, and holds them against the level's bytes. */
#include "formats/points/points_mix.h"

#include <math.h>

/* Cells may have been rounded to three digits. */
#define ROUNDING 0.02
#define MOST_THREADS 1e6

static Mix mix_per_flop(const Header *header, const double *numbers, const char *level, double flops)
{
    Mix mix = {{0}};
    for (guint i = 0; i < header->columns->len; i++) {
        const Column *column = header_column(header, i);
        if (column->kind >= COLUMN_READ && g_str_equal(column->level, level) && !isnan(numbers[i]))
            mix.bytes[column->kind - COLUMN_READ] = numbers[i] / flops;
    }
    return mix;
}

/* Counters see every line that is written being read first, unless it was streamed. */
static Mix from_traffic(Mix mix)
{
    double both = fmin(mix.bytes[ACCESS_READ], mix.bytes[ACCESS_WRITTEN]);
    return (Mix){{mix.bytes[ACCESS_READ] - both, 0, mix.bytes[ACCESS_UPDATED] + both,
                  mix.bytes[ACCESS_WRITTEN] - both}};
}

/* Columns that name no level belong with main memory's, and the reverse. */
static Intensity *intensity_for(AppPoint *point, const char *level)
{
    const char *twin = !level[0] ? "dram" : g_str_equal(level, "dram") ? "" : level;
    const char *wanted = point_has_level(point, level) ? level : twin;
    for (int i = 0; i < point->levels; i++)
        if (g_str_equal(point->intensities[i].level, wanted))
            return &point->intensities[i];
    return NULL;
}

void mix_take(const Header *header, const double *numbers, AppPoint *point, Points *points)
{
    bool has_bytes = point->levels > 0;
    for (guint i = 0; point->flops > 0 && i < header->columns->len; i++) {
        const Column *column = header_column(header, i);
        if (column->kind < COLUMN_READ || isnan(numbers[i]))
            continue;
        Mix mix = mix_per_flop(header, numbers, column->level, point->flops);
        double intensity = 1 / mix_bytes(&mix, COUNTING_NAMED);
        if (!has_bytes)
            point_add_level(point, column->level, intensity);
        Intensity *own = intensity_for(point, column->level);
        if (own && (own->value == intensity || fabs(intensity / own->value - 1) <= ROUNDING))
            own->mix = point->counting == COUNTING_TRAFFIC ? from_traffic(mix) : mix;
        else
            points_note(
                points,
                "A mix of \"%s\" is left out: read + written + 2 x updated is not its bytes at that level.",
                point_short_name(point->name, 40).text);
    }
}

void threads_take(const Header *header, const Row *row, AppPoint *point, Points *points)
{
    const char *team = row_cell(row, (guint)header->position[COLUMN_TEAM]);
    bool has_team = header->threads_only_mark && !cell_is_missing(team);
    const char *cell = has_team ? team : row_cell(row, (guint)header->position[COLUMN_THREADS]);
    double count = fmax(cell_number(cell, '.'), cell_number(cell, ','));
    if (count >= 1 && count <= MOST_THREADS && count == floor(count))
        point->threads = count == 1 && header->threads_only_mark && !has_team ? 0 : (int)count;
    else if (!cell_is_missing(cell))
        points_note(points, "\"%s\" is no number of threads, and is left out.",
                    point_short_name(cell, 40).text);
}
