/* A series: every timing of one case on one host. */
#ifndef RAFTER_SERIES_H
#define RAFTER_SERIES_H

#include "model/hierarchy.h"
#include "model/machine.h"

/* The threads that ran a case, and the caches that they reach. */
typedef struct {
    const char *device, *group;
    int threads, levels;
    double cache_bytes[MOST_CACHE_LEVELS], cache_instances[MOST_CACHE_LEVELS]; /* over all instances in use */
    bool is_whole; /* the largest crew of its group, whose figures need no @threads */
} CrewCaches;

typedef struct {
    double seconds;             /* of one iteration */
    double clock_hz, cpu_share; /* 0 when not observed */
    guint visit; /* shared by timings that were taken in a row, and rising with time within a suite; 0 for an
                    import */
} Timing;

/* The texts are never NULL: what the case did not state is empty. */
typedef struct {
    const char *suite, *host, *test, *device, *group, *kernel, *isa, *precision, *variant;
    int threads, ranks;
    double size, flops, bytes, traffic, operations; /* the last four per iteration */
    Facts *parameters;                              /* the case's other numbers */
    const CrewCaches *crew;                         /* or NULL */
    GArray *timings;                                /* of Timing, in the order taken; empty if unmeasured */
    bool is_cut_short;                              /* its file stops before its end */
    bool is_read;                                   /* some fit has selected it by its test */
} Series;

/* An array of Series pointers that does not own them. */
typedef GPtrArray SeriesList;

Series *series_new(void);
/* The same case, without timings. */
Series *series_copy(const Series *series);
void series_free(Series *series);

/* INFINITY and NAN for a series without timings. */
double series_best_seconds(const Series *series);
double series_median_seconds(const Series *series);

guint series_visits(const Series *series);

/* "@core=efficiency@threads=1" and the like: what sets the series' crew apart from the whole node. */
Text series_qualifiers(const Series *series);

/* The series that have timings and match `wanted` in each text that it sets, and in threads, ranks, size and
 * crew where it sets them. Naming a test marks them as read. */
SeriesList *series_select(const SeriesList *list, Series wanted);

/* The same, with the cases that could not be measured. */
SeriesList *series_select_planned(const SeriesList *list, Series wanted);

/* Parts a list into lists whose series have the same `name`, in order of first appearance. */
GPtrArray *series_group(const SeriesList *list, Key (*name)(const Series *series));

/* Names to group by. series_crew_name tells devices apart too. */
Key series_crew_name(const Series *series);
Key series_kernel_name(const Series *series);
Key series_size_name(const Series *series);
Key series_precision_name(const Series *series);
Key series_device_name(const Series *series);
Key series_host_name(const Series *series);

/* The series that does the most of its work (bytes, or else flops, or else iterations) per second; NULL if
 * none. */
Series *series_fastest(const SeriesList *list);
Series *series_fastest_of(const SeriesList *list, Series wanted);

#endif
