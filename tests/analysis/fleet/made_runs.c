/* Writes runs that scatter around a given one, as FOLDER/0000.json and on, one night apart from 2026-01-01.
 *   made-runs MACHINE.json FOLDER nodes|nights COUNT SCATTER [FIRST:LAST:PATTERN:FACTOR]...
 * Nodes are named n0000 and on. Each fault scales the matching figures of the runs from FIRST to LAST. */
#include <stdlib.h>

#include "base/file.h"
#include "model/machine_file.h"
#include "suites/suites.h"
#include "tests/analysis/fleet/trials.h"

enum { FIRST_FAULT = 6, MOST_BYTES = 1 << 24 };

static double fault_factor(char **faults, long run, const char *key)
{
    double factor = 1;
    for (; *faults; faults++) {
        g_auto(GStrv) parts = g_strsplit(*faults, ":", 4);
        if (run >= strtol(parts[0], NULL, 10) && run <= strtol(parts[1], NULL, 10) &&
            g_pattern_match_simple(parts[2], key))
            factor *= g_ascii_strtod(parts[3], NULL);
    }
    return factor;
}

int main(int argc, char **argv)
{
    g_autofree char *text = argc >= FIRST_FAULT ? file_read_text(argv[1], MOST_BYTES, NULL) : NULL;
    if (!text || g_mkdir_with_parents(argv[2], 0777) != 0)
        return 2;
    g_autoptr(Machine) model = machine_parse(text, suites_vocabulary, NULL),
                       machine = machine_parse(text, suites_vocabulary, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (long run = 0; machine && run < strtol(argv[4], NULL, 10); run++) {
        if (g_str_equal(argv[3], "nodes"))
            machine->name = machine_text(machine, "n%04ld", run);
        facts_set_text(
            machine->provenance, "date",
            machine_time_text(machine_time_of("2026-01-01T02:00:00Z") + 86400.0 * (double)run, "%FT%TZ")
                .text);
        for (guint i = 0; i < machine->figures->len; i++) {
            Figure *figure = machine->figures->pdata[i];
            const Figure *usual = model->figures->pdata[i];
            double factor = (1 + g_ascii_strtod(argv[5], NULL) * random_normal(random)) *
                            fault_factor(argv + FIRST_FAULT, run, figure->key);
            figure->value = usual->value * factor;
            figure->low = usual->low * factor;
            figure->high = usual->high * factor;
        }
        g_autofree char *path = g_strdup_printf("%s/%04ld.json", argv[2], run), *json = NULL;
        g_autoptr(json_t) root = machine_to_json(machine);
        json = json_text(root);
        /* Without waiting for the disk. */
        g_autoptr(FILE) file = fopen(path, "we");
        if (!file || fputs(json, file) < 0)
            return 1;
    }
    return machine ? 0 : 2;
}
