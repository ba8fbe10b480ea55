/* Keys: dotted words, then any qualifiers, as in "cpu.l1.bandwidth@core=efficiency@threads=1". */
#ifndef RAFTER_KEY_H
#define RAFTER_KEY_H

#include <glib.h>

typedef struct {
    char text[256];
} Key;

/* Formats a key, or another short text. What does not fit is cut off. */
G_GNUC_PRINTF(1, 2) Key key_of(const char *format, ...);

/* The key with its qualifiers sorted and parted by "@", where a user may also write a comma. A machine stores
 * and finds keys in this form. */
Key key_canonical(Key key);

/* The key up to its first qualifier. */
Key key_stem(const char *key);

/* The stem's word at `position`, from 0; empty past the end. */
Key key_word(const char *key, int position);

/* The value of a qualifier; empty when the key lacks it. */
Key key_qualifier(const char *key, const char *name);

Key key_without(const char *key, const char *qualifier);

#endif
