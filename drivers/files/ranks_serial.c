/* A lone process waits for nobody and shares no file. */
#include "drivers/files/ranks.h"

void ranks_rest(void)
{
}

void ranks_open_shared(Stream *stream, const Team *team, const char *name, Striping striping)
{
    stream_fail(stream, "share", "this worker has no MPI");
}
