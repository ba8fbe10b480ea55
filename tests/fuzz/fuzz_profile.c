/* Fuzzes the profiler's analysis. The input's halves are one process's records in each of the two passes. */
#include "analysis/profile/changes.h"
#include "analysis/profile/chart_profile.h"
#include "analysis/profile/conclude.h"
#include "analysis/profile/gather.h"
#include "analysis/profile/profile_json.h"
#include "analysis/profile/summary_profile.h"
#include "tests/fuzz/fuzz.h"

static void add_pass(Gatherer *gatherer, int pass, const uint8_t *records, size_t size)
{
    static const char path[8] = "/no/app";
    ProfileHeader header = {PROFILE_RECORDS_NAME,
                            PROFILE_RECORDS_VERSION,
                            .host = "node",
                            .cpu_nanoseconds = 1000000000,
                            .counted_until = UINT64_MAX,
                            .cpus = {3},
                            .cache_bytes = {1 << 15, 1 << 20, 1 << 25}};
    RecordHead module = {RECORD_MODULE, sizeof module + sizeof path, 0, 0};
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)&header, sizeof header);
    g_byte_array_append(bytes, (const guint8 *)&module, sizeof module);
    g_byte_array_append(bytes, (const guint8 *)path, sizeof path);
    g_byte_array_append(bytes, records, (guint)size);
    g_auto(ProcessFile) file = {0};
    if (!process_file_begin(&file, (const char *)bytes->data, bytes->len))
        g_error("the header is refused");
    gatherer_add(gatherer, pass, &file);
    gatherer_end_pass(gatherer, pass);
}

static void read_back(const Profile *profile)
{
    g_autoptr(json_t) root = profile_to_json(profile, "made up");
    g_autofree char *text = root ? json_text(root) : NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(StoredProfile) stored = text ? profile_parse(text, "profile", &error) : NULL;
    if (!stored)
        g_error("a profile's own file does not read back: %s", error ? error->message : "it has no JSON");
    g_autoptr(GArray) changes = changes_between(stored, stored, NULL);
    table_free(changes_table(changes, stored, stored));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autoptr(Profile) profile = profile_new("./app");
    g_autoptr(Gatherer) gatherer = gatherer_new(profile);
    profile->pass_count = 2;
    for (int pass = 0; pass < profile->pass_count; pass++) {
        profile->passes[pass].seconds = 1;
        add_pass(gatherer, pass, data + (size_t)pass * (size / 2), size / 2);
    }
    g_autoptr(Machine) machine = fuzz_machine();
    profile_conclude(profile, machine);
    g_ptr_array_unref(summary_profile(profile, (Detail){0.01, 12, 40}));
    Chart *chart = chart_profile(profile);
    g_clear_pointer(&chart, chart_free);
    read_back(profile);
    return 0;
}
