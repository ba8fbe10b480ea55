/* Lists of ranks. */
#ifndef RAFTER_ANALYSIS_HANG_RANKS_H
#define RAFTER_ANALYSIS_HANG_RANKS_H

#include <stdbool.h>

#include "base/text.h"

static inline GArray *ranks_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(int));
}

static inline int rank_at(const GArray *ranks, guint position)
{
    return g_array_index(ranks, int, position);
}

/* Also drops repeats. The two functions below need it done. */
void ranks_sort(GArray *ranks);
bool ranks_have(const GArray *ranks, int rank);

/* "rank 3", "ranks 0-2, 7", or with many the first few and their number. */
Text ranks_text(const GArray *ranks);

#endif
