/* Makes and classifies errors. */
#include "base/error.h"

bool error_set(GError **error, Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(RAFTER_ERROR, (int)status, format, arguments));
    va_end(arguments);
    return false;
}

bool error_pass_status(GError **error, int exit_status)
{
    if (exit_status != 0)
        g_set_error(error, PROGRAM_ERROR, exit_status, "the program exited with status %d", exit_status);
    return exit_status == 0;
}

Status error_status(const GError *error)
{
    return error->domain == RAFTER_ERROR ? (Status)error->code : STATUS_FAILED;
}
