/* Every key as a variable of a programming language: what the env and header formats share. */
#ifndef RAFTER_VARIABLES_H
#define RAFTER_VARIABLES_H

#include "formats/export/export.h"

typedef struct {
    const char *comment_start, *comment_end;
    /* Prints the definition of a row that has a value, without ending the line. */
    void (*define)(Export *job, const char *name, const ExportRow *row);
} Language;

/* cpu.l1.bandwidth@threads=1 becomes RAFTER_CPU_L1_BANDWIDTH_THREADS_1. A figure without a value stays
 * undefined, so that using it fails. */
void variables_print(Export *job, const Language *language);

#endif
