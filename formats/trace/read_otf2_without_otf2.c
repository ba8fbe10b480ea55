/* Stands in for the OTF2 reader where its library is missing. */
#include "formats/trace/readers.h"

Trace *read_otf2(const char *path, const TraceListener *listener, GError **error)
{
    error_set(error, STATUS_BAD_INPUT,
              "this Rafter was built without OTF2; install its library (libopen-trace-format2-dev on Debian) "
              "and build again");
    return NULL;
}
