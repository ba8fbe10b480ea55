#include "cli/commands/commands.h"

bool command_place(int argc, char **argv, GError **error)
{
    return error_set(error, STATUS_FAILED, "not built");
}
