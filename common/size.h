/* Byte sizes as people write and read them. */
#ifndef RAFTER_SIZE_H
#define RAFTER_SIZE_H

#include <stdbool.h>
#include <stdint.h>

#define KIB ((uint64_t)1 << 10)
#define MIB ((uint64_t)1 << 20)
#define GIB ((uint64_t)1 << 30)
#define HUGE_PAGE_BYTES (2 * MIB)

typedef struct {
    char text[32];
} SizeText;

/* Takes "4096", "1.5MiB", "64 kB" or "2g" in any letter case. kB, MB, GB and TB are decimal; the rest
 * binary. False for anything else, and for sizes that are negative or beyond 2^62. */
bool size_parse(const char *text, uint64_t *bytes);

/* Three significant digits and a binary unit: "1.5 MiB". */
SizeText size_text(double bytes);

#endif
