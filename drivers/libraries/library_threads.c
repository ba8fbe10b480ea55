/* Pins a library's threads, and reads the scheduler's account of them. */
#include "drivers/libraries/library_threads.h"

#include <dirent.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Stops at one more than `most`. Returns whether the list has changed. */
static bool list_threads(LibraryThreads *threads, int most)
{
    DIR *listing = opendir("/proc/self/task");
    if (!listing)
        return false;
    int before = threads->count;
    bool differs = false;
    threads->count = 0;
    for (const struct dirent *entry = NULL; threads->count <= most && (entry = readdir(listing));) {
        if (entry->d_name[0] == '.')
            continue;
        pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        differs = differs || threads->ids[threads->count] != id;
        threads->ids[threads->count++] = id;
    }
    closedir(listing);
    return differs || threads->count != before;
}

/* A thread that has been joined stays listed for a moment, so one listing does not show that a library keeps
 * it. */
void library_threads_pin(LibraryThreads *threads, const Gang *gang)
{
    bool pins = !list_threads(threads, gang->count) && threads->count == gang->count;
    for (int i = 0; pins != threads->are_pinned && i < threads->count; i++)
        gang_confine(gang, pins ? i : 0, pins ? 1 : gang->count, threads->ids[i]);
    threads->are_pinned = pins;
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
