#include "suites/suite.h"

static void fit(Machine *machine, const SeriesList *own)
{
}

static void summarize(Summary *summary)
{
}

static void draw(const Machine *machine, GPtrArray *charts)
{
}

const Suite files_suite = {.name = "files",
                           .summary = "",
                           .method = "",
                           .options = (const Option[]){WORKER_OPTIONS("1"), OPTIONS_END},
                           .worker = "rafter-none",
                           .needs = "",
                           .seconds = {1, 1, 1},
                           .keys = &(const KeyTable){(const KeyRow[]){{0}}},
                           .fit = fit,
                           .summarize = summarize,
                           .draw = draw};
