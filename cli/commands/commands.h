/* The subcommands. Each is one file and one row in main.c. */
#ifndef RAFTER_COMMANDS_H
#define RAFTER_COMMANDS_H

#include "base/error.h"

/* argv[0] is the subcommand's name, such as "plot" or "predict kernel". An error's code is the exit status.
 */
typedef bool Command(int argc, char **argv, GError **error);

Command command_run, command_measure, command_list, command_selftest, command_fit, command_show, command_get,
    command_plot, command_report, command_compare, command_import, command_export, command_validate,
    command_predict_kernel, command_predict_message, command_predict_lbm, command_predict_trace,
    command_profile, command_trace, command_analyze, command_place, command_fleet, command_history;

#endif
