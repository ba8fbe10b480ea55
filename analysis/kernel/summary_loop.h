/* One loop's attainable time, with the terms behind it, as people and scripts read it. */
#ifndef RAFTER_ANALYSIS_KERNEL_SUMMARY_LOOP_H
#define RAFTER_ANALYSIS_KERNEL_SUMMARY_LOOP_H

#include "analysis/kernel/outlook.h"

/* The loop has one transfer. */
Table *summary_loop(const Outlook *outlook, const CostModel *model);
void summary_loop_add_json(const Outlook *outlook, const CostModel *model, json_t *object);

#endif
