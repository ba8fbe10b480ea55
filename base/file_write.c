/* Replaces a file whole or not at all. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/interrupt.h"

/* The kernel's own limit. */
enum { MOST_LINKS = 40 };

bool file_is_ours(const char *path, const char *pattern)
{
    g_autofree char *start = file_start(path);
    if (!start)
        return !g_file_test(path, G_FILE_TEST_EXISTS);
    return !start[0] || g_regex_match_simple(pattern, start, 0, 0);
}

/* Unlike realpath, this follows a link to a file that is still to be made. */
static char *end_of_links(const char *path)
{
    char *end = g_strdup(path);
    for (int i = 0; i < MOST_LINKS; i++) {
        g_autofree char *target = g_file_read_link(end, NULL), *folder = g_path_get_dirname(end);
        if (!target)
            break;
        g_free(end);
        end = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return end;
}

static bool fill(int file, const char *text, size_t bytes, const struct stat *old)
{
    for (size_t done = 0; done < bytes;) {
        ssize_t written = write(file, text + done, bytes - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    if (!old)
        return true;
    /* Only root may give a file away, and some file systems have no owners or modes. */
    G_GNUC_UNUSED bool has_owner =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    fchmod(file, old->st_mode & ALLPERMS);
    return fsync(file) == 0 || errno == EINVAL;
}

/* Returns 0 or errno. `old` is NULL where there is no file yet. */
static int replace(const char *path, const char *text, size_t bytes, const struct stat *old)
{
    G_GNUC_UNUSED g_auto(InterruptHold) hold = interrupt_hold();
    g_autofree char *folder = g_path_get_dirname(path),
                    *draft = g_build_filename(folder, ".rafter-XXXXXX", NULL);
    int file = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
    if (file < 0)
        return errno;
    int cause = fill(file, text, bytes, old) ? 0 : errno;
    /* A network file system reports a full disk as late as this. */
    if (close(file) != 0 && !cause)
        cause = errno;
    if (!cause && g_rename(draft, path) != 0)
        cause = errno;
    if (cause)
        g_unlink(draft);
    return cause;
}

bool file_write(const char *path, const char *text, size_t bytes, GError **error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int cause = exists || errno == ENOENT ? 0 : errno;
    /* The rename would put a plain file in the place of a device or a pipe, or of a log that >> adds to. */
    if ((exists && !S_ISREG(old.st_mode)) || file_is_descriptor(path))
        return error_set(error, STATUS_BAD_INPUT, "cannot write %s: it is not a regular file", path);
    if (exists && access(path, W_OK) != 0)
        cause = errno;
    g_autofree char *end = end_of_links(path);
    if (!cause)
        cause = replace(end, text, bytes, exists ? &old : NULL);
    return !cause || error_set(error, STATUS_FAILED, "cannot write %s: %s", path, g_strerror(cause));
}

void file_remove_folder(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
}
