/* Makes any folder a Lustre with two targets, and adds each file's hints to the file that LUSTRE_LOG names.
 * With LUSTRE_HINTS=ignored all files get one stripe, and with LUSTRE_HINTS=secret none tells its layout. */
#include <errno.h>
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
#include <unistd.h>

static long count, size;

static long hint(MPI_Info hints, const char *name)
{
    char text[32] = "0";
    int found = 0;
    if (hints != MPI_INFO_NULL)
        MPI_Info_get(hints, name, sizeof text - 1, text, &found);
    return strtol(text, NULL, 10);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libraries differ in their names. */
int MPI_File_open(MPI_Comm ranks, const char *name, int mode, MPI_Info hints, MPI_File *file)
{
    int rank = 0;
    MPI_Comm_rank(ranks, &rank);
    count = hint(hints, "striping_factor");
    size = hint(hints, "striping_unit");
    const char *path = getenv("LUSTRE_LOG");
    FILE *log = rank == 0 && path ? fopen(path, "a") : NULL;
    if (log) {
        fprintf(log, "%ld:%ld\n", count, size >> 20);
        fclose(log);
    }
    return PMPI_File_open(ranks, name, mode, hints, file);
}

int fstatfs(int file, struct statfs *system)
{
    int result = (int)syscall(SYS_fstatfs, file, system);
    system->f_type = 0x0bd00bd0;
    return result;
}

ssize_t getxattr(const char *path, const char *name, void *value, size_t room)
{
    const char *given = getenv("LUSTRE_HINTS"), *mode = given ? given : "";
    uint32_t words[8] = {0x0bd10bd0, 1, [6] = 1 << 20, 1};
    if (strcmp(name, "lustre.lov") != 0 || strcmp(mode, "secret") == 0 || room < sizeof words) {
        errno = ENODATA;
        return -1;
    }
    if (strcmp(mode, "ignored") != 0) {
        words[6] = (uint32_t)size;
        words[7] = count < 2 ? 1 : 2;
    }
    memcpy(value, words, sizeof words);
    return sizeof words;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
