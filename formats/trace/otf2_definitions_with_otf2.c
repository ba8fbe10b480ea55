/* Collects an archive's definitions. They may come in any order, so references are followed afterwards. */
#include "formats/trace/otf2_definitions.h"

typedef struct {
    uint64_t id;
    OTF2_LocationGroupRef process;
} Location;

/* Tables by reference. Those that hold a reference hold it plus 1. */
enum {
    STRINGS,
    GROUPS,
    COUNTER_LISTS,
    OWNING_TABLES,
    REGIONS = OWNING_TABLES,
    COUNTERS,
    NODES,
    PROCESSES,
    LOCAL_GROUPS,
    REMOTE_GROUPS,
    TABLES
};

struct Otf2Definitions {
    GHashTable *tables[TABLES];
    GArray *locations;
    Otf2Group *world; /* its members are locations */
    uint64_t ticks_per_second, origin;
};

static OTF2_CallbackCode keep(Otf2Definitions *definitions, int table, uint32_t reference, void *value)
{
    g_hash_table_insert(definitions->tables[table], GUINT_TO_POINTER(reference), value);
    return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode refer(Otf2Definitions *definitions, int table, uint32_t from, uint32_t to)
{
    return keep(definitions, table, from, GUINT_TO_POINTER(to + 1));
}

static void *kept(const Otf2Definitions *definitions, int table, uint32_t reference)
{
    return g_hash_table_lookup(definitions->tables[table], GUINT_TO_POINTER(reference));
}

/* What is missing comes out as the format's undefined reference. */
static uint32_t referred(const Otf2Definitions *definitions, int table, uint32_t from)
{
    return GPOINTER_TO_UINT(kept(definitions, table, from)) - 1;
}

static OTF2_CallbackCode on_clock(void *data, uint64_t resolution, uint64_t origin, uint64_t length,
                                  uint64_t date)
{
    Otf2Definitions *definitions = data;
    definitions->ticks_per_second = resolution;
    definitions->origin = origin;
    return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_string(void *data, OTF2_StringRef self, const char *text)
{
    return keep(data, STRINGS, self, g_strdup(text));
}

static OTF2_CallbackCode on_node(void *data, OTF2_SystemTreeNodeRef self, OTF2_StringRef name,
                                 OTF2_StringRef kind, OTF2_SystemTreeNodeRef parent)
{
    return refer(data, NODES, self, name);
}

static OTF2_CallbackCode on_process(void *data, OTF2_LocationGroupRef self, OTF2_StringRef name,
                                    OTF2_LocationGroupType type, OTF2_SystemTreeNodeRef node,
                                    OTF2_LocationGroupRef creator)
{
    return refer(data, PROCESSES, self, node);
}

static OTF2_CallbackCode on_location(void *data, OTF2_LocationRef self, OTF2_StringRef name,
                                     OTF2_LocationType type, uint64_t events, OTF2_LocationGroupRef process)
{
    Location location = {self, process};
    if (type == OTF2_LOCATION_TYPE_CPU_THREAD)
        g_array_append_val(((Otf2Definitions *)data)->locations, location);
    return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_region(void *data, OTF2_RegionRef self, OTF2_StringRef name,
                                   OTF2_StringRef canonical, OTF2_StringRef description, OTF2_RegionRole role,
                                   OTF2_Paradigm paradigm, OTF2_RegionFlag flags, OTF2_StringRef file,
                                   uint32_t first, uint32_t last)
{
    return refer(data, REGIONS, self, name);
}

static OTF2_CallbackCode on_group(void *data, OTF2_GroupRef self, OTF2_StringRef name, OTF2_GroupType type,
                                  OTF2_Paradigm paradigm, OTF2_GroupFlag flags, uint32_t size,
                                  const uint64_t *members)
{
    Otf2Definitions *definitions = data;
    if (paradigm != OTF2_PARADIGM_MPI)
        return OTF2_CALLBACK_SUCCESS;
    Otf2Group *group = g_malloc(sizeof *group + size * sizeof *members);
    group->size = size;
    group->is_self = type == OTF2_GROUP_TYPE_COMM_SELF;
    group->has_world_ranks = flags & OTF2_GROUP_FLAG_GLOBAL_MEMBERS;
    for (uint32_t i = 0; i < size; i++)
        group->members[i] = members[i];
    if (type != OTF2_GROUP_TYPE_COMM_LOCATIONS)
        return keep(definitions, GROUPS, self, group);
    g_free(definitions->world);
    definitions->world = group;
    return OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_communicator(void *data, OTF2_CommRef self, OTF2_StringRef name,
                                         OTF2_GroupRef group, OTF2_CommRef parent, OTF2_CommFlag flags)
{
    return refer(data, LOCAL_GROUPS, self, group);
}

static OTF2_CallbackCode on_intercommunicator(void *data, OTF2_CommRef self, OTF2_StringRef name,
                                              OTF2_GroupRef one, OTF2_GroupRef other, OTF2_CommRef common,
                                              OTF2_CommFlag flags)
{
    refer(data, REMOTE_GROUPS, self, other);
    return refer(data, LOCAL_GROUPS, self, one);
}

static OTF2_CallbackCode on_counter(void *data, OTF2_MetricMemberRef self, OTF2_StringRef name,
                                    OTF2_StringRef description, OTF2_MetricType type, OTF2_MetricMode mode,
                                    OTF2_Type value, OTF2_Base base, int64_t exponent, OTF2_StringRef unit)
{
    return mode == OTF2_METRIC_ACCUMULATED_START ? refer(data, COUNTERS, self, name) : OTF2_CALLBACK_SUCCESS;
}

static OTF2_CallbackCode on_counter_list(void *data, OTF2_MetricRef self, uint8_t count,
                                         const OTF2_MetricMemberRef *members,
                                         OTF2_MetricOccurrence occurrence, OTF2_RecorderKind recorder)
{
    OTF2_MetricMemberRef *list = g_new(OTF2_MetricMemberRef, UINT8_MAX + 1);
    for (int i = 0; i <= UINT8_MAX; i++)
        list[i] = i < count ? members[i] : OTF2_UNDEFINED_METRIC_MEMBER;
    return keep(data, COUNTER_LISTS, self, list);
}

static bool read_all(OTF2_Reader *archive, Otf2Definitions *definitions)
{
    OTF2_GlobalDefReader *reader = OTF2_Reader_GetGlobalDefReader(archive);
    if (!reader)
        return false;
    OTF2_GlobalDefReaderCallbacks *callbacks = OTF2_GlobalDefReaderCallbacks_New();
    OTF2_GlobalDefReaderCallbacks_SetClockPropertiesCallback(callbacks, on_clock);
    OTF2_GlobalDefReaderCallbacks_SetStringCallback(callbacks, on_string);
    OTF2_GlobalDefReaderCallbacks_SetSystemTreeNodeCallback(callbacks, on_node);
    OTF2_GlobalDefReaderCallbacks_SetLocationGroupCallback(callbacks, on_process);
    OTF2_GlobalDefReaderCallbacks_SetLocationCallback(callbacks, on_location);
    OTF2_GlobalDefReaderCallbacks_SetRegionCallback(callbacks, on_region);
    OTF2_GlobalDefReaderCallbacks_SetGroupCallback(callbacks, on_group);
    OTF2_GlobalDefReaderCallbacks_SetCommCallback(callbacks, on_communicator);
    OTF2_GlobalDefReaderCallbacks_SetInterCommCallback(callbacks, on_intercommunicator);
    OTF2_GlobalDefReaderCallbacks_SetMetricMemberCallback(callbacks, on_counter);
    OTF2_GlobalDefReaderCallbacks_SetMetricClassCallback(callbacks, on_counter_list);
    OTF2_Reader_RegisterGlobalDefCallbacks(archive, reader, callbacks, definitions);
    OTF2_GlobalDefReaderCallbacks_Delete(callbacks);
    uint64_t count = 0;
    return OTF2_Reader_ReadAllGlobalDefinitions(archive, reader, &count) == OTF2_SUCCESS &&
           definitions->ticks_per_second > 0;
}

Otf2Definitions *otf2_definitions_read(OTF2_Reader *archive)
{
    g_autoptr(Otf2Definitions) definitions = g_new0(Otf2Definitions, 1);
    definitions->locations = g_array_new(FALSE, FALSE, sizeof(Location));
    for (int table = 0; table < TABLES; table++)
        definitions->tables[table] =
            g_hash_table_new_full(NULL, NULL, NULL, table < OWNING_TABLES ? g_free : NULL);
    return read_all(archive, definitions) ? g_steal_pointer(&definitions) : NULL;
}

void otf2_definitions_free(Otf2Definitions *definitions)
{
    for (int table = 0; table < TABLES; table++)
        g_hash_table_unref(definitions->tables[table]);
    g_array_unref(definitions->locations);
    g_free(definitions->world);
    g_free(definitions);
}

GArray *otf2_threads(const Otf2Definitions *definitions, uint32_t *ranks)
{
    GArray *threads = g_array_new(FALSE, FALSE, sizeof(Otf2Thread));
    g_autoptr(GHashTable) by_location = g_hash_table_new(g_int64_hash, g_int64_equal),
                          by_process = g_hash_table_new(NULL, NULL);
    const Location *locations = (const Location *)(void *)definitions->locations->data;
    *ranks = definitions->world ? definitions->world->size : 0;
    for (uint32_t rank = 0; rank < *ranks; rank++)
        g_hash_table_insert(by_location, &definitions->world->members[rank], GUINT_TO_POINTER(rank + 1));
    for (guint i = 0; i < definitions->locations->len; i++)
        if (g_hash_table_contains(by_location, &locations[i].id))
            g_hash_table_insert(by_process, GUINT_TO_POINTER(locations[i].process),
                                g_hash_table_lookup(by_location, &locations[i].id));
    for (guint i = 0; i < definitions->locations->len; i++) {
        uint32_t own = GPOINTER_TO_UINT(g_hash_table_lookup(by_location, &locations[i].id)),
                 rank = own ? own
                            : GPOINTER_TO_UINT(
                                  g_hash_table_lookup(by_process, GUINT_TO_POINTER(locations[i].process)));
        const char *node =
            kept(definitions, STRINGS,
                 referred(definitions, NODES, referred(definitions, PROCESSES, locations[i].process)));
        Otf2Thread thread = {locations[i].id, rank - 1, own > 0, node ? node : "unknown"};
        if (rank > 0)
            g_array_append_val(threads, thread);
    }
    return threads;
}

int64_t otf2_time(const Otf2Definitions *definitions, uint64_t ticks)
{
    return trace_time((double)(int64_t)(ticks - definitions->origin) * 1e9 /
                      (double)definitions->ticks_per_second);
}

const char *otf2_region_name(const Otf2Definitions *definitions, OTF2_RegionRef region)
{
    return kept(definitions, STRINGS, referred(definitions, REGIONS, region));
}

const char *otf2_counter_name(const Otf2Definitions *definitions, OTF2_MetricRef metric, uint8_t position)
{
    const OTF2_MetricMemberRef *list = kept(definitions, COUNTER_LISTS, metric);
    return list ? kept(definitions, STRINGS, referred(definitions, COUNTERS, list[position])) : NULL;
}

const Otf2Group *otf2_peers(const Otf2Definitions *definitions, OTF2_CommRef communicator, uint32_t rank)
{
    const Otf2Group *one = kept(definitions, GROUPS, referred(definitions, LOCAL_GROUPS, communicator)),
                    *other = kept(definitions, GROUPS, referred(definitions, REMOTE_GROUPS, communicator));
    for (uint32_t i = 0; one && other && i < one->size; i++)
        if (one->members[i] == rank)
            return other;
    return one;
}
