/* The parts of the gpu suite's descriptor. */
#ifndef RAFTER_SUITES_GPU_PARTS_H
#define RAFTER_SUITES_GPU_PARTS_H

#include "plots/chart.h"
#include "plots/summary.h"

extern const KeyTable gpu_keys;
void gpu_summarize(Summary *summary);
void gpu_remark(const Machine *machine, Table *table);
void gpu_draw(const Machine *machine, GPtrArray *charts);

#endif
