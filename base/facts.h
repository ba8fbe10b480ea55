/* An ordered set of named texts and numbers: what is known about a machine without measuring it. */
#ifndef RAFTER_FACTS_H
#define RAFTER_FACTS_H

#include <glib.h>

typedef struct {
    char *key;
    char *text;    /* valid UTF-8; for a number, its digits */
    double number; /* NAN for a text */
} Fact;

/* An array of Fact pointers. */
typedef GPtrArray Facts;

Facts *facts_new(void);

/* These copy their arguments, and replace a fact with the same key. */
void facts_set_text(Facts *facts, const char *key, const char *text);
void facts_set_number(Facts *facts, const char *key, double number);
void facts_set_all(Facts *facts, const Facts *others);

/* NULL and NAN when there is none. */
const char *facts_text(const Facts *facts, const char *key);
double facts_number(const Facts *facts, const char *key);

#endif
