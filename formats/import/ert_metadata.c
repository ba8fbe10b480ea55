/* Picks the few facts that matter out of ERT's metadata. */
#include "formats/import/ert_metadata.h"

#include <string.h>

#include "common/records.h"
#include "formats/text/words.h"

enum { MOST_COUNT = 32768, USUAL_CACHE_LEVELS = 3 };
#define LATEST_TIMESTAMP 1e10

static int count_of(double number)
{
    return number >= 1 && number <= (double)MOST_COUNT ? (int)number : 0;
}

/* The host may come inside a printed tuple or list. */
static Text first_name(const char *text)
{
    text += strspn(text, " \t;,([\"'");
    return text_of("%.*s", (int)MIN(strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-"), 80), text);
}

void ert_metadata_add(ErtMetadata *metadata, const char *line)
{
    g_auto(Words) words = words_begin(line);
    if (!words_next_line(&words))
        return;
    g_autofree char *key = g_ascii_strup(words_at(&words, 0), -1);
    double number = g_ascii_strtod(words_at(&words, 1), NULL);
    if (g_str_equal(key, "HOSTNAME"))
        metadata->host = first_name(words_at(&words, 1));
    else if (g_str_equal(key, "ERT_VERSION"))
        metadata->version = first_name(words_at(&words, 1));
    else if (g_str_equal(key, "MPI_PROCS"))
        metadata->processes = count_of(number);
    else if (g_str_equal(key, "OPENMP_THREADS"))
        metadata->threads_each = count_of(number);
    else if (g_str_equal(key, "FLOPS"))
        metadata->flops = count_of(number);
    else if (g_str_equal(key, "TIMESTAMP_DATA") && number > 0 && number < LATEST_TIMESTAMP)
        metadata->timestamp = number;
    else if (g_str_has_prefix(key, "GPU_"))
        metadata->is_gpu = true;
}

int ert_metadata_threads(const ErtMetadata *metadata)
{
    if (metadata->is_gpu || (!metadata->processes && !metadata->threads_each))
        return 0;
    return MAX(metadata->processes, 1) * MAX(metadata->threads_each, 1);
}

const char *ert_metadata_device(const ErtMetadata *metadata, const Import *import)
{
    if (import->device)
        return import->device;
    return metadata->is_gpu ? "gpu0" : "cpu";
}

void ert_metadata_record(const ErtMetadata *metadata, Import *import)
{
    Machine *machine = import->machine;
    const char *host = metadata->host.text;
    if (!machine->name[0])
        machine->name = machine_text(machine, "%s", host);
    else if (host[0] && !g_str_equal(machine->name, host))
        machine_note(machine, "The files come from different hosts: %s and %s.", machine->name, host);
    if (metadata->version.text[0])
        facts_set_text(machine->provenance, "ert", metadata->version.text);
    if (metadata->timestamp > 0 && !facts_text(machine->provenance, "date")) {
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc((gint64)metadata->timestamp);
        g_autofree char *date = g_date_time_format(time, "%Y-%m-%dT%H:%M:%SZ");
        facts_set_text(machine->provenance, "date", date);
    }
}

void ert_doubt_deep_level(Figure *figure)
{
    Text level = key_word(figure->key, 1);
    if (level.text[0] == 'l' && g_ascii_strtoll(level.text + 1, NULL, 10) > USUAL_CACHE_LEVELS)
        figure_downgrade(
            figure, VERDICT_UNRESOLVED,
            "few processors have more than three caches, so ERT may have taken noise for a level");
}
