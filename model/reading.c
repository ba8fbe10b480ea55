/* Finds the figures on either side of a thread or rank count, and interpolates. */
#include "model/reading.h"

#include <math.h>
#include <string.h>

#include "model/message_curve.h"
#include "model/parameter.h"
#include "model/segments.h"

typedef struct {
    const Figure *figure;
    int count; /* 0 when the figure does not say */
    double value;
    bool is_flat; /* the value is a flat segment's B */
} Neighbour;

/* Both are the same figure when there is nothing to interpolate. */
typedef struct {
    Key key;
    const char *qualifier;
    int wanted;
    Neighbour below, above;
} Bracket;

const char *reading_source(const Figure *figure)
{
    if (figure->source == SOURCE_SET)
        return "given with --set";
    return figure->source == SOURCE_SPEC ? "from a spec sheet" : source_names[figure->source];
}

static int count_of(const Figure *figure, const char *qualifier)
{
    Text count = key_qualifier(figure->key, qualifier);
    if (count.text[0])
        return (int)CLAMP(g_ascii_strtoll(count.text, NULL, 10), 0, G_MAXINT);
    return g_str_equal(qualifier, "threads") ? figure->threads : figure->ranks;
}

static const Figure *given(const Machine *machine, const Bracket *bracket)
{
    const Key keys[] = {key_of("%s@%s=%d", bracket->key.text, bracket->qualifier, bracket->wanted),
                        bracket->key};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const Figure *figure = machine_figure(machine, keys[i]);
        if (figure && figure->source == SOURCE_SET)
            return figure;
    }
    return NULL;
}

static void find_neighbours(const Machine *machine, Bracket *bracket)
{
    for (guint i = 0; i < machine->figures->len; i++) {
        const Figure *figure = machine->figures->pdata[i];
        if (isnan(figure->value) ||
            !g_str_equal(key_without(figure->key, bracket->qualifier).text, bracket->key.text))
            continue;
        Neighbour found = {figure, count_of(figure, bracket->qualifier), figure->value, false};
        if (found.count > 0 && found.count <= bracket->wanted && found.count >= bracket->below.count)
            bracket->below = found;
        if (found.count >= bracket->wanted && (!bracket->above.figure || found.count <= bracket->above.count))
            bracket->above = found;
    }
}

static bool bracket_fill(const Machine *machine, Bracket *bracket, GError **error)
{
    const Figure *figure = given(machine, bracket);
    if (!figure)
        find_neighbours(machine, bracket);
    if (bracket->below.figure || bracket->above.figure) {
        bracket->below = bracket->below.figure ? bracket->below : bracket->above;
        bracket->above = bracket->above.figure ? bracket->above : bracket->below;
        return true;
    }
    figure = figure ? figure : parameter_require(machine, bracket->key, error);
    if (!figure)
        return false;
    int count = figure->source == SOURCE_SET ? bracket->wanted : 0;
    bracket->below = bracket->above = (Neighbour){figure, count, figure->value, false};
    return true;
}

static Text count_text(const Bracket *bracket, int count)
{
    bool is_threads = g_str_equal(bracket->qualifier, "threads");
    return text_of("%d %s%s", count, is_threads ? "thread" : "rank", count == 1 ? "" : "s");
}

static Reading reading_between(const Bracket *bracket)
{
    const Neighbour *below = &bracket->below, *above = &bracket->above;
    Reading reading = {.key = bracket->key,
                       .value = below->value,
                       .unit = below->figure->unit,
                       .is_estimate = below->count != bracket->wanted,
                       .verdict = MAX(below->figure->verdict, above->figure->verdict),
                       .weakest =
                           below->figure->verdict < above->figure->verdict ? above->figure : below->figure};
    const char *source = reading_source(below->figure);
    Text upper = count_text(bracket, above->count);
    if (below->count != above->count) {
        double weight = (double)(bracket->wanted - below->count) / (above->count - below->count);
        reading.value = (1 - weight) * below->value + weight * above->value;
        /* A flat segment's B would swamp the other, so there the time per byte is interpolated. */
        if (below->is_flat || above->is_flat)
            reading.value = 1 / ((1 - weight) / below->value + weight / above->value);
        reading.origin = text_of("interpolated between %d and %s", below->count, upper.text);
    } else if (below->count == 0) {
        reading.origin = text_of("%s, for an unstated number of %s", source, bracket->qualifier);
    } else if (reading.is_estimate) {
        reading.origin = text_of("extrapolated: held at the value for %s", upper.text);
    } else {
        reading.origin = below->figure->source == SOURCE_SET ? text_of("%s", source)
                                                             : text_of("%s with %s", source, upper.text);
    }
    if (below->is_flat && above->is_flat)
        reading.origin = text_of("%s; flat: the time does not depend on size", reading.origin.text);
    return reading;
}

bool reading_of_bandwidth(const Machine *machine, const char *key, int threads, Reading *reading,
                          GError **error)
{
    Bracket bracket = {.key = key_of("%s", key), .qualifier = "threads", .wanted = threads};
    if (!bracket_fill(machine, &bracket, error))
        return false;
    if (bracket.below.count > threads)
        bracket.below = (Neighbour){.figure = bracket.above.figure};
    *reading = reading_between(&bracket);
    return true;
}

/* The figures under STEM.latency and STEM.bandwidth tell which rank counts there are; the values come from
 * the segments that go with them. */
static bool read_member(const Machine *machine, const char *stem, bool is_latency, int ranks, double bytes,
                        Reading *reading, GError **error)
{
    Bracket bracket = {.key = key_of("%s.%s", stem, is_latency ? "latency" : "bandwidth"),
                       .qualifier = "ranks",
                       .wanted = ranks};
    if (!bracket_fill(machine, &bracket, error))
        return false;
    Neighbour *const sides[] = {&bracket.below, &bracket.above};
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const Figure *figure = sides[i]->figure;
        const char *qualifiers = figure->key + strlen(bracket.key.text);
        Segments segments;
        if (figure->source == SOURCE_SET || !segments_of(machine, stem, qualifiers, &segments, NULL))
            continue;
        const Segment *segment = segments_at(&segments, bytes);
        sides[i]->value = is_latency ? segment->latency : segment->bandwidth;
        /* Where the segments miss the measured curve, L and B are scaled alike to meet it. */
        const Curve *measured = message_curve(machine, stem, qualifiers);
        double scale =
            measured
                ? message_curve_seconds(measured, bytes) /
                      (segment->latency + message_count(stem, figure->ranks) * bytes / segment->bandwidth)
                : 1;
        sides[i]->value *= is_latency ? scale : 1 / scale;
        Key own = key_of("%s.segment%td.bandwidth%s", stem, segment - segments.segments + 1, qualifiers);
        sides[i]->is_flat = !is_latency && segment_is_flat(machine_figure(machine, own));
    }
    *reading = reading_between(&bracket);
    return true;
}

bool reading_of_segment(const Machine *machine, const char *stem, int ranks, double bytes, Reading *latency,
                        Reading *bandwidth, GError **error)
{
    return read_member(machine, stem, true, ranks, bytes, latency, error) &&
           read_member(machine, stem, false, ranks, bytes, bandwidth, error);
}
