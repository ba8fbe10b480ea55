/* Splits a file, or what GIO inflates it to, into lines. */
#include "formats/trace/lines.h"

#include <gio/gio.h>
#include <string.h>

#include "base/file.h"

/* A line that lists a quarter of a million ranks has 2 MB. */
enum { BLOCK_BYTES = 1 << 16, MOST_LINE_BYTES = 16 << 20 };

struct LineReader {
    FILE *file;
    char *path;
    GConverter *inflater; /* or NULL */
    char packed[BLOCK_BYTES];
    size_t packed_from, packed_to;
    bool is_within_member;
    GString *text;
    size_t from; /* of the next line */
    uint64_t number;
    bool has_ended, is_unended;
};

static bool starts_member(const LineReader *reader)
{
    return reader->packed[reader->packed_from] == '\x1F';
}

static void refill(LineReader *reader)
{
    if (reader->packed_from < reader->packed_to)
        return;
    reader->packed_from = 0;
    reader->packed_to = fread(reader->packed, 1, sizeof reader->packed, reader->file);
}

LineReader *line_reader_open(const char *path, GError **error)
{
    FILE *file = file_open(path, UINT64_MAX, error);
    if (!file)
        return NULL;
    g_autoptr(LineReader) reader = g_new0(LineReader, 1);
    reader->file = file;
    reader->path = g_strdup(path);
    reader->text = g_string_new(NULL);
    refill(reader);
    if (starts_member(reader) && reader->packed[1] == '\x8B')
        reader->inflater = G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    else if (!file_check_not_binary(reader->packed, "it", error))
        return NULL;
    return g_steal_pointer(&reader);
}

void line_reader_free(LineReader *reader)
{
    fclose(reader->file);
    g_clear_object(&reader->inflater);
    g_string_free(reader->text, TRUE);
    g_free(reader->path);
    g_free(reader);
}

/* A gzip file may hold several members in a row, and padding behind the last. */
static bool inflate_more(LineReader *reader, GError **error)
{
    size_t available = reader->packed_to - reader->packed_from, before = reader->text->len;
    gsize used = 0, made = 0;
    if (!reader->is_within_member && (available == 0 || !starts_member(reader))) {
        reader->has_ended = true;
        return true;
    }
    g_autoptr(GError) cause = NULL;
    g_string_set_size(reader->text, before + BLOCK_BYTES);
    GConverterResult result = g_converter_convert(reader->inflater, reader->packed + reader->packed_from,
                                                  available, reader->text->str + before, BLOCK_BYTES,
                                                  G_CONVERTER_NO_FLAGS, &used, &made, &cause);
    g_string_truncate(reader->text, before + made);
    reader->packed_from += used;
    reader->is_within_member = result != G_CONVERTER_FINISHED;
    if (result == G_CONVERTER_FINISHED)
        g_converter_reset(reader->inflater);
    reader->has_ended = result == G_CONVERTER_ERROR;
    return result != G_CONVERTER_ERROR || g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT) ||
           error_set(error, STATUS_BAD_INPUT, "its compressed data are damaged: %s", cause->message);
}

static bool read_more(LineReader *reader, GError **error)
{
    g_string_erase(reader->text, 0, (gssize)reader->from);
    reader->from = 0;
    if (reader->text->len > MOST_LINE_BYTES)
        return error_set(error, STATUS_BAD_INPUT,
                         "line %" G_GUINT64_FORMAT " is longer than the limit of %d MiB", reader->number + 1,
                         MOST_LINE_BYTES >> 20);
    refill(reader);
    if (!file_check_read(reader->file, reader->path, UINT64_MAX, error))
        return false;
    if (reader->inflater)
        return inflate_more(reader, error);
    g_string_append_len(reader->text, reader->packed, (gssize)reader->packed_to);
    reader->has_ended = reader->packed_to == 0;
    reader->packed_from = reader->packed_to;
    return true;
}

char *line_reader_next(LineReader *reader, GError **error)
{
    char *end = NULL;
    for (size_t searched = 0; !(end = memchr(reader->text->str + reader->from + searched, '\n',
                                             reader->text->len - reader->from - searched)) &&
                              !reader->has_ended;) {
        searched = reader->text->len - reader->from;
        if (!read_more(reader, error))
            return NULL;
    }
    if (reader->from == reader->text->len)
        return NULL;
    char *line = reader->text->str + reader->from;
    reader->is_unended = !end;
    reader->from = end ? (size_t)(end + 1 - reader->text->str) : reader->text->len;
    end = end ? end : reader->text->str + reader->text->len;
    *(end > line && end[-1] == '\r' ? end - 1 : end) = '\0';
    return reader->number++ == 0 && g_str_has_prefix(line, BYTE_ORDER_MARK) ? line + strlen(BYTE_ORDER_MARK)
                                                                            : line;
}

uint64_t line_reader_number(const LineReader *reader)
{
    return reader->number;
}

bool line_reader_is_unended(const LineReader *reader)
{
    return reader->is_unended;
}

bool line_reader_was_cut(const LineReader *reader)
{
    return reader->is_within_member;
}
