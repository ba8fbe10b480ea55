/* With no argument, checks every kernel that this processor runs and prints the instruction sets. With one,
 * prints what each built kernel claims to do, for the disassembly test. "narrow" and "narrow-claims" do the
 * same for the narrow types. */
#include <stdio.h>
#include <string.h>

#include "kernels/catalog.h"
#include "kernels/reference.h"

static void print_claims(const KernelSet *set)
{
    int vector_bytes = set->lanes * set->element_bytes;
    for (const Kernel *kernel = set->kernels; kernel < set->kernels + set->count; kernel++) {
        KernelArguments arguments = {.array_bytes = (size_t)vector_bytes, .parameter = 1};
        KernelCounts counts = kernel_counts(set, kernel, &arguments);
        printf("%s %s %s %d %d %g %g %d %d\n", set->isa, set->precision, kernel->name, kernel->family,
               vector_bytes, counts.flops, counts.bytes, kernel->writes * vector_bytes, kernel->non_temporal);
    }
}

static int check_narrow(bool claims)
{
    Catalog catalog = claims ? catalog_all_built() : catalog_all_supported();
    for (size_t i = 0; i < catalog.count; i++) {
        const KernelSet *set = catalog.sets[i];
        const Kernel *kernel = set->kernels;
        if (set->narrow && claims)
            printf("%s %s %d %.0f\n", set->isa, kernel->description, kernel->shape.chains,
                   kernel_counts(set, kernel, &(KernelArguments){.passes = 1}).flops);
        else if (set->narrow)
            printf("%s%s\n", set->isa, reference_agrees(set, kernel) ? "" : " is wrong");
    }
    return 0;
}

int main(int argc, char **argv)
{
    if (argc > 1 && strncmp(argv[1], "narrow", strlen("narrow")) == 0)
        return check_narrow(strcmp(argv[1], "narrow") != 0);
    Catalog catalog = argc > 1 ? catalog_built() : catalog_supported();
    int wrong = 0;
    for (size_t i = 0; i < catalog.count; i++) {
        const KernelSet *set = catalog.sets[i];
        if (argc > 1) {
            print_claims(set);
            continue;
        }
        for (const Kernel *kernel = set->kernels; kernel < set->kernels + set->count; kernel++)
            if (!reference_agrees(set, kernel)) {
                fprintf(stderr, "wrong: %s %s %s\n", set->isa, set->precision, kernel->name);
                wrong++;
            }
        if (set->element_bytes == sizeof(double))
            printf("%s%s", i ? " " : "", set->isa);
    }
    return wrong > 0;
}
