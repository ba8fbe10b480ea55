/* What the targets for traces share. Their readers stream from files, so each input is written to one. */
#ifndef RAFTER_TESTS_FUZZ_TRACE_USE_H
#define RAFTER_TESTS_FUZZ_TRACE_USE_H

#include <ftw.h>
#include <math.h>
#include <stdlib.h>

#include "analysis/messages/study.h"
#include "formats/trace/paraver.h"
#include "formats/trace/trace_file.h"
#include "model/parameter.h"
#include "suites/suites.h"
#include "tests/fuzz/fuzz.h"

static inline char *fuzz_put(const char *folder, const char *name, const void *data, size_t size)
{
    char *path = g_build_filename(folder, name, NULL);
    FILE *file = fopen(path, "w");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file) != 0)
        abort();
    return path;
}

static inline int fuzz_remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    return remove(path);
}

/* Analyses and replays the trace, checks that Paraver's form of it reads back, and removes the folder. */
static inline void fuzz_use_trace(const char *path, const char *folder)
{
    static const char *const keys[] = {"mpi.intra.latency", "mpi.intra.bandwidth", "mpi.inter.latency",
                                       "mpi.inter.bandwidth"};
    g_autoptr(Machine) machine = machine_new("made up", suites_vocabulary);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        parameter_assign(machine, key_of("%s", keys[i]), i % 2 ? "1e9" : "1e-6", SOURCE_SET, NULL);
    g_autofree char *copy = g_build_filename(folder, "copy.prv", NULL);
    g_autoptr(Study) study =
        study_of((char *[]){(char *)path, NULL}, (StudyWishes){{machine, copy}, SCALING_UNSTATED, 0}, NULL);
    if (study) {
        g_autoptr(Trace) again = trace_file_read(copy, NULL, NULL);
        g_autoptr(json_t) json = study_json(study);
        FILE *sink = fopen("/dev/null", "w");
        if (!json || !sink ||
            (!again && ((Analysis *)study->analyses->pdata[0])->seconds < (double)TRACE_LATEST * NANOSECOND))
            abort();
        study_print(study, sink);
        fclose(sink);
        /* The timeline takes longer than all the rest, so few inputs get charts. */
        if (fmod(((Analysis *)study->analyses->pdata[0])->seconds / NANOSECOND, 13) < 1)
            g_ptr_array_unref(study_charts(study));
    }
    nftw(folder, fuzz_remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

#endif
