/* Fuzzes the readers of application points, and their chart. */
#include "formats/points/points.h"
#include "plots/roofline/chart_roofline.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Points) points = text ? points_parse(&(PointsText){"input", text}, 1, NULL, NULL) : NULL;
    if (!points)
        return 0;
    g_autoptr(Machine) machine = fuzz_machine();
    g_autoptr(Roofline) roofline = points_roofline(points, machine, &(RoofChoice){0}, NULL);
    if (roofline)
        chart_free(chart_rooflines((const Roofline *[]){roofline}, 1, points, "input"));
    return 0;
}
