/* Reads an ELF file's list of needed libraries. */
#include "common/mpi_library.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

bool is_mpi_library(const char *name)
{
    return fnmatch("libmpi[._]*", name, 0) == 0 || fnmatch("libmpich*", name, 0) == 0 ||
           fnmatch("libmpifort.*", name, 0) == 0;
}

static bool read_at(int file, void *target, size_t bytes, size_t offset)
{
    return pread(file, target, bytes, (off_t)offset) == (ssize_t)bytes;
}

static bool read_section(int file, const ElfW(Ehdr) * header, size_t number, ElfW(Shdr) * section)
{
    return number < header->e_shnum &&
           read_at(file, section, sizeof *section, header->e_shoff + number * sizeof *section);
}

static MpiLibrary find_needed(int file, const ElfW(Shdr) * dynamic, const ElfW(Shdr) * texts)
{
    ElfW(Dyn) entry;
    for (size_t at = dynamic->sh_offset; read_at(file, &entry, sizeof entry, at) && entry.d_tag != DT_NULL;
         at += sizeof entry) {
        MpiLibrary library = {""};
        if (entry.d_tag == DT_NEEDED &&
            read_at(file, library.name, sizeof library.name - 1, texts->sh_offset + entry.d_un.d_val) &&
            is_mpi_library(library.name))
            return library;
    }
    return (MpiLibrary){""};
}

MpiLibrary mpi_library_of(const char *path)
{
    MpiLibrary library = {""};
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return library;
    ElfW(Ehdr) header;
    ElfW(Shdr) section, texts;
    if (read_at(file, &header, sizeof header, 0) && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0)
        for (size_t i = 0; read_section(file, &header, i, &section); i++)
            if (section.sh_type == SHT_DYNAMIC && read_section(file, &header, section.sh_link, &texts))
                library = find_needed(file, &section, &texts);
    close(file);
    return library;
}
