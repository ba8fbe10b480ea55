#include "cli/commands/commands.h"

bool command_predict_trace(int argc, char **argv, GError **error)
{
    return error_set(error, STATUS_FAILED, "not built");
}
