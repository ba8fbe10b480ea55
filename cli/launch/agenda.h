/* The suites of one run: checks that each can start, then runs them in turn. */
#ifndef RAFTER_AGENDA_H
#define RAFTER_AGENDA_H

#include "cli/launch/config.h"
#include "cli/launch/launch.h"

typedef struct {
    const Suite *suite;
    char *plan;    /* what its dry run printed */
    char *skipped; /* why it cannot run here, or NULL */
    bool is_named; /* by the user */
    bool failed;   /* it should have been able to, so the run's status is a failure */
} AgendaItem;

typedef struct {
    Config *config;
    Launch launch;
    const char *profile;
    GArray *items;
    double launch_seconds; /* what starting and ending all the workers takes */
} Agenda;

/* Fills the items from a list such as "roofs,mpi", or with NULL from all suites, by a dry run of each worker.
 * Bad input fails, and so does a named suite that cannot run here. Call agenda_clear whatever it returns. */
bool agenda_prepare(Agenda *agenda, const char *names, GError **error);
void agenda_clear(Agenda *agenda);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Agenda, agenda_clear)

/* Scales the suites' budgets so that the whole run takes `seconds`, of which `spent` are gone. */
void agenda_fit_time(Agenda *agenda, double seconds, double spent);

/* True when a suite that will run has the option. */
bool agenda_uses(const Agenda *agenda, const char *option);

void agenda_print(const Agenda *agenda);

/* Writes the samples into the run's folder. A suite that fails does not stop the others; the first such error
 * is returned at the end. */
bool agenda_run(Agenda *agenda, const char *folder, GError **error);

#endif
