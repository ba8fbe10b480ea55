/* Finds the tables of osu_latency and osu_bw in a job's output. */
#ifndef RAFTER_OSU_TABLES_H
#define RAFTER_OSU_TABLES_H

#include "formats/import/osu_rows.h"

/* An array that owns its OsuTable, each with rows. What is passed over becomes a note. */
GPtrArray *osu_tables_find(Import *import, const char *text, GError **error);

#endif
