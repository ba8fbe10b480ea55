/* Asks for each offset's symbol once. */
#include "analysis/profile/places.h"

#include <string.h>

typedef struct {
    const char *path;
    GHashTable *places;    /* by offset */
    GHashTable *functions; /* by start */
} Module;

struct Places {
    Profile *profile;
    GHashTable *modules;
};

static void module_free(void *data)
{
    Module *module = data;
    g_hash_table_unref(module->places);
    g_hash_table_unref(module->functions);
    g_free(module);
}

Places *places_new(Profile *profile)
{
    Places *places = g_new(Places, 1);
    *places = (Places){profile, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, module_free)};
    return places;
}

void places_free(Places *places)
{
    g_hash_table_unref(places->modules);
    g_free(places);
}

static Module *module_at(Places *places, const char *path)
{
    Module *module = g_hash_table_lookup(places->modules, path);
    if (!module) {
        module = g_new(Module, 1);
        *module = (Module){g_string_chunk_insert_const(places->profile->texts, path),
                           g_hash_table_new_full(NULL, NULL, NULL, g_free), g_hash_table_new(NULL, NULL)};
        g_hash_table_insert(places->modules, (void *)module->path, module);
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

const Place *places_find(Places *places, const char *path, uint64_t offset)
{
    Module *module = module_at(places, path);
    Place *place = g_hash_table_lookup(module->places, GSIZE_TO_POINTER(offset));
    if (!place) {
        place = g_new(Place, 1);
        place->address = symbols_address(places->profile->symbols, path, offset);
        place->function = function_at(places->profile, module, place->address);
        g_hash_table_insert(module->places, GSIZE_TO_POINTER(offset), place);
    }
    return place;
}
