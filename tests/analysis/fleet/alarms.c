/* For the benchmarks: prints how one kind of trial ends over many seeds.
 *   fleet SEEDS NODES SLOW SCATTER FAULT REACH IS_ONE_FIGURE
 *   history SEEDS RUNS RUNS_AFTER NOISE CHANGE ODD_SHARE CORRELATION
 * gives the percentages of missed faults, of misdated ones, and of trials with a false alarm. */
#include <stdio.h>

#include "tests/analysis/fleet/trials.h"

enum { NUMBERS = 7 };

int main(int argc, char **argv)
{
    double at[NUMBERS];
    if (argc != 2 + NUMBERS)
        return 2;
    for (int i = 0; i < NUMBERS; i++)
        at[i] = g_ascii_strtod(argv[2 + i], NULL);
    Tally tally =
        g_str_equal(argv[1], "fleet")
            ? try_fleets((FleetTrial){(int)at[1], (int)at[2], at[3], at[4], at[5], at[6] > 0}, (guint32)at[0])
            : try_histories((HistoryTrial){(int)at[1], (int)at[2], at[3], at[4], at[5], at[6]},
                            (guint32)at[0]);
    printf("%g %g %g\n", 100.0 * tally.missed / MAX(1, tally.planted),
           100.0 * tally.misdated / MAX(1, tally.planted), 100 * tally.false_alarms / at[0]);
    return 0;
}
