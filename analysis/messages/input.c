/* Tells traces from matrices, and reads them. */
#include "analysis/messages/input.h"

#include "formats/traffic/traffic_file.h"

Traffic *input_traffic(const char *path, GError **error)
{
    return traffic_file_read(path, error);
}

GStrv input_sources(const char *path)
{
    return traffic_file_sources(path);
}
