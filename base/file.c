/* Reads files and pipes, with errors that name the file and the cause. */
#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/size.h"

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

/* A pipe tells no size, so its limit is kept while reading. */
typedef struct {
    FILE *file;
    uint64_t bytes_left;
} Bounded;

static ssize_t bounded_read(void *cookie, char *block, size_t size)
{
    Bounded *bounded = cookie;
    size_t bytes = fread(block, 1, size, bounded->file);
    if (bytes > bounded->bytes_left) {
        errno = EFBIG;
        return -1;
    }
    bounded->bytes_left -= bytes;
    return ferror(bounded->file) ? -1 : (ssize_t)bytes;
}

static int bounded_close(void *cookie)
{
    g_autofree Bounded *bounded = cookie;
    return fclose(bounded->file);
}

FILE *file_open(const char *path, uint64_t most_bytes, GError **error)
{
    struct stat status;
    FILE *file = open_checked(path, most_bytes, &status, error);
    if (!file || S_ISREG(status.st_mode))
        return file;
    Bounded *bounded = g_new(Bounded, 1);
    *bounded = (Bounded){file, most_bytes};
    FILE *stream =
        fopencookie(bounded, "r", (cookie_io_functions_t){.read = bounded_read, .close = bounded_close});
    if (!stream) {
        cannot_read(path, error);
        bounded_close(bounded);
    }
    return stream;
}

bool file_check_read(FILE *file, const char *path, uint64_t most_bytes, GError **error)
{
    if (ferror(file) && errno == EFBIG)
        return error_set(error, STATUS_BAD_INPUT, "%s is too large: the limit is %s", path,
                         size_text((double)most_bytes).text);
    return !ferror(file) || cannot_read(path, error);
}

bool file_check_not_binary(const char *start, const char *path, GError **error)
{
    static const struct {
        const char *signature, *kind;
    } kinds[] = {
        {"\x1F\x8B", "compressed with gzip; unpack it first"},
        {"\xFD\x37zXZ", "compressed with xz; unpack it first"},
        {"BZh91AY", "compressed with bzip2; unpack it first"},
        {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first"},
        {"PK\x03\x04", "a zip archive or a workbook; unpack it, or save the sheet as CSV"},
        {"\xD0\xCF\x11\xE0", "an Office document; save the sheet as CSV"},
        {"%PDF-", "a PDF document, not text"},
        {"\x89PNG", "a PNG picture, not text"},
        {"\177ELF", "a compiled program or library, not text"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_has_prefix(start, kinds[i].signature))
            return error_set(error, STATUS_BAD_INPUT, "%s is %s", path, kinds[i].kind);
    return true;
}

static GString *read_without_mark(const char *path, uint64_t most_bytes, GError **error)
{
    g_autoptr(FILE) file = file_open(path, most_bytes, error);
    if (!file)
        return NULL;
    g_autoptr(GString) content = g_string_new(NULL);
    char block[BUFSIZ];
    while (!feof(file) && !ferror(file))
        g_string_append_len(content, block, (gssize)fread(block, 1, sizeof block, file));
    if (!file_check_read(file, path, most_bytes, error) || !file_check_not_binary(content->str, path, error))
        return NULL;
    if (g_str_has_prefix(content->str, BYTE_ORDER_MARK))
        g_string_erase(content, 0, strlen(BYTE_ORDER_MARK));
    return g_steal_pointer(&content);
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

char *file_start(const char *path)
{
    g_autoptr(FILE) file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    if (!file)
        return NULL;
    char block[16 * KIB];
    return g_utf8_make_valid(block, (gssize)fread(block, 1, sizeof block, file));
}

bool file_is_same(const char *path, const char *other)
{
    struct stat first, second;
    return stat(path, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_is_descriptor(const char *path)
{
    return g_regex_match_simple("^/(dev/std(in|out|err)|(dev|proc/\\w+)/fd/\\d+)$", path, G_REGEX_RAW, 0);
}

char *file_stem(const char *path)
{
    char *name = g_path_get_basename(file_is_descriptor(path) ? "piped" : path), *ending = strrchr(name, '.');
    if (ending && ending != name)
        *ending = '\0';
    return name;
}
