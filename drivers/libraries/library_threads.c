/* Pins a library's threads, and reads the scheduler's account of them. */
#include "drivers/libraries/library_threads.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void library_threads_pin(LibraryThreads *threads, const Gang *gang)
{
    DIR *listing = opendir("/proc/self/task");
    if (!listing)
        return;
    for (const struct dirent *entry = NULL; threads->count <= gang->count && (entry = readdir(listing));)
        if (entry->d_name[0] != '.')
            threads->ids[threads->count++] = (pid_t)strtol(entry->d_name, NULL, 10);
    closedir(listing);
    for (int i = 0; threads->count == gang->count && i < threads->count; i++)
        gang_confine(gang, i, 1, threads->ids[i]);
}

/* The file holds the nanoseconds on a CPU, and then those spent waiting for one. */
static double seconds_waited(pid_t thread)
{
    char path[64], line[96];
    snprintf(path, sizeof path, "/proc/self/task/%d/schedstat", (int)thread);
    FILE *file = fopen(path, "r");
    if (!file)
        return 0;
    const char *second = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    fclose(file);
    return second ? strtod(second, NULL) * 1e-9 : 0;
}

double library_threads_waited(LibraryThreads *threads)
{
    double longest = 0;
    for (int i = 0; i < threads->count; i++) {
        double total = seconds_waited(threads->ids[i]);
        longest = fmax(longest, total - threads->waited_seconds[i]);
        threads->waited_seconds[i] = total;
    }
    return longest;
}
