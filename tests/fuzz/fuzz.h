/* What the libFuzzer targets share. */
#ifndef RAFTER_TESTS_FUZZ_H
#define RAFTER_TESTS_FUZZ_H

#include <stdint.h>

#include "model/machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input as file_read_text would give it; NULL where that refuses it. */
char *fuzz_text(const uint8_t *data, size_t size);

/* A made-up CPU with enough figures for a roofline and for attainable times. */
Machine *fuzz_machine(void);

/* Summarizes and charts the machine, and checks that its file reads back. NULL does nothing. */
void fuzz_use_machine(const Machine *machine);

#endif
