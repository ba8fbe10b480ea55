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

Status error_status(const GError *error)
{
    return error->domain == RAFTER_ERROR ? (Status)error->code : STATUS_FAILED;
}
