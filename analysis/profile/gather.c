/* Finds each record's function, and folds a node's threads and ranks when its last process has come. */
#include "analysis/profile/gather.h"

#include <math.h>
#include <string.h>

#include "analysis/profile/lanes.h"

#define NANOSECOND 1e-9

typedef struct {
    Function *function;
    uint64_t address;
} Place;

typedef struct {
    const char *path;
    GHashTable *places;    /* by offset */
    GHashTable *functions; /* by start */
} Module;

/* What one function did on the node at hand. */
typedef struct {
    GArray *stays;
    GHashTable *threads;    /* from those of the process at hand to 1 and the index of their stay */
    GHashTable *rank_flops; /* to doubles */
} OnNode;

struct Gatherer {
    Profile *profile;
    GHashTable *modules;
    GHashTable *on_node; /* by function */
    GHashTable *ranks;
    Text host;
    uint64_t cpus[PROFILE_CPU_WORDS];
};

static void module_free(void *data)
{
    Module *module = data;
    g_hash_table_unref(module->places);
    g_hash_table_unref(module->functions);
    g_free(module);
}

static void on_node_free(void *data)
{
    OnNode *own = data;
    g_array_unref(own->stays);
    g_hash_table_unref(own->threads);
    g_hash_table_unref(own->rank_flops);
    g_free(own);
}

Gatherer *gatherer_new(Profile *profile)
{
    Gatherer *gatherer = g_new(Gatherer, 1);
    *gatherer = (Gatherer){.profile = profile,
                           .modules = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, module_free),
                           .on_node = g_hash_table_new_full(NULL, NULL, NULL, on_node_free),
                           .ranks = g_hash_table_new(NULL, NULL)};
    return gatherer;
}

void gatherer_free(Gatherer *gatherer)
{
    g_hash_table_unref(gatherer->modules);
    g_hash_table_unref(gatherer->on_node);
    g_hash_table_unref(gatherer->ranks);
    g_free(gatherer);
}

static Module *module_at(Gatherer *gatherer, const char *path)
{
    Module *module = g_hash_table_lookup(gatherer->modules, path);
    if (!module) {
        module = g_new(Module, 1);
        *module = (Module){g_string_chunk_insert_const(gatherer->profile->texts, path),
                           g_hash_table_new_full(NULL, NULL, NULL, g_free), g_hash_table_new(NULL, NULL)};
        g_hash_table_insert(gatherer->modules, (void *)module->path, module);
    }
    return module;
}

/* Stripped code goes by its file and address, and what has no unwind table either by its file alone. */
static Function *function_at(Profile *profile, Module *module, uint64_t address)
{
    FunctionSymbol symbol = symbols_function(profile->symbols, module->path, address);
    Function *function = g_hash_table_lookup(module->functions, GSIZE_TO_POINTER(symbol.start));
    if (function)
        return function;
    g_autofree char *file = g_path_get_basename(module->path);
    g_autofree char *place =
        symbol.start ? g_strdup_printf("%.*s+0x%" G_GINT64_MODIFIER "x", (int)strcspn(file + 1, ".") + 1,
                                       file, (guint64)symbol.start)
                     : NULL;
    function = profile_add_function(profile,
                                    symbol.name ? symbol.name
                                    : place     ? place
                                                : file,
                                    module->path, symbol.start);
    g_hash_table_insert(module->functions, GSIZE_TO_POINTER(symbol.start), function);
    return function;
}

static const Place *place_at(Gatherer *gatherer, const char *path, uint64_t offset)
{
    Module *module = module_at(gatherer, path);
    Place *place = g_hash_table_lookup(module->places, GSIZE_TO_POINTER(offset));
    if (!place) {
        place = g_new(Place, 1);
        place->address = symbols_address(gatherer->profile->symbols, path, offset);
        place->function = function_at(gatherer->profile, module, place->address);
        g_hash_table_insert(module->places, GSIZE_TO_POINTER(offset), place);
    }
    return place;
}

static OnNode *on_node(Gatherer *gatherer, Function *function)
{
    OnNode *own = g_hash_table_lookup(gatherer->on_node, function);
    if (!own) {
        own = g_new(OnNode, 1);
        *own = (OnNode){g_array_new(FALSE, FALSE, sizeof(Stay)), g_hash_table_new(NULL, NULL),
                        g_hash_table_new_full(NULL, NULL, NULL, g_free)};
        g_hash_table_insert(gatherer->on_node, function, own);
    }
    return own;
}

static void add_stay(OnNode *own, const SampleRecord *sample, int rank)
{
    Stay seen = {(double)sample->first * NANOSECOND, (double)sample->last * NANOSECOND,
                 (double)sample->nanoseconds * NANOSECOND, rank};
    guint known = GPOINTER_TO_UINT(g_hash_table_lookup(own->threads, GUINT_TO_POINTER(sample->thread)));
    if (!known) {
        g_array_append_val(own->stays, seen);
        g_hash_table_insert(own->threads, GUINT_TO_POINTER(sample->thread),
                            GUINT_TO_POINTER(own->stays->len));
        return;
    }
    Stay *stay = &g_array_index(own->stays, Stay, known - 1);
    *stay = (Stay){fmin(stay->first, seen.first), fmax(stay->last, seen.last), stay->seconds + seen.seconds,
                   rank};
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
    add_stay(on_node(gatherer, function), sample, file->header.rank);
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
    if (rank < 0 || flops == 0)
        return;
    GHashTable *by_rank = on_node(gatherer, place->function)->rank_flops;
    if (!g_hash_table_contains(by_rank, GINT_TO_POINTER(rank)))
        g_hash_table_insert(by_rank, GINT_TO_POINTER(rank), g_new0(double, 1));
    *(double *)g_hash_table_lookup(by_rank, GINT_TO_POINTER(rank)) += flops;
}

static void add_misses(const Place *place, const MissesRecord *record)
{
    Work work = {0};
    for (int cache = 0; cache < PROFILE_MOST_CACHES; cache++)
        for (int kind = 0; kind < MISS_KINDS; kind++)
            work.misses[cache][kind] = (double)record->misses.of[cache][kind] * PROFILE_BYTES_PER_MISS;
    add_work(place, &work);
}

static void spread_add(Spread *spread, int rank, double value)
{
    spread->least = spread->ranks++ ? fmin(spread->least, value) : value;
    spread->sum += value;
    if (value > spread->most) {
        spread->most = value;
        spread->most_rank = rank;
    }
}

static int by_rank(const void *a, const void *b)
{
    int left = ((const Stay *)a)->rank, right = ((const Stay *)b)->rank;
    return (left > right) - (left < right);
}

static void fold_stays(Function *function, GArray *stays, int cpus)
{
    Time *time = &function->whole.time, here = lanes_time(&g_array_index(stays, Stay, 0), stays->len, cpus);
    time->seconds = fmax(time->seconds, here.seconds);
    time->span = fmax(time->span, here.span);
    time->threads = MAX(time->threads, here.threads);
    time->cpus = MAX(time->cpus, here.cpus);
    time->nodes++;
    g_array_sort(stays, by_rank);
    for (guint first = 0, end = 0; first < stays->len; first = end) {
        Stay *own = &g_array_index(stays, Stay, first);
        while (end < stays->len && g_array_index(stays, Stay, end).rank == own->rank)
            end++;
        if (own->rank >= 0)
            spread_add(&function->rank_seconds, own->rank, lanes_time(own, end - first, cpus).seconds);
    }
}

static void end_node(Gatherer *gatherer, int pass)
{
    int cpus = 0;
    for (int word = 0; word < PROFILE_CPU_WORDS; word++)
        cpus += __builtin_popcountll(gatherer->cpus[word]);
    GHashTableIter functions, ranks;
    void *function = NULL, *own = NULL, *rank = NULL, *flops = NULL;
    for (g_hash_table_iter_init(&functions, gatherer->on_node);
         g_hash_table_iter_next(&functions, &function, &own);) {
        if (((OnNode *)own)->stays->len > 0)
            fold_stays(function, ((OnNode *)own)->stays, cpus);
        for (g_hash_table_iter_init(&ranks, ((OnNode *)own)->rank_flops);
             g_hash_table_iter_next(&ranks, &rank, &flops);)
            spread_add(&((Function *)function)->rank_flops, GPOINTER_TO_INT(rank), *(double *)flops);
    }
    gatherer->profile->nodes += pass == 0 && gatherer->host.text[0];
    gatherer->host = (Text){""};
    g_hash_table_remove_all(gatherer->on_node);
    memset(gatherer->cpus, 0, sizeof gatherer->cpus);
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
    for (int word = 0; word < PROFILE_CPU_WORDS; word++)
        gatherer->cpus[word] |= header->cpus[word];
    for (int cache = 0; cache < PROFILE_MOST_CACHES && header->cache_bytes[cache]; cache++) {
        profile->cache_bytes[cache] = fmax(profile->cache_bytes[cache], (double)header->cache_bytes[cache]);
        profile->caches = MAX(profile->caches, cache + 1);
    }
    for (; profile->event_count < file->event_count; profile->event_count++)
        profile->events[profile->event_count] = profile_text(profile, header->events[profile->event_count]);
}

static void forget_threads(void *function, void *own, void *unused)
{
    g_hash_table_remove_all(((OnNode *)own)->threads);
}

void gatherer_add(Gatherer *gatherer, int pass, ProcessFile *file)
{
    Text host = text_of("/%s", file->header.host);
    if (!g_str_equal(host.text, gatherer->host.text))
        end_node(gatherer, pass);
    gatherer->host = host;
    add_header(gatherer, pass, file);
    g_hash_table_foreach(gatherer->on_node, forget_threads, NULL);
    const char *module = NULL;
    for (const RecordHead *head = NULL; (head = process_file_next(file, &module));) {
        if (head->kind == RECORD_SAMPLE)
            gatherer->profile->passes[pass].sampled_seconds +=
                (double)((const SampleRecord *)head)->nanoseconds * NANOSECOND;
        if (g_str_equal(module, MODULE_PROBE) || g_str_has_suffix(module, "/rafter/" PROFILE_PROBE))
            continue;
        const Place *place = place_at(gatherer, module, head->offset);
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
