/* Reads /proc/self/maps. The loader's own list has a lock, which the interrupted code may be taking. */
#include "probes/profile/modules.h"

#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_MODULES = 1 << 14, MOST_MAPPINGS = 1 << 14, PATHS_BYTES = 1 << 21, LINE_BYTES = 2 * PATH_MAX };

typedef struct {
    Mapping all[MOST_MAPPINGS];
    size_t count;
} Mappings;

static Module modules[MOST_MODULES];
static uint32_t module_count;
static Mappings known, current;

Module *modules_named(const char *path)
{
    static char paths[PATHS_BYTES];
    static size_t used;
    for (Module *module = modules; module < modules + module_count; module++)
        if (strcmp(module->path, path) == 0)
            return module;
    size_t bytes = strlen(path) + 1;
    if (module_count == MOST_MODULES || bytes > sizeof paths - used) {
        records_problem("the program has loaded too many libraries; the last ones are missing");
        return NULL;
    }
    used += bytes;
    modules[module_count].path = memcpy(paths + used - bytes, path, bytes);
    modules[module_count].number = module_count;
    return &modules[module_count++];
}

/* strtoull would look at the thread's locale, which may be half set up. Passes the character after it too. */
static uint64_t take_hexadecimal(const char **text)
{
    static const char digits[] = "0123456789abcdef";
    uint64_t number = 0;
    for (const char *digit = NULL; **text && (digit = strchr(digits, *(*text)++));)
        number = number * 16 + (uint64_t)(digit - digits);
    return number;
}

/* "START-END r-xp OFFSET MAJOR:MINOR INODE   PATH" */
static void add_line(const char *line)
{
    Mapping mapping = {.start = take_hexadecimal(&line)};
    mapping.end = take_hexadecimal(&line);
    const char *rights = line;
    if (strnlen(rights, 5) < 5 || rights[2] != 'x' || current.count == MOST_MAPPINGS)
        return;
    line += 5;
    mapping.offset = take_hexadecimal(&line);
    for (int field = 0; field < 3; field++)
        take_hexadecimal(&line);
    line += strspn(line, " ");
    bool is_named =
        (line[0] == '/' && strncmp(line, "/memfd:", strlen("/memfd:")) != 0) || strcmp(line, "[vdso]") == 0;
    mapping.is_constant = is_named && strncmp(rights, "r-xp", 4) == 0;
    mapping.module = modules_named(is_named ? line : MODULE_GENERATED);
    current.all[current.count++] = mapping;
}

static bool read_current(void)
{
    static char text[LINE_BYTES];
    long descriptor = syscall(SYS_openat, AT_FDCWD, "/proc/thread-self/maps", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        descriptor = syscall(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        records_problem("/proc/self/maps could not be opened, so some code is missing");
        return false;
    }
    current.count = 0;
    size_t held = 0;
    for (long got = 0; (got = syscall(SYS_read, descriptor, text + held, sizeof text - held)) > 0;) {
        char *line = text, *end = text + held + got;
        for (char *stop = NULL; (stop = memchr(line, '\n', (size_t)(end - line))); line = stop + 1) {
            *stop = '\0';
            add_line(line);
        }
        held = (size_t)(end - line);
        memmove(text, line, held);
    }
    syscall(SYS_close, descriptor);
    return true;
}

static const Mapping *find(const Mappings *mappings, uint64_t address)
{
    for (const Mapping *mapping = mappings->all; mapping < mappings->all + mappings->count; mapping++)
        if (address >= mapping->start && address < mapping->end)
            return mapping;
    return NULL;
}

Mapping modules_mapping(uint64_t address)
{
    const Mapping *found = find(&known, address);
    if (!found && known.count < MOST_MAPPINGS && read_current() && (found = find(&current, address))) {
        known.all[known.count] = *found;
        known.count++;
    }
    return found ? *found : (Mapping){0};
}

Location mapping_locate(Mapping mapping, uint64_t address)
{
    bool has_places = mapping.module && strcmp(mapping.module->path, MODULE_GENERATED) != 0;
    return (Location){mapping.module, has_places ? address - mapping.start + mapping.offset : 0};
}

/* A module's parts branch into one another, so they go together. */
static void forget(Module *module)
{
    if (module)
        module->generation++;
    for (size_t i = known.count; i-- > 0;)
        if (known.all[i].module == module)
            known.all[i] = known.all[--known.count];
}

bool modules_forget(uint64_t start, uint64_t bytes)
{
    bool has_found = false;
    for (size_t i = 0; i < known.count;) {
        if (known.all[i].end <= start || known.all[i].start >= start + bytes) {
            i++;
            continue;
        }
        forget(known.all[i].module);
        has_found = true;
        i = 0;
    }
    return has_found;
}

bool modules_forget_unloaded(void)
{
    bool has_found = false, is_read = read_current();
    for (size_t i = 0; i < known.count;) {
        const Mapping *old = &known.all[i], *now = is_read ? find(&current, old->start) : NULL;
        if (now && now->module == old->module) {
            i++;
            continue;
        }
        forget(old->module);
        has_found = true;
        i = 0;
    }
    return has_found;
}

void *modules_add_record(RecordKind kind, size_t bytes, Location location)
{
    Module *module = location.module;
    if (module && !module->is_recorded) {
        size_t length = strlen(module->path);
        ModuleRecord *record = records_add(RECORD_MODULE, sizeof *record + length + 1, module->number, 0);
        if (record)
            memcpy(record->path, module->path, length);
        module->is_recorded = record != NULL;
    }
    return module && module->is_recorded ? records_add(kind, bytes, module->number, location.offset) : NULL;
}

void modules_after_fork(void)
{
    for (uint32_t i = 0; i < module_count; i++)
        modules[i].is_recorded = false;
}
