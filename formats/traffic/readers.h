/* What the readers of the several kinds of matrix share. */
#ifndef RAFTER_FORMATS_TRAFFIC_READERS_H
#define RAFTER_FORMATS_TRAFFIC_READERS_H

#include "formats/text/words.h"
#include "model/traffic.h"

/* One matrix in the making, from one text or from a text for each rank. */
typedef struct {
    TrafficBuilder *builder;
    GPtrArray *notes;
    uint32_t ranks; /* as many as the input says that there are; 0 where it does not */
    bool is_partial;
    struct {
        uint32_t reports;
        double collective_bytes, one_sided_bytes;
        bool has_collectives, has_inner_lines;
    } monitoring;
} TrafficReading;

typedef struct {
    bool (*matches)(const char *text);
    bool (*read)(const char *name, const char *text, TrafficReading *reading, GError **error);
    void (*finish)(TrafficReading *reading); /* after the last text; may be NULL */
} TrafficReader;

extern const TrafficReader mpip_reader, monitoring_reader, sheet_reader;

G_GNUC_PRINTF(2, 3) void reading_note(TrafficReading *reading, const char *format, ...);

/* Checks that `number`, which was written as `text`, is a rank, or an amount of `what`. */
bool reading_check_rank(double number, const char *text, GError **error);
bool reading_check_amount(double number, const char *text, const char *what, GError **error);

/* Reads the line's words at the four positions of source, target, bytes and count. */
bool reading_flow(const Words *words, const guint positions[4], Flow *flow, GError **error);

/* True on a last line that has no end, whose last number may lack digits. */
bool reading_is_at_cut(const Words *words);

#endif
