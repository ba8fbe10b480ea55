/* Files a run's rates under the keys of Rafter's own kernels, and doubts arrays that a cache may hold. */
#include "formats/import/stream_rates.h"

#include <math.h>
#include <string.h>

#include "common/size.h"

/* Neither tool reports the caches. A last level has 1 to 4 MiB a core, and STREAM asks for four times that.
 */
#define SOUND_BYTES (128.0 * MIB)
#define SOUND_BYTES_PER_THREAD (8.0 * MIB)
#define CACHED_SHARE 0.25

static const char *const kernels[STREAM_KERNELS] = {"copy", "scale", "add", "triad", "dot", "nstream"};

int stream_kernel(const char *name)
{
    g_autofree char *word = g_ascii_strdown(name, (gssize)strcspn(name, ":"));
    for (int i = 0; i < STREAM_KERNELS; i++)
        if (g_str_equal(g_str_equal(word, "mul") ? "scale" : word, kernels[i]))
            return i;
    return -1;
}

bool stream_rates_add(Import *import, const StreamRates *run, const char *device, GError **error)
{
    Figure figure = {.unit = UNIT_BYTES_PER_SECOND,
                     .counting = COUNTING_NAMED,
                     .threads = run->threads,
                     .kernel = run->tool};
    double sound = fmax(SOUND_BYTES, run->threads * SOUND_BYTES_PER_THREAD);
    if (run->working_set > 0 && run->working_set < sound)
        figure_downgrade(&figure,
                         run->working_set < CACHED_SHARE * sound ? VERDICT_UNRESOLVED : VERDICT_NOISY,
                         machine_text(import->machine, "the arrays have only %s, which caches may hold",
                                      quantity_text(run->working_set, UNIT_BYTES).text));
    for (int i = 0; i < STREAM_KERNELS; i++) {
        Key key = g_str_equal(device, "cpu") ? key_of("cpu.stream.%s", kernels[i])
                                             : key_of("%s.dram.%s.bandwidth", device, kernels[i]);
        figure.value = run->rates[i];
        if (figure.value > 0 && !import_result(import, key, figure, error))
            return false;
    }
    return true;
}
