/* The loops' checks as people and scripts read them. `checks` holds LoopCheck, and `notes` sentences. */
#ifndef RAFTER_ANALYSIS_LOOPS_SUMMARY_LOOPS_H
#define RAFTER_ANALYSIS_LOOPS_SUMMARY_LOOPS_H

#include "base/json.h"
#include "model/machine.h"
#include "plots/table.h"

Table *summary_loop_checks(const Machine *machine, const GArray *checks, const GPtrArray *notes);
json_t *summary_loop_checks_json(const Machine *machine, const GArray *checks, const GPtrArray *notes);

#endif
