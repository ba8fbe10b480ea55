/* Names the functions and source lines at addresses in programs and libraries. */
#ifndef RAFTER_ANALYSIS_SYMBOLS_H
#define RAFTER_ANALYSIS_SYMBOLS_H

#include <glib.h>
#include <stdint.h>

/* Keeps each file that it has opened, and owns the texts that it returns. */
typedef struct Symbols Symbols;

/* An address is the file's own: the running one less the module's load bias, dlpi_addr. */
typedef struct {
    const char *name; /* demangled; NULL in stripped code */
    uint64_t start;   /* in stripped code from the unwind table; 0 where nothing is known */
} FunctionSymbol;

typedef struct {
    const char *file; /* NULL without debug information */
    int line;
} SourceLine;

Symbols *symbols_new(void);
void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)

/* The address of what lies at an offset in the file. */
uint64_t symbols_address(Symbols *symbols, const char *module, uint64_t offset);

FunctionSymbol symbols_function(Symbols *symbols, const char *module, uint64_t address);
SourceLine symbols_line(Symbols *symbols, const char *module, uint64_t address);

/* NULL, or a sentence on why this build can name nothing. */
extern const char *const symbols_missing;

#endif
