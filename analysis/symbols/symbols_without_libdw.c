/* A build without libdw knows no function. */
#include "analysis/symbols/symbols.h"

const char *const symbols_missing =
    "this Rafter cannot name functions; install libdw-dev (elfutils-devel) and build it again";

Symbols *symbols_new(void)
{
    return NULL;
}

void symbols_free(Symbols *symbols)
{
}

uint64_t symbols_address(Symbols *symbols, const char *module, uint64_t offset)
{
    return offset;
}

FunctionSymbol symbols_function(Symbols *symbols, const char *module, uint64_t address)
{
    return (FunctionSymbol){NULL, 0};
}

SourceLine symbols_line(Symbols *symbols, const char *module, uint64_t address)
{
    return (SourceLine){NULL, 0};
}
