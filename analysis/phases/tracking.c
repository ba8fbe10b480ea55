/* Follows phases from trace to trace by what more ranks or a larger problem leave as it is. */
#include "analysis/phases/found.h"

/* The distance at which two phases are taken for different code. */
#define MOST_DISTANCE 2.0

/* A phase where it was last seen. */
typedef struct {
    const Phases *run;
    const Phase *phase;
} Sighting;

static double share_of(Sighting sighting)
{
    return sighting.phase->tally.seconds / sighting.run->total.seconds;
}

static double bursts_per_rank(Sighting sighting)
{
    return sighting.phase->tally.bursts / sighting.run->ranks;
}

/* Weighted by time, so it grows with the number of iterations and with little else. */
static double usual_log_bursts(const Phases *run)
{
    double sum = 0, seconds = 0;
    for (int i = 0; i < run->count; i++) {
        sum += run->phases[i].tally.seconds * log(bursts_per_rank((Sighting){run, &run->phases[i]}));
        seconds += run->phases[i].tally.seconds;
    }
    return sum / seconds;
}

/* How many of the phases with about as many bursts come before it. */
static int turn_of(Sighting sighting)
{
    int turn = 0;
    for (const Phase *other = sighting.run->phases; other < sighting.run->phases + sighting.run->count;
         other++)
        turn += other->arrival < sighting.phase->arrival &&
                fabs(log(other->tally.bursts / sighting.phase->tally.bursts)) < 0.4;
    return turn;
}

static double distance_between(Sighting a, Sighting b)
{
    double more_bursts = log(bursts_per_rank(a) / bursts_per_rank(b));
    double more_iterations = usual_log_bursts(a.run) - usual_log_bursts(b.run);
    double distance = 1.5 * fmin(fabs(more_bursts), fabs(more_bursts - more_iterations)) +
                      0.3 * fabs(log(share_of(a) / share_of(b))) + (turn_of(a) != turn_of(b) ? 0.7 : 0);
    double rates =
        tally_instructions_per_cycle(&a.phase->tally) / tally_instructions_per_cycle(&b.phase->tally);
    if (isfinite(rates))
        distance += 3 * fabs(log(rates));
    if (a.phase->fold && b.phase->fold)
        distance += g_str_equal(phase_function(a.phase), phase_function(b.phase)) ? -1 : 1;
    return distance;
}

/* Pairs the nearest first. A track's number is its position plus one. */
static void join_tracks(GArray *tracks, Phases *run)
{
    for (int i = 0; i < run->count; i++)
        run->phases[i].number = 0;
    for (;;) {
        double least = MOST_DISTANCE;
        Phase *nearest = NULL;
        guint track = 0;
        for (guint t = 0; t < tracks->len; t++)
            for (int i = 0; i < run->count && g_array_index(tracks, Sighting, t).run != run; i++) {
                double distance =
                    distance_between(g_array_index(tracks, Sighting, t), (Sighting){run, &run->phases[i]});
                if (run->phases[i].number == 0 && distance < least) {
                    least = distance;
                    nearest = &run->phases[i];
                    track = t;
                }
            }
        if (!nearest)
            break;
        nearest->number = (int)track + 1;
        g_array_index(tracks, Sighting, track) = (Sighting){run, nearest};
    }
    for (int i = 0; i < run->count; i++)
        if (run->phases[i].number == 0) {
            g_array_append_val(tracks, ((Sighting){run, &run->phases[i]}));
            run->phases[i].number = (int)tracks->len;
        }
}

typedef struct {
    Phases *run;
    const char *name;
} NamedRun;

static int fewest_ranks_first(const void *a, const void *b)
{
    uint32_t first = ((const NamedRun *)a)->run->ranks, second = ((const NamedRun *)b)->run->ranks;
    return (first > second) - (first < second);
}

static void add_track(Table *table, const GArray *runs, int number)
{
    double first_seconds = 0;
    for (guint r = 0; r < runs->len; r++) {
        NamedRun named = g_array_index(runs, NamedRun, r);
        for (const Phase *phase = named.run->phases; phase < named.run->phases + named.run->count; phase++) {
            if (phase->number != number)
                continue;
            table_row(table, "%s", first_seconds > 0 ? "" : text_of("%d", number).text);
            first_seconds = first_seconds > 0 ? first_seconds : phase->tally.seconds;
            table_cell(table, "%s", named.name);
            table_cell(table, "%u", named.run->ranks);
            phase_add_cells(table, named.run, phase);
            table_cell(table, "%.2f", phase->tally.seconds / first_seconds);
        }
    }
}

Table *phases_track(Phases *const *runs, const char *const *names, guint count)
{
    g_autoptr(GArray) ordered = g_array_new(FALSE, FALSE, sizeof(NamedRun));
    for (guint i = 0; i < count; i++)
        if (runs[i] && runs[i]->count > 0)
            g_array_append_val(ordered, ((NamedRun){runs[i], names[i]}));
    if (ordered->len < 2)
        return NULL;
    g_array_sort(ordered, fewest_ranks_first);
    g_autoptr(GArray) tracks = g_array_new(FALSE, FALSE, sizeof(Sighting));
    for (guint r = 0; r < ordered->len; r++)
        join_tracks(tracks, g_array_index(ordered, NamedRun, r).run);
    Table *table =
        table_new("Phases across the traces", "phase|trace|>ranks|>share|>burst|>instructions|>IPC|>growth");
    for (guint t = 0; t < tracks->len; t++)
        add_track(table, ordered, (int)t + 1);
    table_sentence(table,
                   "Growth is the phase's time summed over all ranks, against its first trace. On the same "
                   "problem, a phase that scales perfectly stays at 1.");
    return table;
}
