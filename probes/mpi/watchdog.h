/* The probe's own thread. Ten times a second it writes out the events, so that a rank that is killed keeps
 * them, and with --hang it reports progress and takes orders. It never calls MPI. */
#ifndef RAFTER_PROBES_MPI_WATCHDOG_H
#define RAFTER_PROBES_MPI_WATCHDOG_H

#include <stdbool.h>

/* Does nothing if it runs already. */
void watchdog_start(void);
void watchdog_stop(void);

/* False if there should be a watch file and this rank cannot reach it. Then no rank's silence means anything.
 */
bool watchdog_sees_watch(void);
void watchdog_give_up_watch(void);

/* After this no report of progress can overwrite rank 0's word that the job is over. */
void watchdog_stop_beating(void);

#endif
