/* The files suite's keys. */
#include "suites/files/parts.h"

const FilesName files_directions[] = {{KERNEL_READ, "read"}, {KERNEL_WRITE, "write"}, {NULL, NULL}};
const FilesName files_operations[] = {{KERNEL_RANDOM_READ, "random 4 KiB reads"},
                                      {"create", "creates"},
                                      {"stat", "stats"},
                                      {"delete", "deletes"},
                                      {NULL, NULL}};
const FilesName files_sharings[] = {{VARIANT_PER_RANK, "a file each"},
                                    {VARIANT_INDEPENDENT, "shared, independent"},
                                    {VARIANT_COLLECTIVE, "shared, collective"},
                                    {NULL, NULL}};

static const KeyRow rows[] = {
    {"files.read.bandwidth", UNIT_BYTES_PER_SECOND, .roles = KEY_MAIN | KEY_HEADLINE, .label = "File reads",
     .meaning = "one node's, past the page cache, at the best transfer size and number of writers"},
    {"files.write.bandwidth", UNIT_BYTES_PER_SECOND, .roles = KEY_MAIN | KEY_HEADLINE, .label = "File writes",
     .meaning = "the same for writes, with the flush counted"},
    {"files.random_read.rate", UNIT_PER_SECOND, .roles = KEY_MAIN,
     .meaning = "reads of 4 KiB at random places, by all writers; with @threads=1, by one"},
    {"files.{create,stat,delete}.rate", UNIT_PER_SECOND, .roles = KEY_MAIN,
     .meaning = "of empty files, likewise"},
    {"files.per_rank.{read,write}.bandwidth", UNIT_BYTES_PER_SECOND, .roles = KEY_MAIN,
     .meaning = "of all ranks together, with a file each"},
    {"files.{independent,collective}.{read,write}.bandwidth", UNIT_BYTES_PER_SECOND, .roles = KEY_MAIN,
     .meaning = "the same in one shared file, through MPI-IO"},
    {"files.stripe.count", UNIT_COUNT, .roles = KEY_UNRANKED,
     .meaning = "on Lustre, the fewest stripes that come within 5% of the best collective write"},
    {"files.stripe.size", UNIT_BYTES, .roles = KEY_UNRANKED, .meaning = "their smallest size that does"},
    {"files.stripe.bandwidth", UNIT_BYTES_PER_SECOND,
     .meaning = "of the collective write with those stripes"},
    {"files.{read,write}.sizes", UNIT_BYTES_PER_SECOND, .roles = KEY_CURVE,
     .meaning = "bandwidth by transfer size, for @threads=N"},
    {"files.{read,write}.writers", UNIT_BYTES_PER_SECOND, .roles = KEY_CURVE,
     .meaning = "bandwidth by writers, at the size that all counts were measured with"},
    {"files.stripes.{n}", UNIT_BYTES_PER_SECOND, .roles = KEY_CURVE,
     .meaning = "bandwidth by stripe count, for stripes of n bytes"},
    {"files.{folder,system}", UNIT_COUNT, .roles = KEY_TEXT, .meaning = "what was measured, and its type"},
    {"files.access", UNIT_COUNT, .roles = KEY_TEXT,
     .meaning = "direct; buffered where that is refused; cached where a cache cannot be emptied; or memory"},
    {.pattern = NULL},
};

const KeyTable files_keys = {.rows = rows};
