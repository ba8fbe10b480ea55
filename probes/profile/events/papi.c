/* The events, on PAPI. */
#include <papi.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "probes/profile/events.h"

static char names[PROFILE_MOST_EVENTS][PROFILE_EVENT_NAME_BYTES];
static size_t count;

/* Unlike pthread_self, it is new in a forked child. */
static unsigned long thread_number(void)
{
    return (unsigned long)syscall(SYS_gettid);
}

static void destroy(int set)
{
    PAPI_cleanup_eventset(set);
    PAPI_destroy_eventset(&set);
}

static bool try_event(int set, const char *word, size_t length, ProfileHeader *header)
{
    bool is_optional = word[0] == '?';
    snprintf(names[count], sizeof *names, "%.*s", (int)length - is_optional, word + is_optional);
    int status = PAPI_add_named_event(set, names[count]);
    if (status == PAPI_OK)
        count++;
    else if (!is_optional)
        snprintf(header->problem, sizeof header->problem,
                 "PAPI cannot count %s: %s; papi_avail and papi_native_avail list its events", names[count],
                 PAPI_strerror(status));
    return status == PAPI_OK || is_optional;
}

static size_t choose(const char *list, ProfileHeader *header)
{
    int set = PAPI_NULL;
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT ||
        PAPI_thread_init(thread_number) != PAPI_OK || PAPI_create_eventset(&set) != PAPI_OK) {
        snprintf(header->problem, sizeof header->problem, "PAPI did not start, so no events were counted");
        return 0;
    }
    bool ok = true;
    for (size_t length = 0; ok && *list && count < PROFILE_MOST_EVENTS;
         list += length + (list[length] == ',')) {
        length = strcspn(list, ",");
        ok = try_event(set, list, length, header);
    }
    destroy(set);
    count = ok ? count : 0;
    memcpy(header->events, names, count * sizeof *names);
    return count;
}

static int start(void)
{
    int set = PAPI_NULL, status = PAPI_create_eventset(&set);
    for (size_t i = 0; status == PAPI_OK && i < count; i++)
        status = PAPI_add_named_event(set, names[i]);
    if (status == PAPI_OK && PAPI_start(set) == PAPI_OK)
        return set;
    destroy(set);
    return -1;
}

static bool read_totals(int set, long long *totals)
{
    return PAPI_read(set, totals) == PAPI_OK;
}

static void stop(int set)
{
    PAPI_stop(set, NULL);
    destroy(set);
    PAPI_unregister_thread();
}

const EventOperations rafter_events = {choose, start, read_totals, stop};
