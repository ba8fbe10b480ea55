/* Analyses traces, then writes and prints what follows from them. */
#include "cli/analysis_results.h"

bool analysis_results_make(const char *folder, const Machine *machine, bool json, FILE *out, GError **error)
{
    return error_set(error, STATUS_FAILED, "not built");
}
