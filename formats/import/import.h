/* Reads other tools' descriptions of a machine. A format is one file and one row in import.c. */
#ifndef RAFTER_IMPORT_H
#define RAFTER_IMPORT_H

#include "fit/series.h"
#include "formats/text/job_log.h"
#include "formats/text/kinds.h"

enum { MOST_IMPORT_BYTES = 4 << 20, MOST_IMPORT_ROWS = 10000, MOST_IMPORT_ROOFS = 256 };

/* The title of any OSU benchmark, for text_matches. A spreadsheet may have lost the #. */
#define OSU_TITLE_PATTERN "#[ \\t]*+(OSU|OMB)\\b.{0,80}\\bTest\\b|^[ \\t\"#;,]*+OSU[ ;,\\t]MPI\\b"

/* Rules out most lines far more quickly than that pattern. */
bool import_may_be_osu_title(const char *line);

/* The title of a blocking collective on host memory, with single spaces. Its group is the operation. */
#define OSU_COLLECTIVE_PATTERN                                                                               \
    "\\bosu mpi (barrier|broadcast|(?:all)?reduce|reduce.scatter(?:.block)?|(?:allgather|gather|scatter)v?|" \
    "all-to-all[vw]?) (?:personalized exchange )?latency test\\b"

typedef struct {
    Machine *machine;   /* what the files state; its name stays empty until one names its host */
    GPtrArray *series;  /* what they measured, still to be fitted; owned, with texts that are the machine's */
    GPtrArray *results; /* what import_finish still has to put into the machine */
    GHashTable *result_index;
    const char *device; /* "cpu" or "gpuN"; NULL leaves it to each file */
    guint files, rows;  /* so far */

    /* For the next file: */
    const char *file;  /* what notes call it */
    const char *scope; /* "intra" or "inter"; or NULL */
    int ranks;         /* of OSU's collectives; or 0 */

    /* Of the file being read, or the last one: */
    guint first_figure, first_series;
    bool takes_scope, takes_ranks, has_result, has_pingpong;
    guint passed;             /* how much import_pass_over was told of */
    const char *first_passed; /* the first of that */
    JobLog log;               /* without lines until a format asks for it */

    /* Of the format being read: */
    guint unread_rows, first_unread_line;
} Import;

Import *import_new(Vocabulary *vocabulary);
void import_free(Import *import);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Import, import_free)

/* Adds one file's UTF-8 text, whose format is recognised by content. Returns the names of the formats in it,
 * or NULL with an error. */
const char *import_add_text(Import *import, const char *saved, GError **error);

/* After the last file: completes the machine. */
bool import_finish(Import *import, GError **error);

/* text_kind_of, with the formats that are imported. */
const TextKind *import_kind_of(const char *text);

/* The formats. */
bool import_ert_json(Import *import, const char *text, GError **error);
bool import_ert_summary(Import *import, const char *text, GError **error);
bool import_ert_sweep(Import *import, const char *text, GError **error);
bool import_nersc(Import *import, const char *text, GError **error);
bool import_kerncraft(Import *import, const char *text, GError **error);
bool import_osu(Import *import, const char *text, GError **error);
bool import_osu_collectives(Import *import, const char *text, GError **error);
bool import_imb(Import *import, const char *text, GError **error);
bool import_stream(Import *import, const char *text, GError **error);
bool import_babelstream(Import *import, const char *text, GError **error);
bool import_clpeak(Import *import, const char *text, GError **error);
bool import_hpl(Import *import, const char *text, GError **error);
bool import_nccl(Import *import, const char *text, GError **error);

/* For the formats: the file's scope, or NULL. Asking for it uses up one --scope. */
const char *import_scope(Import *import);

/* For the formats: says why a run gives no figure. That is a note, or the error if the file gives none at
 * all. */
G_GNUC_PRINTF(3, 4) void import_pass_over(Import *import, guint line, const char *format, ...);

/* For the formats: the file's text as a job's log, at its start. It is split into lines only once. */
JobLog *import_log(Import *import, const char *text);

/* For the formats: this line of a table gives no result. A note says so. */
void import_skip_row(Import *import, guint line);

/* For the formats: counts a row of measurements against the limit. */
bool import_count_row(Import *import, GError **error);

/* For the formats: adds a figure, unless an earlier file gave its key. */
Figure *import_add_figure(Import *import, Key key, Figure figure, GError **error);

/* Frees a member of `results`. */
void import_result_free(void *data);

#endif
