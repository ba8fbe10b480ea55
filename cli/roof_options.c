/* Turns those options into points and a roofline. */
#include "cli/roof_options.h"

#include "formats/points/points.h"

void placing_clear(Placing *placing)
{
    g_strfreev(placing->files);
    g_strfreev(placing->tensor_flops);
    g_strfreev(placing->overrides);
    g_free(placing->device);
    g_free(placing->precision);
    g_free(placing->ceiling);
    g_free(placing->level);
}

static bool names_points(const char *operand)
{
    return g_str_has_suffix(operand, ".csv") || g_str_has_suffix(operand, ".txt");
}

bool placing_read(const Placing *placing, GStrv operands, Points **points, GError **error)
{
    if (!placing->files)
        return !placing->tensor_flops || error_set(error, STATUS_BAD_INPUT, "--tensor-flops needs --points");
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (char **file = placing->files; *file; file++)
        g_ptr_array_add(paths, g_strdup(*file));
    char **kept = operands;
    for (char **operand = operands; *operand; operand++)
        if (names_points(*operand) && (kept > operands || operand[1]))
            g_ptr_array_add(paths, *operand);
        else
            *kept++ = *operand;
    *kept = NULL;
    g_ptr_array_add(paths, NULL);
    *points = points_read((char **)paths->pdata, placing->tensor_flops, error);
    return *points != NULL;
}

RoofChoice placing_choice(const Placing *placing)
{
    return (RoofChoice){placing->device, placing->precision, placing->ceiling, placing->level};
}

Roofline *placing_roofline(const Placing *placing, const Machine *machine, const Points *points,
                           GError **error)
{
    RoofChoice choice = placing_choice(placing);
    return points_roofline(points, machine, &choice, error);
}
