/* Chooses kernel sets at run time. The build passes ISA_LIST as X(name, requirement) entries. */
#include "kernels/catalog.h"

#include <string.h>
#include <sys/prctl.h>

#include "kernels/narrow.h"

/* The requirements that the build's lines use. The builtin also checks that the OS saves the registers. */
#define ALWAYS true
#define X86(feature) __builtin_cpu_supports(#feature)
#define SVE(bits) ((prctl(PR_SVE_GET_VL) & PR_SVE_VL_LEN_MASK) * 8 == (bits))

#define X(isa, requirement) extern const KernelSet kernel_set_##isa##_fp64, kernel_set_##isa##_fp32;
ISA_LIST
#undef X

static void add_pair(Catalog *catalog, bool wanted, const KernelSet *fp64, const KernelSet *fp32)
{
    if (!wanted)
        return;
    catalog->sets[catalog->count++] = fp64;
    catalog->sets[catalog->count++] = fp32;
}

static Catalog collect(bool everything)
{
    Catalog catalog = {.count = 0};
#define X(isa, requirement)                                                                                  \
    add_pair(&catalog, everything || (requirement), &kernel_set_##isa##_fp64, &kernel_set_##isa##_fp32);
    ISA_LIST
#undef X
    return catalog;
}

Catalog catalog_built(void)
{
    return collect(true);
}

Catalog catalog_supported(void)
{
    return collect(false);
}

const char *catalog_obstacle(const KernelSet *set)
{
    const NarrowUnit *unit = set->narrow;
    if (!unit->is_in_processor())
        return NULL;
    if (!unit->loop)
        return "the assembler was too old";
    return unit->is_permitted && !unit->is_permitted() ? "the system does not permit it" : NULL;
}

Catalog catalog_all_built(void)
{
    Catalog catalog = catalog_built();
    for (const KernelSet *const *set = narrow_sets; *set; set++)
        if ((*set)->narrow->loop)
            catalog.sets[catalog.count++] = *set;
    return catalog;
}

Catalog catalog_all_supported(void)
{
    Catalog catalog = catalog_supported();
    for (const KernelSet *const *set = narrow_sets; *set; set++)
        if ((*set)->narrow->is_in_processor() && !catalog_obstacle(*set))
            catalog.sets[catalog.count++] = *set;
    return catalog;
}

bool catalog_keeps(const Catalog *supported, const KernelSet *set, const char *isa)
{
    const KernelSet *named = isa ? catalog_find(supported, isa, NULL) : NULL;
    return !isa || strcmp(isa, set->isa) == 0 || (named && named->narrow && !set->narrow);
}

const KernelSet *catalog_find(const Catalog *catalog, const char *isa, const char *precision)
{
    for (size_t i = 0; i < catalog->count; i++)
        if (strcmp(catalog->sets[i]->isa, isa) == 0 &&
            (!precision || strcmp(catalog->sets[i]->precision, precision) == 0))
            return catalog->sets[i];
    return NULL;
}

const KernelSet *catalog_widest(const Catalog *catalog, const char *precision, int below_lanes)
{
    const KernelSet *widest = NULL;
    for (size_t i = 0; i < catalog->count; i++) {
        const KernelSet *set = catalog->sets[i];
        if (strcmp(set->precision, precision) == 0 && set->lanes < below_lanes &&
            (!widest || set->lanes >= widest->lanes))
            widest = set;
    }
    return widest;
}
