/* The files workers: rafter-files, and with ranks rafter-files-mpi. */
#include <math.h>
#include <signal.h>
#include <stdlib.h>

#include "drivers/files/cases.h"
#include "drivers/harness/worker_main.h"

typedef struct {
    Janitor janitor;
    double started;
    FilesPlan plan;
} FilesWork;

static bool plan(void *state, const Assignment *assignment, Failure *failure)
{
    FilesWork *work = state;
    FilesSettings *settings = assignment->settings;
    work->started = assignment->started;
    bool ok = files_plan_make(&work->plan, assignment->team, settings, failure);
    /* Among the recorded settings, a random name would make any two runs differ. */
    settings->scratch = NULL;
    return ok;
}

static bool print(void *state, FILE *out, Failure *failure)
{
    files_plan_print(&((const FilesWork *)state)->plan, out);
    return true;
}

static bool measure_in(const Folder *folder, const FilesWork *work, Writer *writer, Failure *failure)
{
    const FilesPlan *files = &work->plan;
    Stock *stock = calloc(1, sizeof *stock);
    if (!stock)
        abort();
    folder_describe(folder, files, writer);
    double began = team_seconds();
    bool ok = stock_open(stock, files, folder, writer, failure);
    /* The last check takes about as long as the filling did. */
    double now = team_seconds(), budget = files->settings->worker.seconds;
    double taken = team_maximum(files->team, TEAM_WORLD, (now - work->started) + (now - began));
    ok = ok && cases_measure(stock, fmax(budget / 4, budget - taken), writer, failure) &&
         stock_check(stock, failure);
    stock_close(stock);
    free(stock);
    return ok;
}

static bool measure(void *state, Writer *writer, Failure *failure)
{
    FilesWork *work = state;
    Folder folder;
    Failure later;
    bool ok = folder_make(&folder, &work->plan, &work->janitor, failure) &&
              measure_in(&folder, work, writer, failure);
    return folder_remove(&folder, work->plan.team, ok ? failure : &later) && ok;
}

int main(int argc, char **argv)
{
    static const WorkerSuite suite = {FILES_SUITE, files_options, sizeof(FilesSettings), NULL};
    static const WorkerSuite *const suites[] = {&suite, NULL};
    static const Worker worker = {.purpose = "Measures a file system, and writes samples for rafter fit.",
                                  .threads = TEAM_MANY_THREADS,
                                  .suites = suites,
                                  .plan = plan,
                                  .print = print,
                                  .measure = measure};
    /* A limit on the size of files is then an error like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    FilesWork work = {.janitor = janitor_start()};
    int status = worker_main(&worker, &work, argc, argv);
    janitor_dismiss(&work.janitor);
    return status;
}
