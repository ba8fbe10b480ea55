/* Makes and frees a profile's parts. */
#include "analysis/profile/profile.h"

#include <math.h>

static void part_clear(void *data)
{
    Part *part = data;
    if (part->assessment.tips)
        g_array_unref(part->assessment.tips);
}

static void site_free(void *data)
{
    g_free(((Site *)data)->work);
    g_free(data);
}

static void function_free(void *data)
{
    Function *function = data;
    part_clear(&function->whole);
    g_array_unref(function->loops);
    g_hash_table_unref(function->sites);
    g_free(function);
}

Profile *profile_new(const char *command)
{
    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){.functions = g_ptr_array_new_with_free_func(function_free),
                         .gain = NAN,
                         .gain_with_changes = NAN,
                         .notes = g_ptr_array_new(),
                         .symbols = symbols_new(),
                         .texts = g_string_chunk_new(4096)};
    profile->command = profile_text(profile, command);
    return profile;
}

void profile_free(Profile *profile)
{
    g_ptr_array_unref(profile->functions);
    g_ptr_array_unref(profile->notes);
    symbols_free(profile->symbols);
    g_string_chunk_free(profile->texts);
    g_free(profile);
}

const char *profile_text(Profile *profile, const char *text)
{
    g_autofree char *printable = text_printable(text);
    return g_string_chunk_insert_const(profile->texts, printable);
}

void profile_note(Profile *profile, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    void *note = (void *)profile_text(profile, text);
    if (!g_ptr_array_find(profile->notes, note, NULL))
        g_ptr_array_add(profile->notes, note);
}

Function *profile_add_function(Profile *profile, const char *name, const char *module, uint64_t address)
{
    Function *function = g_new(Function, 1);
    *function = (Function){.name = profile_text(profile, name),
                           .module = g_string_chunk_insert_const(profile->texts, module),
                           .whole = {.address = address},
                           .loops = g_array_new(FALSE, FALSE, sizeof(Part)),
                           .sites = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, site_free),
                           .counted_share = NAN};
    g_array_set_clear_func(function->loops, part_clear);
    g_ptr_array_add(profile->functions, function);
    return function;
}

double profile_share(const Profile *profile, const Part *part)
{
    return profile->cpu_seconds > 0 ? part->time.cpu_seconds / profile->cpu_seconds : 0;
}

double spread_least(Spread spread, int ranks)
{
    return spread.ranks < ranks ? 0 : spread.least;
}

bool function_has_counts(const Profile *profile, const Function *function)
{
    return profile->counts != COUNTS_NONE && !g_str_equal(function->module, MODULE_KERNEL) &&
           (function->counted_share != 0 || !work_is_empty(&function->whole.work));
}

bool function_is_fully_counted(const Function *function)
{
    return function->counted_share >= FULLY_COUNTED && function->whole.work.of[WEIGHT_GUESSES] == 0;
}

Site *function_site(Function *function, uint64_t address)
{
    Site *site = g_hash_table_lookup(function->sites, &address);
    if (!site) {
        site = g_new0(Site, 1);
        site->address = address;
        g_hash_table_insert(function->sites, &site->address, site);
    }
    return site;
}
