/* Keys: dotted words, then any qualifiers, as in "cpu.l1.bandwidth@core=efficiency@threads=1". */
#ifndef RAFTER_KEY_H
#define RAFTER_KEY_H

#include "base/error.h"
#include "base/text.h"

/* The limit for a key that comes from outside. A Key has room for a few words more. */
enum { MOST_KEY_BYTES = 255 };

typedef struct {
    char text[MOST_KEY_BYTES + 65];
} Key;

/* A key is never cut: one that does not fit comes out empty, and no machine has that key. */
G_GNUC_PRINTF(1, 2) Key key_of(const char *format, ...);

/* For a key from a user or a file. An empty one, or one past the limit, is bad input. */
bool key_read(const char *text, Key *key, GError **error);

/* The key with its qualifiers sorted and parted by "@", where a user may also write a comma. A machine stores
 * and finds keys in this form. */
Key key_canonical(Key key);

/* The key up to its first qualifier. */
Key key_stem(const char *key);

/* The rest: a pointer to its first "@", or to its end. */
const char *key_qualifiers(const char *key);

/* The stem's word at `position`, from 0; empty past the end. */
Text key_word(const char *key, int position);

/* The value of a qualifier; empty when the key lacks it. */
Text key_qualifier(const char *key, const char *name);

Key key_without(const char *key, const char *qualifier);

#endif
