/* Paths within the installation. */
#include "cli/installation.h"

#include <string.h>

#include "base/text.h"

static char *from_program_folder(const char *folder, const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *bin = g_path_get_dirname(program ? program : ".");
    return g_build_filename(bin, folder, name, NULL);
}

char *installation_worker(const char *name)
{
    return from_program_folder("", name);
}

char *installation_probe(const char *name)
{
    g_autofree char *path = from_program_folder("../lib/rafter", name);
    return g_canonicalize_filename(path, NULL);
}

char *installation_config(const char *name)
{
    return from_program_folder("../share/rafter", name);
}

GStrv installation_list(const char *folder, const char *suffix)
{
    g_autofree char *path = installation_config(folder);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    GPtrArray *names = g_ptr_array_new();
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, suffix))
            g_ptr_array_add(names, g_strndup(name, strlen(name) - strlen(suffix)));
    g_ptr_array_sort(names, text_order);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}
