/* What all parts of the recorder know of the job. */
#include "probes/mpi/job.h"

#include <stdio.h>

Job job;

Path job_file(const char *subfolder, const char *suffix)
{
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%.16s/%d%.16s", job.folder, subfolder, job.rank, suffix);
    return path;
}
