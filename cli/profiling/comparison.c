/* Reads two profiles, prints what changed, and joins their points on B's roofline. */
#include "cli/profiling/comparison.h"

#include "analysis/profile/changes.h"
#include "base/file.h"
#include "cli/machines.h"
#include "cli/outputs.h"
#include "cli/profiling/request.h"
#include "formats/points/points.h"
#include "plots/roofline/chart_roofline.h"

bool names_profile(const char *path)
{
    g_autofree char *file = profile_file_in(path), *start = file_start(file);
    return start && points_are_profile(start);
}

static StoredProfile *read_profile(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !names_profile(path)) {
        error_set(error, STATUS_BAD_INPUT, "%s is no profile; compare takes two profiles or two machines",
                  path);
        return NULL;
    }
    g_autofree char *file = profile_file_in(path),
                    *text = file_read_text(file, POINTS_MOST_FILE_BYTES, error);
    return text ? profile_parse(text, file, error) : NULL;
}

static bool draw(const ProfileComparison *request, GError **error)
{
    g_autofree char *file = profile_file_in(request->operands[1]), *folder = g_path_get_dirname(file);
    g_autofree char *machine_folder = g_build_filename(folder, MACHINE_FOLDER, NULL);
    g_autoptr(Points) points = points_read(request->operands, NULL, error);
    g_autoptr(Machine) machine = points ? machines_open(machine_folder, NULL, error) : NULL;
    g_autoptr(Roofline) roofline =
        machine ? points_roofline(points, machine, &(RoofChoice){.device = "cpu"}, error) : NULL;
    g_autoptr(Chart) chart =
        roofline ? chart_rooflines((const Roofline *const[]){roofline}, 1, points, "comparison") : NULL;
    if (!chart || !chart_write(chart, request->chart, error))
        return false;
    fprintf(stderr, "Wrote %s\n", request->chart);
    return true;
}

static bool check_threshold(const GArray *changes, double threshold, GError **error)
{
    const FunctionChange *worst = NULL;
    for (guint i = 0; i < changes->len; i++) {
        const FunctionChange *change = &g_array_index(changes, FunctionChange, i);
        if (change->ratio < (worst ? worst->ratio : threshold))
            worst = change;
    }
    return !worst || error_set(error, STATUS_THRESHOLD, "%s is at %.3f, below the threshold of %g",
                               worst->name, worst->ratio, threshold);
}

bool compare_profiles(const ProfileComparison *request, GError **error)
{
    if (request->chart &&
        !outputs_check_chart(request->chart, true, (Inputs){NULL, request->operands}, error))
        return false;
    g_autoptr(StoredProfile) a = read_profile(request->operands[0], error);
    g_autoptr(StoredProfile) b = a ? read_profile(request->operands[1], error) : NULL;
    if (!b)
        return false;
    g_autoptr(GArray) changes = changes_between(a, b, request->patterns);
    if (request->patterns && changes->len == 0)
        return error_set(error, STATUS_BAD_INPUT, "no function with 1%% of the time matches \"%s\"",
                         request->patterns[0]);
    g_autoptr(Table) table = changes_table(changes, a, b);
    if (!request->chart)
        table_sentence(table, "-o FILE.svg draws both on the roofline.");
    if (request->json)
        json_print(changes_json(changes, a, b));
    else
        table_print(table, stdout);
    if (request->chart && !draw(request, error))
        return false;
    if (!check_threshold(changes, request->threshold, error))
        return false;
    return request->patterns || !(a->seconds / b->seconds < request->threshold) ||
           error_set(error, STATUS_THRESHOLD, "the whole program is at %.3f, below the threshold of %g",
                     a->seconds / b->seconds, request->threshold);
}
