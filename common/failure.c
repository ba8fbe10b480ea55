/* Records and reports a worker's failure. */
#include "common/failure.h"

#include <stdarg.h>
#include <stdio.h>

bool fail(Failure *failure, Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    failure->status = status;
    return false;
}

int failure_report(const Failure *failure)
{
    if (failure->status != STATUS_DONE && failure->message[0])
        fprintf(stderr, "%s: %s\n", failure->status == STATUS_UNAVAILABLE ? "unavailable" : "error",
                failure->message);
    return (int)failure->status;
}
