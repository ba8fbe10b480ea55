/* The front end's error domain. A code is the exit status that it leads to. */
#ifndef RAFTER_ERROR_H
#define RAFTER_ERROR_H

#include <glib.h>

#include "common/failure.h"

#define RAFTER_ERROR g_quark_from_static_string("rafter-error")

/* Sets `error` and returns false, so that a caller can write `return error_set(...)`. */
G_GNUC_PRINTF(3, 4) bool error_set(GError **error, Status status, const char *format, ...);

/* The user's program has ended with this status, and has said why itself. Returns whether it is 0. */
#define PROGRAM_ERROR g_quark_from_static_string("rafter-program-error")
bool error_pass_status(GError **error, int exit_status);

/* Errors from other domains count as failures. */
Status error_status(const GError *error);

#endif
