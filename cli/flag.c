/* Turns an option's failure into the front end's error. */
#include "cli/flag.h"

bool flag_read(const Option *option, const char *text, void *target, GError **error)
{
    Failure failure;
    return !text || option_set(option, text, target, &failure) ||
           error_set(error, failure.status, "%s", failure.message);
}

bool flag_read_count(const char *name, const char *text, int most, int *count, GError **error)
{
    return flag_read(&(Option){.name = name, .type = OPTION_INTEGER, .least = 1, .most = most}, text, count,
                     error);
}
