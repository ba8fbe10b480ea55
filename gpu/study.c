/* Sweeps the memory study over working set, mode and reuse, and leaves out the cells that would not fit its
 * time. A column is one mode at one working set; only one holds memory at a time. */
#include <math.h>

#include "common/size.h"
#include "gpu/cycle.h"
#include "gpu/parts.h"

#define SMALLEST (4 * KIB)
#define SAMPLE_SECONDS 0.001
enum { GROWTH = 4, MOST_ROWS = 16, LEAST_SAMPLES = 3, MOST_SAMPLES = 15 };
/* A cell's samples, and the cycle that calibrates it. */
enum { LEAST_RUNS = LEAST_SAMPLES + 1 };

/* Zero-copy costs the most, so it comes last and gets the time that the others leave. */
static const Mode modes[] = {{"pinned", MEMORY_PINNED, false},
                             {"pageable", MEMORY_PAGEABLE, false},
                             {"prefetch", MEMORY_MANAGED, true},
                             {"unified", MEMORY_MANAGED, false},
                             {"zero_copy", MEMORY_MAPPED, false}};
enum { MODES = sizeof modes / sizeof *modes };

/* What a mode took at the previous working set. INFINITY where it was not measured. */
typedef struct {
    double cycle_seconds[MOST_ROWS];
    double setup_seconds; /* allocating and filling; verifying takes about as long again */
    bool is_unsupported, is_out_of_memory;
} History;

typedef struct {
    Session *session;
    uint32_t reuses[MOST_ROWS];
    int rows;
    History history[MODES];
} Study;

typedef struct {
    Study *study;
    const Mode *mode;
    History *history;
    uint64_t size;
    double deadline;
} Column;

static CaseLabel cell_label(const Column *column, int row)
{
    CaseLabel label = session_label(column->study->session, GPU_TEST_STUDY, "update");
    label.variant = column->mode->name;
    label.size = column->size;
    label.bytes = 2 * (double)column->size * column->study->reuses[row];
    case_label_add(&label, "reuse", column->study->reuses[row]);
    return label;
}

static void leave_unmeasured(const Column *column, int first_row)
{
    for (int row = first_row; row < column->study->rows; row++) {
        CaseLabel label = cell_label(column, row);
        record_case(column->study->session->writer, &label);
        column->history->cycle_seconds[row] = INFINITY;
    }
}

/* A cycle grows no faster than its working set, nor than its launches. */
static double least_cell_seconds(const Column *column, int row)
{
    const double *seconds = column->history->cycle_seconds;
    const uint32_t *reuses = column->study->reuses;
    double cycle = (double)GROWTH * seconds[row];
    if (row > 0)
        cycle = fmin(cycle, seconds[row - 1] * reuses[row] / reuses[row - 1]);
    return (double)LEAST_RUNS * fmax(cycle, SAMPLE_SECONDS);
}

static bool measure_cells(const Column *column, Cycle *cycle)
{
    Session *session = column->study->session;
    int row = 0, rows = column->study->rows;
    for (; row < rows; row++) {
        double left = column->deadline - column->history->setup_seconds - session_now(session);
        if (row > 0 && least_cell_seconds(column, row) > left)
            break;
        Case item = {
            .label = cell_label(column, row), .run = cycle_run, .context = cycle, .stays_warm = true};
        /* Further samples get only a small part of the time, which later rows need more. */
        Schedule schedule = {.seconds = left / (12 * rows),
                             .sample_seconds = SAMPLE_SECONDS,
                             .samples_per_visit = 1,
                             .least_visits = LEAST_SAMPLES,
                             .most_visits = MOST_SAMPLES};
        cycle->reuses = column->study->reuses[row];
        if (!sampler_run(&item, 1, &schedule, session->team, session->writer, session->failure))
            return false;
        column->history->cycle_seconds[row] = item.best_seconds;
    }
    leave_unmeasured(column, row);
    return true;
}

static bool measure_column(const Column *column)
{
    Session *session = column->study->session;
    History *history = column->history;
    double started = session_now(session);
    if (history->is_out_of_memory ||
        started + 2 * GROWTH * history->setup_seconds + least_cell_seconds(column, 0) > column->deadline) {
        leave_unmeasured(column, 0);
        return true;
    }
    Cycle cycle;
    bool ok = cycle_open(&cycle, session, column->mode, column->size);
    history->setup_seconds = session_now(session) - started;
    if (!ok && session->failure->status == STATUS_UNAVAILABLE) {
        record_note(session->writer, "On %s, the mode %s is unmeasured from %s on: %s.", session->name,
                    column->mode->name, size_text((double)column->size).text, session->failure->message);
        history->is_out_of_memory = ok = true;
        leave_unmeasured(column, 0);
    } else {
        ok = ok && measure_cells(column, &cycle) && cycle_verify(&cycle);
    }
    cycle_close(&cycle);
    return ok;
}

static const char *missing_feature(const DeviceInfo *info, const Mode *mode)
{
    if (mode->kind == MEMORY_MAPPED && !info->maps_host_memory)
        return "map host memory";
    if (mode->kind == MEMORY_MANAGED && !info->manages_memory)
        return "use managed memory";
    return mode->prefetches && !info->prefetches ? "prefetch managed memory" : NULL;
}

/* 1, 2, 5, 10 and so on, and last the most that was asked for. */
static void choose_reuses(Study *study)
{
    static const uint32_t digits[] = {1, 2, 5};
    uint32_t most = (uint32_t)study->session->settings->most_reuses;
    for (uint32_t reuse = 1, decade = 1; reuse < most; reuse = digits[study->rows % 3] * decade) {
        study->reuses[study->rows++] = reuse;
        decade *= study->rows % 3 == 0 ? 10 : 1;
    }
    study->reuses[study->rows++] = most;
}

bool measure_study(Session *session)
{
    Study study = {.session = session};
    choose_reuses(&study);
    int supported = 0;
    for (int m = 0; m < MODES; m++) {
        const char *missing = missing_feature(&session->info, &modes[m]);
        study.history[m].is_unsupported = missing != NULL;
        supported += !missing;
        if (missing)
            record_note(session->writer, "On %s, the mode %s was skipped: the device cannot %s.",
                        session->name, modes[m].name, missing);
    }
    uint64_t largest = session->settings->study_size;
    for (uint64_t size = SMALLEST; size <= largest; size *= GROWTH) {
        /* A size may take half of what is left, and the last all of it. */
        double end = session_now(session) + session_seconds_left(session) / (size * GROWTH > largest ? 1 : 2);
        for (int m = 0, waiting = supported; m < MODES; m++) {
            if (study.history[m].is_unsupported)
                continue;
            double now = session_now(session);
            if (!measure_column(
                    &(Column){&study, &modes[m], &study.history[m], size, now + (end - now) / waiting--}))
                return false;
        }
    }
    return true;
}
