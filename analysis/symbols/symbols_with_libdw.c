/* Reads symbol tables, unwind tables and line numbers through libdw. */
#include "analysis/symbols/symbols.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>
#include <string.h>

/* The C++ library's, which has no C header. */
char *demangle_cxx(const char *name, char *buffer, size_t *bytes, int *status) __asm__("__cxa_demangle");

const char *const symbols_missing = NULL;

typedef struct {
    uint64_t start, bytes;
    const char *name; /* NULL for an entry of the unwind table */
    const char *shown;
} Entry;

typedef struct {
    Dwfl *session;
    Dwfl_Module *module; /* NULL if the file cannot be read */
    GArray *entries;     /* by address, one for each */
} Module;

struct Symbols {
    GHashTable *modules;
    GStringChunk *texts;
};

static void module_free(void *data)
{
    Module *module = data;
    dwfl_end(module->session);
    g_array_unref(module->entries);
    g_free(module);
}

Symbols *symbols_new(void)
{
    Symbols *symbols = g_new(Symbols, 1);
    *symbols = (Symbols){g_hash_table_new_full(g_str_hash, g_str_equal, g_free, module_free),
                         g_string_chunk_new(4096)};
    return symbols;
}

void symbols_free(Symbols *symbols)
{
    g_hash_table_unref(symbols->modules);
    g_string_chunk_free(symbols->texts);
    g_free(symbols);
}

static void add_symbols(Module *module)
{
    for (int i = 1, count = dwfl_module_getsymtab(module->module); i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr start = 0;
        const char *name = dwfl_module_getsym_info(module->module, i, &symbol, &start, NULL, NULL, NULL);
        if (name && *name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF)
            g_array_append_val(module->entries, ((Entry){start, symbol.st_size, name, NULL}));
    }
}

/* .eh_frame_hdr lists every function's start, in the one encoding that linkers write. */
static void add_unwind_table(Module *module)
{
    static const unsigned char usual[] = {1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
                                          DW_EH_PE_datarel | DW_EH_PE_sdata4};
    enum { HEAD_WORDS = 3 };
    Dwarf_Addr bias = 0;
    Elf *elf = dwfl_module_getelf(module->module, &bias);
    GElf_Phdr segment;
    for (int i = 0; elf && gelf_getphdr(elf, i, &segment); i++) {
        Elf_Data *data =
            segment.p_type == PT_GNU_EH_FRAME
                ? elf_getdata_rawchunk(elf, (int64_t)segment.p_offset, segment.p_filesz, ELF_T_SWORD)
                : NULL;
        if (!data || data->d_size < HEAD_WORDS * sizeof(int32_t) ||
            memcmp(data->d_buf, usual, sizeof usual) != 0)
            continue;
        const int32_t *words = data->d_buf;
        size_t count = MIN((uint32_t)words[2], (data->d_size / sizeof *words - HEAD_WORDS) / 2);
        for (size_t row = 0; row < count; row++) {
            Entry entry = {.start = segment.p_vaddr + (uint64_t)(int64_t)words[HEAD_WORDS + 2 * row]};
            g_array_append_val(module->entries, entry);
        }
    }
}

/* Of several names for one address, the plainest comes first. */
static int entry_order(const void *a, const void *b)
{
    const Entry *left = a, *right = b;
    if (left->start != right->start)
        return left->start < right->start ? -1 : 1;
    if (!left->name || !right->name)
        return !left->name - !right->name;
    int by_prefix = (int)strspn(left->name, "_") - (int)strspn(right->name, "_"),
        by_length = (int)strlen(left->name) - (int)strlen(right->name);
    if (by_prefix)
        return by_prefix;
    return by_length ? by_length : strcmp(left->name, right->name);
}

/* Drops aliases, and unwind entries within a named function. */
static void sort_entries(GArray *entries)
{
    g_array_sort(entries, entry_order);
    guint kept = 0;
    for (guint i = 0; i < entries->len; i++) {
        const Entry entry = g_array_index(entries, Entry, i),
                    *last = kept ? &g_array_index(entries, Entry, kept - 1) : NULL;
        if (!last || (entry.start != last->start && (entry.name || entry.start >= last->start + last->bytes)))
            g_array_index(entries, Entry, kept++) = entry;
    }
    g_array_set_size(entries, kept);
}

static Module *open_module(Symbols *symbols, const char *path)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
                                             .find_debuginfo = dwfl_standard_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    Module *module = g_hash_table_lookup(symbols->modules, path);
    if (module)
        return module;
    module = g_new(Module, 1);
    *module = (Module){dwfl_begin(&callbacks), NULL, g_array_new(FALSE, FALSE, sizeof(Entry))};
    g_hash_table_insert(symbols->modules, g_strdup(path), module);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        module->module = dwfl_report_elf(module->session, path, path, -1, 0, true);
    dwfl_report_end(module->session, NULL, NULL);
    if (module->module) {
        add_symbols(module);
        add_unwind_table(module);
        sort_entries(module->entries);
    }
    return module;
}

/* Without a symbol's version. gfortran writes __module_MOD_procedure. */
static char *readable_name(const char *symbol)
{
    g_autofree char *name = g_strndup(symbol, strcspn(symbol, "@"));
    int status = 0;
    char *demangled = g_str_has_prefix(name, "_Z") ? demangle_cxx(name, NULL, NULL, &status) : NULL;
    const char *procedure = g_str_has_prefix(name, "__") ? strstr(name + 2, "_MOD_") : NULL;
    if (demangled)
        return demangled;
    if (procedure)
        return g_strdup_printf("%.*s::%s", (int)(procedure - name - 2), name + 2,
                               procedure + strlen("_MOD_"));
    return g_steal_pointer(&name);
}

uint64_t symbols_address(Symbols *symbols, const char *module, uint64_t offset)
{
    Dwfl_Module *found = open_module(symbols, module)->module;
    Dwarf_Addr bias = 0;
    Elf *elf = found ? dwfl_module_getelf(found, &bias) : NULL;
    GElf_Phdr segment;
    for (int i = 0; elf && gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_LOAD && offset - segment.p_offset < segment.p_filesz)
            return offset - segment.p_offset + segment.p_vaddr;
    return offset;
}

FunctionSymbol symbols_function(Symbols *symbols, const char *module, uint64_t address)
{
    GArray *entries = open_module(symbols, module)->entries;
    guint low = 0;
    for (guint high = entries->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(entries, Entry, middle).start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    Entry *entry = low ? &g_array_index(entries, Entry, low - 1) : NULL;
    if (!entry)
        return (FunctionSymbol){NULL, 0};
    /* Stripped code with no unwind entry must not go by the name of the function before it. */
    if (entry->bytes && address >= entry->start + entry->bytes)
        return (FunctionSymbol){NULL, entry->start + entry->bytes};
    if (entry->name && !entry->shown) {
        g_autofree char *name = readable_name(entry->name), *valid = g_utf8_make_valid(name, -1);
        entry->shown = g_string_chunk_insert(symbols->texts, valid);
    }
    return (FunctionSymbol){entry->shown, entry->start};
}

SourceLine symbols_line(Symbols *symbols, const char *module, uint64_t address)
{
    Dwfl_Module *found = open_module(symbols, module)->module;
    Dwarf_Addr bias = 0;
    /* Clang leaves out .debug_aranges, without which libdw does not find an address's unit. */
    for (Dwarf_Die *unit = NULL; found && (unit = dwfl_module_nextcu(found, unit, &bias));) {
        Dwarf_Line *row =
            dwarf_haspc(unit, address - bias) > 0 ? dwarf_getsrc_die(unit, address - bias) : NULL;
        SourceLine source = {row ? dwarf_linesrc(row, NULL, NULL) : NULL, 0};
        if (source.file && dwarf_lineno(row, &source.line) == 0 && source.line > 0)
            return source;
    }
    return (SourceLine){NULL, 0};
}
