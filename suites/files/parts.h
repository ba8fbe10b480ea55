/* The parts of the files suite. */
#ifndef RAFTER_SUITES_FILES_PARTS_H
#define RAFTER_SUITES_FILES_PARTS_H

#include "drivers/files/settings.h"
#include "suites/suite.h"

/* A key's word, and what a reader calls it. The lists end with a NULL word. */
typedef struct {
    const char *word, *label;
} FilesName;

extern const FilesName files_directions[], files_operations[], files_sharings[];
extern const KeyTable files_keys;

void fit_files(Machine *machine, const SeriesList *own);
void files_remark(const Machine *machine, Table *table);
void files_summarize(Summary *summary);
void files_draw(const Machine *machine, GPtrArray *charts);

#endif
