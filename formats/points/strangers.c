/* Tells the files that hold no points by marks that only they have. */
#include "formats/points/strangers.h"

#include <glib.h>
#include <string.h>

#include "formats/points/nsight_metrics.h"

enum { MOST_SEARCHED_BYTES = 1 << 20 };

/* What stands for a NUL or a byte that is not UTF-8. */
#define STRAY "\uFFFD"
#define FOR_IMPORT ", which describes a machine and no program; rafter import reads it"
#define FROM_NCU "run ncu --csv --metrics '" NSIGHT_METRICS "'"

/* The first that matches holds. ^ is at the start of each line. */
static const struct {
    const char *pattern, *description;
} strangers[] = {
    {"\\A\\s*+\\z", "is empty"},
    {"\\ANVR" STRAY, "is Nsight Compute's binary report; export it with ncu --import FILE --csv --page raw"},
    {"\\ASQLite format 3", "is an SQLite database; export the table as CSV"},
    {"\"empirical\" *+:", "is ERT's roofline.json" FOR_IMPORT},
    {"^META_DATA", "is ERT's output" FOR_IMPORT},
    {"^# OSU MPI", "is an OSU benchmark's output, which has no flops"},
    {"^\"Kernel Name\",.*\\R\"(#|Address)\",", "is Nsight Compute's source page; export --page raw instead"},
    {"^ *+Metric Name +Metric Unit ", "is Nsight Compute's text output; " FROM_NCU},
    {"^==PROF== ", "has Nsight Compute's messages but no CSV table of launches; " FROM_NCU},
    {"^==\\d++== (NVPROF|Profiling)|^\"Device\",\"Kernel\",\"Invocations\"",
     "is from nvprof, whose tables are not read; " FROM_NCU},
    {"\\b(dram|gpu|sm|smsp)__\\w++\\.(sum|avg)\\b.*[,;\\t]",
     "has Nsight Compute's metrics, but no header with its columns ID and Kernel Name"},
    {"^\"?Time ?\\(%\\)\"?,\"?Total Time", "is from Nsight Systems, which counts no flops; " FROM_NCU},
    {"^ *+Performance counter stats for ", "is from perf stat, whose output is not read"},
    {"^CPU name:.*\\RCPU type:", "is from likwid but has no table of metrics; did the program end?"},
    {"^FLOPS[ \\t]++\\d", "has a line FLOPS as in NERSC's data.txt, but no line AI, AI_HBM, AI_L2 or AI_L1"},
    {"\\A\\s*+(\\[\\s*+)?\\{\\s*+\"", "is JSON; points come as CSV, such as name,flops,bytes,seconds"},
};

const char *stranger_described(const char *text)
{
    size_t length = strnlen(text, MOST_SEARCHED_BYTES);
    g_autofree char *start = g_strndup(text, length);
    for (size_t i = text[length] ? 1 : 0; i < G_N_ELEMENTS(strangers); i++)
        if (g_regex_match_simple(strangers[i].pattern, start, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
            return strangers[i].description;
    return NULL;
}
