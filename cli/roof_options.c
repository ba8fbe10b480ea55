/* Turns those options into points and a roofline. */
#include "cli/roof_options.h"

#include "cli/flag.h"
#include "formats/points/points.h"

void roof_options_clear(RoofOptions *options)
{
    g_strfreev(options->files);
    g_strfreev(options->tensor_flops);
    g_strfreev(options->overrides);
    g_free(options->device);
    g_free(options->precision);
    g_free(options->ceiling);
    g_free(options->level);
    g_free(options->flops_row);
    g_free(options->threads);
}

static bool names_points(const char *operand)
{
    return g_str_has_suffix(operand, ".csv") || g_str_has_suffix(operand, ".txt");
}

bool roof_options_threads(const RoofOptions *options, int *threads, GError **error)
{
    *threads = 0;
    return !options->threads || flag_read_count("--threads", options->threads, G_MAXUINT16, threads, error);
}

bool roof_options_points(const RoofOptions *options, GStrv operands, Points **points, GError **error)
{
    int threads = 0;
    if (!roof_options_threads(options, &threads, error))
        return false;
    if (!options->files)
        return (!options->tensor_flops && !options->flops_row) ||
               error_set(error, STATUS_BAD_INPUT, "--%s needs --points",
                         options->flops_row ? "flops-row" : "tensor-flops");
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (char **file = options->files; *file; file++)
        g_ptr_array_add(paths, g_strdup(*file));
    char **kept = operands;
    for (char **operand = operands; *operand; operand++)
        if (names_points(*operand) && (kept > operands || operand[1]))
            g_ptr_array_add(paths, *operand);
        else
            *kept++ = *operand;
    *kept = NULL;
    g_ptr_array_add(paths, NULL);
    *points = points_read((char **)paths->pdata, &(PointsOptions){options->tensor_flops, options->flops_row},
                          error);
    RoofChoice choice = roof_options_choice(options);
    points_follow_choice(*points, &choice);
    points_assume_threads(*points, threads);
    return *points != NULL;
}

RoofChoice roof_options_choice(const RoofOptions *options)
{
    return (RoofChoice){options->device, options->precision, options->ceiling, options->level};
}

Roofline *roof_options_roofline(const RoofOptions *options, const Machine *machine, const Points *points,
                                GError **error)
{
    RoofChoice choice = roof_options_choice(options);
    g_autoptr(Roofline) roofline = points_roofline(points, machine, &choice, error);
    return roofline && (!points || roofline_check_memory(roofline, error)) ? g_steal_pointer(&roofline)
                                                                           : NULL;
}
