/* Reads a job's output as the lines that each of its processes wrote, in one plain spelling. */
#ifndef RAFTER_JOB_LOG_H
#define RAFTER_JOB_LOG_H

#include "base/text.h"
#include "formats/text/words.h"

typedef struct {
    Words
        words; /* the current line: without a time or a launcher's label, and with one space between words */
    guint writer; /* the same for all lines with one label */
    GArray *lines;
    GPtrArray *all_words;
    guint next;
    guint opening; /* the current line's first two bytes */
    GStringChunk *texts;
    GHashTable *patterns;
    GMatchInfo *match;
} JobLog;

/* The text without a terminal's colours and a web page's fixed spaces. */
char *job_log_plain(const char *text);

JobLog job_log_begin(const char *text);
void job_log_clear(JobLog *log);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(JobLog, job_log_clear)

/* Goes back to before the first line, so that one log serves several readers. */
JobLog *job_log_rewind(JobLog *log);

/* Moves to the next line that has a word. One writer's lines all come before the next one's. */
bool job_log_next(JobLog *log);

/* Whether the next line, if there is any, is another writer's. */
bool job_log_writer_ends(const JobLog *log);

/* Searches the line, in any letter case. `pattern` must outlive the log. If it starts with ^, so must each of
 * its alternatives. */
bool job_log_matches(JobLog *log, const char *pattern);

/* A group of the last match: empty if it took no part. */
Text job_log_group(const JobLog *log, int group);

/* The same as a number; NAN if it is none. */
double job_log_number(const JobLog *log, int group);

/* The position of the line's first word that is `word` in any letter case, or -1. */
int job_log_column(const JobLog *log, const char *word);

#endif
