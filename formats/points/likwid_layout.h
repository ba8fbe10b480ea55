/* The titles, headings and cells of likwid's tables, each read from its line alone. */
#ifndef RAFTER_LIKWID_LAYOUT_H
#define RAFTER_LIKWID_LAYOUT_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *region;                   /* NULL where the title has none */
    const char *group;                    /* such as "MEM_DP"; empty in likwid-mpirun's tables with bars */
    bool is_of_statistics, is_of_metrics; /* the CSV form has a title for each table of a group */
} LikwidTitle;

/* Reads "Region NAME, Group 1: MEM_DP" or "TABLE,Region NAME,Group 1 Raw,MEM_DP,6", which lack the region
 * when the whole program was measured, or likwid-mpirun's "Group: 1". A title is cut up in place. */
bool likwid_title_of(char *line, LikwidTitle *title);

/* The length of the host in likwid-mpirun's "host:rank:cpu"; 0 for "Core 3" or "HWThread 3"; else -1. */
gssize likwid_host_length(const char *heading);

/* At most `most` cells, without the spaces around them. */
GStrv likwid_cells(const char *text, char delimiter, int most);

void likwid_drop_characters(char *text, const char *dropped);

#endif
