/* Parsing is half of a large job's fit, so the lines are read in batches that are parsed in parallel. */
#include "fit/sample_lines.h"

#include <string.h>

#include "base/file.h"
#include "common/records.h"
#include "fit/parallel.h"

/* Words become parts of keys, which must stay within their own limit. */
enum { MOST_LINE_BYTES = 1 << 16, MOST_WORD_BYTES = 32 };
enum { LINES_PER_SHARE = 64, BATCH_LINES = 32 * LINES_PER_SHARE, BATCH_BYTES = 1 << 20 };

typedef struct {
    char *text;
    bool is_last;
    json_t *record; /* NULL for a line without one */
    GError *error;
} Line;

typedef struct {
    Line lines[BATCH_LINES];
    guint count;
    char text[BATCH_BYTES];
} Batch;

static bool has_short_words(const json_t *record, GError **error)
{
    static const char *const names[] = {"host",  "suite",  "test",      "device",
                                        "group", "kernel", "precision", "variant"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        size_t most = i == 0 ? HOST_NAME_BYTES : MOST_WORD_BYTES;
        if (json_string_length(json_object_get(record, names[i])) > most)
            return error_set(error, STATUS_BAD_INPUT, "\"%s\" is longer than %zu bytes, which is the limit",
                             names[i], most);
    }
    return true;
}

static void parse_line(Line *line)
{
    json_error_t cause;
    if (strlen(line->text) + 1 >= MOST_LINE_BYTES) {
        error_set(&line->error, STATUS_BAD_INPUT, "the line is longer than %s",
                  size_text(MOST_LINE_BYTES).text);
        return;
    }
    if (!g_strchomp(line->text)[0])
        return;
    line->record = json_loads(line->text, JSON_DECODE_INT_AS_REAL, &cause);
    if (line->record)
        has_short_words(line->record, &line->error);
    else if (!line->is_last || line->text[0] != '{')
        error_set(&line->error, STATUS_BAD_INPUT, "not a line of samples: %s", cause.text);
}

static void line_clear(Line *line)
{
    json_decref(g_steal_pointer(&line->record));
    g_clear_error(&line->error);
}

/* The last batch's records are freed here too, which is a good part of the work. */
static void parse_share(guint share, void *context)
{
    Batch *batch = context;
    for (guint i = share * LINES_PER_SHARE; i < MIN((share + 1) * LINES_PER_SHARE, batch->count); i++) {
        line_clear(&batch->lines[i]);
        parse_line(&batch->lines[i]);
    }
}

static void batch_free(Batch *batch)
{
    for (guint i = 0; i < BATCH_LINES; i++)
        line_clear(&batch->lines[i]);
    g_free(batch);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Batch, batch_free)

static bool fill(Batch *batch, FILE *stream, guint most_lines, const char *name, GError **error)
{
    char *text = batch->text;
    for (batch->count = 0; batch->count < most_lines && batch->text + BATCH_BYTES - text >= MOST_LINE_BYTES &&
                           fgets(text, MOST_LINE_BYTES, stream) && !ferror(stream);
         text += strlen(text) + 1) {
        Line *line = &batch->lines[batch->count++];
        line->text = text;
        line->is_last = feof(stream);
    }
    return file_check_read(stream, name, MOST_SAMPLE_FILE_BYTES, error);
}

bool sample_lines_read(FILE *stream, const char *name, RecordVisitor *visit, void *context, GError **error)
{
    g_autoptr(Batch) batch = g_new0(Batch, 1);
    /* The first line comes alone, so that a pipe of something else is refused at once. */
    for (size_t number = 1; fill(batch, stream, number == 1 ? 1 : BATCH_LINES, name, error);) {
        if (batch->count == 0)
            return true;
        if (number == 1 && !file_check_not_binary(batch->text, name, error))
            return false;
        if (number == 1 && g_str_has_prefix(batch->text, BYTE_ORDER_MARK))
            batch->lines[0].text += strlen(BYTE_ORDER_MARK);
        parallel_for((batch->count + LINES_PER_SHARE - 1) / LINES_PER_SHARE, parse_share, batch);
        for (Line *line = batch->lines; line < batch->lines + batch->count; line++, number++)
            if (line->error || (line->record && !visit(context, line->record, &line->error))) {
                g_propagate_prefixed_error(error, g_steal_pointer(&line->error), "%s:%zu: ", name, number);
                return false;
            }
    }
    return false;
}
