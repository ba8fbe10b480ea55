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

const char *failure_prefix(Status status)
{
    if (status == STATUS_UNAVAILABLE)
        return "rafter worker: unavailable: ";
    return status == STATUS_BAD_INPUT ? "rafter worker: input error: " : "rafter worker: error: ";
}

int failure_report(const Failure *failure)
{
    if (failure->status != STATUS_DONE && failure->message[0])
        fprintf(stderr, "%s%s\n", failure_prefix(failure->status), failure->message);
    return (int)failure->status;
}
