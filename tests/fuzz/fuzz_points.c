/* Fuzzes the readers of application points, and their chart. */
#include "formats/points/points.h"
#include "plots/roofline/chart_roofline.h"
#include "suites/suites.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Points) points = text ? points_parse(&(PointsText){"input", text}, 1, NULL, NULL) : NULL;
    if (!points)
        return 0;
    g_autoptr(Machine) machine = machine_new("made up", suites_vocabulary);
    machine_add(machine, key_of("cpu.fp64.peak"), (Figure){.value = 1e11, .unit = UNIT_FLOPS_PER_SECOND});
    machine_add(machine, key_of("cpu.dram.bandwidth"),
                (Figure){.value = 4e10, .unit = UNIT_BYTES_PER_SECOND});
    g_autoptr(Roofline) roofline = points_roofline(points, machine, &(RoofChoice){0}, NULL);
    if (roofline)
        chart_free(chart_rooflines((const Roofline *[]){roofline}, 1, points, "input"));
    return 0;
}
