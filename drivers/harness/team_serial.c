/* The team of one process. */
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "drivers/harness/team.h"

void team_start(Team *team, TeamThreads threads, int *argc, char ***argv)
{
    *team = (Team){.size = {1, 1}};
    gethostname(team->host, sizeof team->host - 1);
}

void team_stop(Team *team)
{
}

double team_seconds(void)
{
    return clock_seconds();
}

void team_barrier(const Team *team, TeamScope scope)
{
}

double team_maximum(const Team *team, TeamScope scope, double value)
{
    return value;
}

void team_gather(const Team *team, TeamScope scope, const void *mine, size_t bytes, void *all)
{
    memcpy(all, mine, bytes);
}
