/* Reads the output of the OSU micro-benchmarks osu_latency and osu_bw. */
#include <math.h>

#include "formats/import/messages.h"
#include "formats/import/osu_tables.h"

/* Repeated runs on the same ranks agree better than this; one within a node and one between nodes do not. */
#define MOST_RUN_RATIO 1.5

static bool add_bandwidth(Import *import, const Curve *curve, GError **error)
{
    Figure figure = {.unit = UNIT_BYTES_PER_SECOND,
                     .source = SOURCE_IMPORTED,
                     .reason = "osu_bw's highest rate, with many messages in flight"};
    for (guint i = 0; i < curve->points->len; i++)
        figure.value = fmax(figure.value, curve_point(curve, i).y);
    Key key = key_of("mpi.%s.windowed.bandwidth", import->scope);
    machine_note(
        import->machine,
        "osu_bw peaks at %s (%s). It keeps many messages in flight, so message times are not fitted from it.",
        quantity_text(figure.value, figure.unit).text, key.text);
    return import_add_figure(import, key, figure, error) != NULL;
}

static void note_table(Import *import, const OsuTable *table)
{
    Machine *machine = import->machine;
    if (!table->has_title)
        machine_note(machine, "%s has no OSU title, so its table is taken to be from %s.", import->file,
                     table->test == OSU_BANDWIDTH ? "osu_bw" : "osu_latency");
    if (table->test == OSU_MULTI_LATENCY)
        machine_note(
            machine,
            "%s is from osu_multi_lat, which is a lone ping-pong only on two ranks. With more, the pairs "
            "slow each other.",
            import->file);
    if (table->strays > 0)
        machine_note(machine, "In %s, line %u is left out%s: it is no whole row of the table above it.",
                     import->file, table->first_stray_line,
                     table->strays > 1 ? text_of(", with %u more", table->strays - 1).text : "");
}

static void note_disagreement(Import *import, const Curve *curve)
{
    guint pairs = 0, apart = 0;
    for (guint i = 1; i < curve->points->len; i++) {
        Point before = curve_point(curve, i - 1), point = curve_point(curve, i);
        pairs += before.x == point.x;
        apart += before.x == point.x && fmax(before.y / point.y, point.y / before.y) > MOST_RUN_RATIO;
    }
    if (apart >= OSU_LEAST_SIZES && apart * 4 > pairs)
        machine_note(
            import->machine,
            "The runs in %s differ widely, yet all count as --scope %s. If their ranks lay differently, "
            "put each into a file of its own.",
            import->file, import->scope);
}

/* In bytes, and in seconds or B/s. */
static Curve *curve_of(Import *import, const GPtrArray *tables, OsuTest test)
{
    bool is_rate = test == OSU_BANDWIDTH;
    Curve *curve = curve_new(UNIT_BYTES, is_rate ? UNIT_BYTES_PER_SECOND : UNIT_SECONDS);
    for (guint i = 0; i < tables->len; i++) {
        const OsuTable *table = tables->pdata[i];
        if (table->test != test)
            continue;
        note_table(import, table);
        for (guint k = 0; k < table->rows->len; k++) {
            OsuRow row = g_array_index(table->rows, OsuRow, k);
            curve_add(curve, row.size, row.value * (is_rate ? 1e6 : 1e-6));
        }
    }
    note_disagreement(import, curve);
    return curve;
}

static bool has_test(const GPtrArray *tables, OsuTest test)
{
    for (guint i = 0; i < tables->len; i++)
        if (((const OsuTable *)tables->pdata[i])->test == test)
            return true;
    return false;
}

bool import_osu(Import *import, const char *text, GError **error)
{
    g_autoptr(GPtrArray) tables = osu_tables_find(import, text, error);
    if (!tables)
        return false;
    if (tables->len == 0)
        return true;
    if (!import_scope(import))
        return error_set(
            error, STATUS_BAD_INPUT,
            "OSU output does not say whether the ranks shared a node: give --scope intra or --scope inter");
    bool has_pingpong = has_test(tables, OSU_LATENCY);
    if (has_pingpong && has_test(tables, OSU_MULTI_LATENCY))
        machine_note(import->machine, "In %s, osu_multi_lat is passed over for osu_latency.", import->file);
    g_autoptr(Curve) latency = curve_of(import, tables, has_pingpong ? OSU_LATENCY : OSU_MULTI_LATENCY);
    g_autoptr(Curve) bandwidth = curve_of(import, tables, OSU_BANDWIDTH);
    return (latency->points->len == 0 || import_pingpong(import, latency, error)) &&
           (bandwidth->points->len == 0 || add_bandwidth(import, bandwidth, error));
}
