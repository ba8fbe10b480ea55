/* Adds each record to its function. */
#include "analysis/profile/gather.h"

#include <math.h>

#include "analysis/profile/node_tally.h"
#include "analysis/profile/places.h"

#define NANOSECOND 1e-9

struct Gatherer {
    Profile *profile;
    Places *places;
    NodeTally *node;
    GHashTable *ranks;
    Text host;
};

Gatherer *gatherer_new(Profile *profile)
{
    Gatherer *gatherer = g_new(Gatherer, 1);
    *gatherer = (Gatherer){.profile = profile,
                           .places = places_new(profile),
                           .node = node_tally_new(),
                           .ranks = g_hash_table_new(NULL, NULL)};
    return gatherer;
}

void gatherer_free(Gatherer *gatherer)
{
    places_free(gatherer->places);
    node_tally_free(gatherer->node);
    g_hash_table_unref(gatherer->ranks);
    g_free(gatherer);
}

static void add_sample(Gatherer *gatherer, int pass, const ProcessFile *file, const Place *place,
                       const SampleRecord *sample)
{
    Function *function = place->function;
    double seconds = (double)sample->nanoseconds * NANOSECOND,
           faulting = (double)sample->faulting * NANOSECOND;
    if (pass == gatherer->profile->pass_count - 1) {
        double lost = fmax(0, ((double)sample->last - (double)file->header.counted_until) * NANOSECOND);
        double escaped = sample->was_counted ? fmin(seconds, lost) : seconds;
        function->counted_seconds += seconds - escaped;
        function->escaped_seconds += escaped;
        function->counted_fault_seconds += faulting;
    }
    gatherer->profile->passes[pass].fault_seconds += faulting;
    if (pass > 0 || sample->samples == 0)
        return;
    Site *site = function_site(function, place->address);
    site->cpu_seconds += seconds;
    site->fault_seconds += faulting;
    function->whole.time.fault_seconds += faulting;
    site->samples += (double)sample->samples;
    function->whole.time.cpu_seconds += seconds;
    function->whole.time.samples += (double)sample->samples;
    for (int i = 0; i < file->event_count; i++)
        function->events[i] += (double)sample->events[i];
    Stay seen = {(double)sample->first * NANOSECOND, (double)sample->last * NANOSECOND, seconds,
                 file->header.rank};
    node_tally_add_stay(gatherer->node, function, sample->thread, seen);
}

static void add_work(const Place *place, const Work *work)
{
    Site *site = function_site(place->function, place->address);
    site->work = site->work ? site->work : g_new0(Work, 1);
    work_add(site->work, work);
    work_add(&place->function->whole.work, work);
}

static void add_block(Gatherer *gatherer, int rank, const Place *place, const BlockRecord *block)
{
    Work work = {0};
    for (int kind = 0; kind < WEIGHTS; kind++)
        work.of[kind] = (double)block->count * block->weight.of[kind];
    add_work(place, &work);
    gatherer->profile->counts = COUNTS_TRANSLATED;
    Site *site = function_site(place->function, place->address);
    site->runs += block->bytes > 0 ? (double)block->count : 0;
    if (block->bytes > 0 && place->address + block->bytes > site->end) {
        site->end = place->address + block->bytes;
        site->jump = block->has_jump ? place->address + (uint64_t)(int64_t)block->jump : 0;
        site->ending = block->ending;
    }
    double flops = work_flops(&work);
    if (rank >= 0 && flops > 0)
        node_tally_add_flops(gatherer->node, place->function, rank, flops);
}

static void add_misses(const Place *place, const MissesRecord *record)
{
    Work work = {0};
    for (int cache = 0; cache < PROFILE_MOST_CACHES; cache++)
        for (int kind = 0; kind < MISS_KINDS; kind++)
            work.misses[cache][kind] = (double)record->misses.of[cache][kind] * PROFILE_BYTES_PER_MISS;
    add_work(place, &work);
}

static void end_node(Gatherer *gatherer, int pass)
{
    node_tally_fold(gatherer->node);
    gatherer->profile->nodes += pass == 0 && gatherer->host.text[0];
    gatherer->host = (Text){""};
}

static void add_header(Gatherer *gatherer, int pass, const ProcessFile *file)
{
    Profile *profile = gatherer->profile;
    const ProfileHeader *header = &file->header;
    profile->passes[pass].processes++;
    profile->passes[pass].cpu_seconds += (double)header->cpu_nanoseconds * NANOSECOND;
    profile->passes[pass].written_bytes += (double)header->written_bytes;
    if (header->problem[0])
        profile_note(profile, "%c%s.", g_ascii_toupper(header->problem[0]), header->problem + 1);
    if (header->rank >= 0)
        g_hash_table_add(gatherer->ranks, GINT_TO_POINTER(header->rank));
    node_tally_begin_process(gatherer->node, header);
    for (int cache = 0; cache < PROFILE_MOST_CACHES && header->cache_bytes[cache]; cache++) {
        profile->cache_bytes[cache] = fmax(profile->cache_bytes[cache], (double)header->cache_bytes[cache]);
        profile->caches = MAX(profile->caches, cache + 1);
    }
    for (; profile->event_count < file->event_count; profile->event_count++)
        profile->events[profile->event_count] = profile_text(profile, header->events[profile->event_count]);
}

void gatherer_add(Gatherer *gatherer, int pass, ProcessFile *file)
{
    Text host = text_of("/%s", file->header.host);
    if (!g_str_equal(host.text, gatherer->host.text))
        end_node(gatherer, pass);
    gatherer->host = host;
    add_header(gatherer, pass, file);
    const char *module = NULL;
    for (const RecordHead *head = NULL; (head = process_file_next(file, &module));) {
        if (head->kind == RECORD_SAMPLE)
            gatherer->profile->passes[pass].sampled_seconds +=
                (double)((const SampleRecord *)head)->nanoseconds * NANOSECOND;
        if (g_str_equal(module, MODULE_PROBE) || g_str_has_suffix(module, "/rafter/" PROFILE_PROBE))
            continue;
        const Place *place = places_find(gatherer->places, module, head->offset);
        if (head->kind == RECORD_SAMPLE)
            add_sample(gatherer, pass, file, place, (const SampleRecord *)head);
        else if (head->kind == RECORD_BLOCK)
            add_block(gatherer, file->header.rank, place, (const BlockRecord *)head);
        else if (head->kind == RECORD_CLOCK)
            place->function->clock_reads[pass] += (double)((const ClockRecord *)head)->reads;
        else
            add_misses(place, (const MissesRecord *)head);
    }
}

void gatherer_end_pass(Gatherer *gatherer, int pass)
{
    end_node(gatherer, pass);
    gatherer->profile->ranks = (int)g_hash_table_size(gatherer->ranks);
}

/* A file's name starts with its host's. */
void gatherer_add_folder(Gatherer *gatherer, int pass, const char *folder)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, text_order);
    int unread = 0;
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *bytes = NULL;
        g_auto(ProcessFile) file = {0};
        gsize count = 0;
        if (g_file_get_contents(paths->pdata[i], &bytes, &count, NULL) &&
            process_file_begin(&file, bytes, count))
            gatherer_add(gatherer, pass, &file);
        else
            unread++;
    }
    gatherer_end_pass(gatherer, pass);
    if (unread > 0)
        profile_note(gatherer->profile,
                     "The records of %d process%s could not be written, as on a full disk, and are missing.",
                     unread, unread == 1 ? "" : "es");
}
