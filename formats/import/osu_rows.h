/* One OSU table, and which of a job's lines are its rows. */
#ifndef RAFTER_OSU_ROWS_H
#define RAFTER_OSU_ROWS_H

#include "formats/import/import.h"
#include "formats/text/words.h"

enum { OSU_LEAST_SIZES = 4 };

typedef enum { OSU_OTHER, OSU_LATENCY, OSU_MULTI_LATENCY, OSU_BANDWIDTH } OsuTest;

typedef struct {
    double size, value; /* in bytes, and in us or MB/s */
    guint line;
} OsuRow;

typedef struct {
    OsuTest test;
    guint line;
    bool has_title;
    guint size_column; /* 0 or 1; the value is in the other */
    bool has_more_columns;
    GArray *rows;
    bool has_whole_value;  /* OSU itself always prints decimals, but a spreadsheet does not */
    bool is_interrupted;   /* something else was printed after the last row */
    guint strays_in_a_row; /* lines since the last row that only looked like one */
    guint strays, first_stray_line;
} OsuTable;

OsuTable *osu_table_new(OsuTest test, guint line);
void osu_table_free(OsuTable *table);

/* Takes the line if it is a row. Only a row that is damaged is an error. */
bool osu_table_offer(OsuTable *table, Import *import, const Words *words, GError **error);

/* Drops the rows that only the whole table shows to be strays. */
void osu_table_finish(OsuTable *table);

#endif
