/* Reads a program's mode and its ELF headers. */
#include "cli/launch/executable.h"

#include <elf.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_loader(const char *bytes, size_t count, const Elf64_Ehdr *header)
{
    Elf64_Phdr segment;
    for (size_t i = 0; i < header->e_phnum && header->e_phoff < count; i++) {
        size_t offset = header->e_phoff + i * sizeof segment;
        if (offset + sizeof segment > count)
            break;
        memcpy(&segment, bytes + offset, sizeof segment);
        if (segment.p_type == PT_INTERP)
            return true;
    }
    return false;
}

static bool changes_identity(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && ((status.st_mode & S_ISUID && status.st_uid != getuid()) ||
                                        (status.st_mode & S_ISGID && status.st_gid != getgid()));
}

Executable executable_examine(const char *path)
{
    /* The names of the libraries that it needs lie near its start. */
    enum { SEARCHED_BYTES = 16 << 20 };
    if (changes_identity(path))
        return (Executable){"is setuid or setgid", true, false};
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const char *bytes = file ? g_mapped_file_get_contents(file) : NULL;
    size_t count = file ? g_mapped_file_get_length(file) : 0;
    Elf64_Ehdr header;
    if (count < sizeof header || memcmp(bytes, ELFMAG, SELFMAG) != 0)
        return (Executable){NULL, false, false};
    memcpy(&header, bytes, sizeof header);
    if (header.e_ident[EI_CLASS] != ELFCLASS64)
        return (Executable){"is a 32-bit program", false, false};
    if (!has_loader(bytes, count, &header))
        return (Executable){"is linked statically", false, false};
    return (Executable){
        NULL, false, memmem(bytes, MIN(count, SEARCHED_BYTES), "libasan.so", strlen("libasan.so")) != NULL};
}
