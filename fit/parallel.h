/* Shares independent pieces of work among the processors. */
#ifndef RAFTER_FIT_PARALLEL_H
#define RAFTER_FIT_PARALLEL_H

#include <glib.h>

/* Calls `work` once for each position below `count`, in any order and on any thread, and returns when all are
 * done. */
void parallel_for(guint count, void (*work)(guint position, void *context), void *context);

#endif
