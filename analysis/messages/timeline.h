/* What each rank does when, as a picture whose size does not depend on the trace's. */
#ifndef RAFTER_ANALYSIS_MESSAGES_TIMELINE_H
#define RAFTER_ANALYSIS_MESSAGES_TIMELINE_H

#include "formats/trace/trace.h"
#include "plots/chart.h"

typedef struct Timeline Timeline;

/* The whole run, and a few iterations of `period` seconds, which may be NAN. NULL for a trace of no length.
 */
Timeline *timeline_of(const Trace *trace, double period);
void timeline_free(Timeline *timeline);

Chart *timeline_chart(const Timeline *timeline, const char *name, const char *subject);

#endif
