/* The table of the files worker's settings. */
#include "drivers/files/settings.h"

#define AT(field) offsetof(FilesSettings, field)

const Option files_options[] = {
    WORKER_OPTIONS("40"),
    {"dir", OPTION_TEXT, AT(dir), NULL, 0, 0, NULL, "a folder on the file system to measure"},
    {"scratch", OPTION_TEXT, AT(scratch), NULL, 0, 0, NULL,
     "the name of the folder to make in it (default, and always under rafter run: a random one)"},
    {"threads", OPTION_INTEGER, AT(threads), NULL, 1, 1e6, NULL,
     "the most writers on one node, up to 256 (default: one per CPU, from 4 to 16)"},
    {"largest", OPTION_SIZE, AT(largest), "16MiB", 0x1p12, 0x1p30, NULL, "the largest transfer"},
    {"file-size", OPTION_SIZE, AT(file_size), "256MiB", 0x1p16, 0x1p40, NULL,
     "the most that each writer's file holds"},
    {"most-stripes", OPTION_INTEGER, AT(most_stripes), "64", 1, MOST_STRIPES, NULL,
     "the highest stripe count to try on Lustre"},
    {"sample-seconds", OPTION_NUMBER, AT(sample_seconds), NULL, 1e-6, 60, NULL,
     "the length of one timing (default: from the budget)"},
    {"visits", OPTION_INTEGER, AT(visits), NULL, 1, 1e6, NULL,
     "end when every case has been visited this often (default: use the whole budget)"},
    OPTIONS_END,
};
