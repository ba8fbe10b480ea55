/* Looks through the libraries that the program has loaded. */
#include "probes/mpi/preload_search.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

#include "common/copies.h"
#include "common/mpi_library.h"
#include "common/trace_watch.h"

typedef struct {
    int remaining;
    char path[PATH_MAX];
} NthModule;

static int copy_path(struct dl_phdr_info *module, size_t bytes, void *data)
{
    NthModule *wanted = data;
    if (wanted->remaining-- > 0)
        return 0;
    snprintf(wanted->path, sizeof wanted->path, "%s", module->dlpi_name);
    return 1;
}

/* Loads nothing. */
static void *symbol_of(const char *library, const char *name)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD), *symbol = handle ? dlsym(handle, name) : NULL;
    if (handle)
        dlclose(handle);
    return symbol;
}

static bool is_own(const void *symbol)
{
    static const char landmark = 0;
    Dl_info own, other;
    return dladdr(&landmark, &own) && dladdr(symbol, &other) && own.dli_fbase == other.dli_fbase;
}

static void *search_symbol(const char *name)
{
    void *symbol = dlsym(RTLD_NEXT, name);
    /* Python loads its modules, and their MPI, out of that search's sight. Module 0 is the program. */
    for (int position = 1; !symbol; position++) {
        NthModule module = {.remaining = position};
        if (!dl_iterate_phdr(copy_path, &module))
            break;
        symbol = symbol_of(module.path, name);
        symbol = symbol && !is_own(symbol) ? symbol : NULL;
    }
    return symbol;
}

Function search_function(const char *name)
{
    return (Function)search_symbol(name);
}

/* Returns why it cannot be used, or NULL. */
static const char *load(const char *path, const Recorder **recorder)
{
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    const Recorder *found = handle ? dlsym(handle, RECORDER_SYMBOL) : NULL;
    if (!found)
        return dlerror();
    if (strcmp(found->version, RAFTER_VERSION) != 0 || found->calls != CALL_COUNT)
        return "its probe is of another version of Rafter";
    *recorder = found;
    return NULL;
}

const Recorder *search_recorder(void)
{
    const char *list = getenv(TRACE_PROBES_VARIABLE), *problem = "no probe was built for it";
    if (!list || !getenv(TRACE_FOLDER_VARIABLE))
        return NULL;
    const Recorder *recorder = NULL;
    void *start = search_symbol("PMPI_Init");
    for (size_t length = 0; start && *list && !recorder; list += length + (list[length] == ':')) {
        char path[PATH_MAX];
        length = strcspn(list, ":");
        snprintf(path, sizeof path, "%.*s", (int)length, list);
        MpiLibrary library = mpi_library_of(path);
        if (*library.name && symbol_of(library.name, "PMPI_Init") == start)
            problem = load(path, &recorder);
    }
    Dl_info mpi;
    if (!recorder && this_copy().rank <= 0)
        fprintf(stderr, "rafter: the program runs unrecorded: it uses %s, and %s\n",
                start && dladdr(start, &mpi) ? mpi.dli_fname : "an MPI without PMPI_Init", problem);
    return recorder;
}
