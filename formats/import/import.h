/* Reads other tools' descriptions of a machine. A format is one file and one row in import.c. */
#ifndef RAFTER_IMPORT_H
#define RAFTER_IMPORT_H

#include "fit/series.h"
#include "formats/text/kinds.h"

enum { MOST_IMPORT_BYTES = 4 << 20, MOST_IMPORT_ROWS = 10000, MOST_IMPORT_ROOFS = 256 };

/* The title of any OSU benchmark, for text_matches. A spreadsheet may have lost the #. */
#define OSU_TITLE_PATTERN "#[ \\t]*+(OSU|OMB)\\b.{0,80}\\bTest\\b|^[ \\t\"#;,]*+OSU[ ;,\\t]MPI\\b"

typedef struct {
    Machine *machine;   /* what the files state; its name stays empty until one names its host */
    GPtrArray *series;  /* what they measured, still to be fitted; owned, with texts that are the machine's */
    const char *device; /* "cpu" or "gpuN"; NULL leaves it to each file */
    const char *scope;  /* "intra" or "inter", for the next OSU file; or NULL */
    const char *file;   /* what notes call the next file */
    guint osu_files;    /* how many have been read */
    guint rows;         /* of measurements, so far */
    guint first_figure, first_series; /* of the file being read */
} Import;

Import *import_new(Vocabulary *vocabulary);
void import_free(Import *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Import, import_free)

/* Adds one file's UTF-8 text, whose format is recognised by content. Returns the format's name, or NULL with
 * an error. */
const char *import_add_text(Import *import, const char *text, GError **error);

/* text_kind_of, with the formats that are imported. */
const TextKind *import_kind_of(const char *text);

/* The formats. */
bool import_ert_json(Import *import, const char *text, GError **error);
bool import_ert_summary(Import *import, const char *text, GError **error);
bool import_ert_sweep(Import *import, const char *text, GError **error);
bool import_nersc(Import *import, const char *text, GError **error);
bool import_osu(Import *import, const char *text, GError **error);

/* For the formats: counts a row of measurements against the limit. */
bool import_count_row(Import *import, GError **error);

/* For the formats: adds a figure, unless an earlier file gave its key. */
Figure *import_add_figure(Import *import, Key key, Figure figure, GError **error);

#endif
