/* Reads Slurm's lists of counts per node. */
#include "common/slurm_list.h"

#include <stdlib.h>
#include <string.h>

/* Far beyond any cluster, and low enough that no product overflows. */
enum { MOST_COUNT = 1 << 20, MOST_NODES = 1 << 22 };

SlurmList slurm_list(const char *variable, long scale, long part_size)
{
    SlurmList list = {0};
    for (char *text = getenv(variable); text && scale <= MOST_COUNT; text++) {
        long count = strtol(text, &text, 10), nodes = 1;
        if (strncmp(text, "(x", 2) == 0) {
            nodes = strtol(text + 2, &text, 10);
            text += *text == ')';
        }
        if (count < 1 || count > MOST_COUNT || nodes < 1 || nodes > MOST_NODES - list.nodes)
            break;
        count *= scale;
        list.least = list.nodes == 0 || count < list.least ? count : list.least;
        list.nodes += nodes;
        list.parts += nodes * (count / part_size);
        if (!*text)
            return list;
        if (*text != ',')
            break;
    }
    return (SlurmList){0};
}
