/* The report on traces and matrices. */
#ifndef RAFTER_REPORT_ANALYSIS_H
#define RAFTER_REPORT_ANALYSIS_H

#include "analysis/messages/study.h"

/* `charts` are study_charts', drawn into the folder `pictures`; that is NULL where they could not be. */
bool report_analysis_write(const Study *study, const GPtrArray *charts, const char *pictures,
                           const char *path, GError **error);

#endif
