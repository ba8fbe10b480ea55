/* The files suite: a file system's bandwidths and rates. */
#include "suites/files/parts.h"

const Suite files_suite = {
    .name = FILES_SUITE,
    .summary = "a file system's bandwidth, random reads, creates and shared files; needs --dir",
    .method =
        "Files are read and overwritten with direct I/O, and every timing of writes ends with a flush. "
        "Shared files go through MPI-IO, and are dropped from the page cache before they are read. A rate "
        "is that of the median sample, and a roof is one node's best case. What is read back is checked.",
    .options = files_options,
    .worker = "rafter-files",
    .parallel_worker = "rafter-files-mpi",
    .needs = "a C compiler, and for ranks an MPI compiler",
    .role = ROLE_THREADED,
    .seconds = {11, 40, 180},
    .keys = &files_keys,
    .fit = fit_files,
    .remark = files_remark,
    .summarize = files_summarize,
    .draw = files_draw,
};
