/* Sorts, searches and shortens lists of ranks. */
#include "analysis/hang/ranks.h"

#include <stdlib.h>

enum { SHOWN_RANGES = 6 };

static int rank_order(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void ranks_sort(GArray *ranks)
{
    g_array_sort(ranks, rank_order);
    guint kept = 0;
    for (guint i = 0; i < ranks->len; i++)
        if (kept == 0 || rank_at(ranks, i) != rank_at(ranks, kept - 1))
            g_array_index(ranks, int, kept++) = rank_at(ranks, i);
    g_array_set_size(ranks, kept);
}

bool ranks_have(const GArray *ranks, int rank)
{
    return ranks->len > 0 && bsearch(&rank, ranks->data, ranks->len, sizeof rank, rank_order);
}

Text ranks_text(const GArray *ranks)
{
    g_autoptr(GString) text = g_string_new(ranks->len == 1 ? "rank" : "ranks");
    guint first = 0;
    for (guint shown = 0; first < ranks->len && shown < SHOWN_RANGES; shown++) {
        guint last = first;
        while (last + 1 < ranks->len && rank_at(ranks, last + 1) == rank_at(ranks, last) + 1)
            last++;
        g_string_append_printf(text, "%s %d", shown ? "," : "", rank_at(ranks, first));
        if (last > first)
            g_string_append_printf(text, "-%d", rank_at(ranks, last));
        first = last + 1;
    }
    if (first < ranks->len)
        g_string_append_printf(text, " and %u more", ranks->len - first);
    return text_of("%s", text->str);
}
