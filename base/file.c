/* Reads and writes files, with errors that name the file and the cause. */
#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "common/size.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool is_readable(const char *path, uint64_t most_bytes, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return error_set(error, STATUS_BAD_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    if (!S_ISREG(status.st_mode))
        return error_set(error, STATUS_BAD_INPUT, "cannot read %s: it is not a regular file", path);
    if ((uint64_t)status.st_size > most_bytes)
        return error_set(error, STATUS_BAD_INPUT, "%s is too large: %s, where the limit is %s", path,
                         size_text((double)status.st_size).text, size_text((double)most_bytes).text);
    return true;
}

FILE *file_open(const char *path, uint64_t most_bytes, GError **error)
{
    if (!is_readable(path, most_bytes, error))
        return NULL;
    FILE *file = fopen(path, "re");
    if (!file)
        error_set(error, STATUS_BAD_INPUT, "cannot read %s: %s", path, g_strerror(errno));
    return file;
}

char *file_read_text(const char *path, uint64_t most_bytes, GError **error)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) cause = NULL;
    gsize bytes = 0;
    const char *end = NULL;
    if (!is_readable(path, most_bytes, error))
        return NULL;
    if (!g_file_get_contents(path, &text, &bytes, &cause)) {
        error_set(error, STATUS_BAD_INPUT, "%s", cause->message);
        return NULL;
    }
    if (!g_utf8_validate(text, (gssize)bytes, &end)) {
        size_t line = 1;
        for (const char *at = text; at < end; at++)
            line += *at == '\n';
        error_set(error, STATUS_BAD_INPUT, "%s:%zu: this is not UTF-8 text; save the file as UTF-8", path,
                  line);
        return NULL;
    }
    if (g_str_has_prefix(text, BYTE_ORDER_MARK))
        memmove(text, text + strlen(BYTE_ORDER_MARK), bytes - strlen(BYTE_ORDER_MARK) + 1);
    return g_steal_pointer(&text);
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
