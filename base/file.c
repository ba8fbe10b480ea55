/* Reads and writes files, with errors that name the file and the cause. */
#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/size.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool cannot_read(const char *path, GError **error)
{
    return error_set(error, STATUS_BAD_INPUT, "cannot read %s: %s", path, g_strerror(errno));
}

static FILE *open_checked(const char *path, uint64_t most_bytes, struct stat *status, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "re");
    if (!file || fstat(fileno(file), status) != 0)
        cannot_read(path, error);
    else if (S_ISDIR(status->st_mode))
        error_set(error, STATUS_BAD_INPUT, "cannot read %s: it is a folder", path);
    else if (!S_ISREG(status->st_mode) && !S_ISFIFO(status->st_mode) && !isatty(fileno(file)))
        error_set(error, STATUS_BAD_INPUT, "cannot read %s: it is a device, not a file or a pipe", path);
    else if ((uint64_t)status->st_size > most_bytes)
        error_set(error, STATUS_BAD_INPUT, "%s is too large: %s, where the limit is %s", path,
                  size_text((double)status->st_size).text, size_text((double)most_bytes).text);
    else
        return g_steal_pointer(&file);
    return NULL;
}

/* A pipe tells no size, so the limit is kept while reading. */
static GString *read_to_end(FILE *file, const char *path, uint64_t most_bytes, GError **error)
{
    g_autoptr(GString) content = g_string_new(NULL);
    char block[64 * KIB];
    for (size_t bytes = 0; (bytes = fread(block, 1, sizeof block, file)) > 0;) {
        if (content->len + bytes > most_bytes) {
            error_set(error, STATUS_BAD_INPUT, "%s is too large: the limit is %s", path,
                      size_text((double)most_bytes).text);
            return NULL;
        }
        g_string_append_len(content, block, (gssize)bytes);
    }
    if (ferror(file)) {
        cannot_read(path, error);
        return NULL;
    }
    return g_steal_pointer(&content);
}

FILE *file_open(const char *path, uint64_t most_bytes, GError **error)
{
    struct stat status;
    g_autoptr(FILE) file = open_checked(path, most_bytes, &status, error);
    if (!file || S_ISREG(status.st_mode))
        return g_steal_pointer(&file);
    g_autoptr(GString) content = read_to_end(file, path, most_bytes, error);
    if (!content)
        return NULL;
    g_autoptr(FILE) copy = fmemopen(NULL, content->len + 1, "w+");
    if (!copy || fwrite(content->str, 1, content->len, copy) != content->len || fseek(copy, 0, SEEK_SET)) {
        cannot_read(path, error);
        return NULL;
    }
    return g_steal_pointer(&copy);
}

static GString *read_without_mark(const char *path, uint64_t most_bytes, GError **error)
{
    struct stat status;
    g_autoptr(FILE) file = open_checked(path, most_bytes, &status, error);
    GString *content = file ? read_to_end(file, path, most_bytes, error) : NULL;
    if (content && g_str_has_prefix(content->str, BYTE_ORDER_MARK))
        g_string_erase(content, 0, strlen(BYTE_ORDER_MARK));
    return content;
}

static bool is_utf8(const GString *content, const char *path, GError **error)
{
    const char *end = NULL;
    if (g_utf8_validate(content->str, (gssize)content->len, &end))
        return true;
    size_t line = 1;
    for (const char *at = content->str; at < end; at++)
        line += *at == '\n';
    return error_set(error, STATUS_BAD_INPUT, "%s:%zu: this is not UTF-8 text; save the file as UTF-8", path,
                     line);
}

char *file_read_text(const char *path, uint64_t most_bytes, GError **error)
{
    g_autoptr(GString) content = read_without_mark(path, most_bytes, error);
    return content && is_utf8(content, path, error) ? g_string_free(g_steal_pointer(&content), FALSE) : NULL;
}

char *file_read_output(const char *path, uint64_t most_bytes, GError **error)
{
    g_autoptr(GString) content = read_without_mark(path, most_bytes, error);
    if (!content)
        return NULL;
    /* Every other byte of UTF-16 would be replaced, and the error that followed would hide the cause. */
    bool is_utf16 = g_str_has_prefix(content->str, "\xFF\xFE") || g_str_has_prefix(content->str, "\xFE\xFF");
    if (is_utf16 && !is_utf8(content, path, error))
        return NULL;
    return g_utf8_make_valid(content->str, (gssize)content->len);
}

bool file_write(const char *path, const char *text, size_t bytes, GError **error)
{
    /* The rename would put a plain file in the place of a device or a pipe. */
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return error_set(error, STATUS_BAD_INPUT, "cannot write %s: it is not a regular file", path);
    g_autoptr(GError) cause = NULL;
    if (g_file_set_contents(path, text, (gssize)bytes, &cause))
        return true;
    const char *reason = strrchr(cause->message, ':');
    return error_set(error, STATUS_FAILED, "cannot write %s%s", path, reason ? reason : "");
}
