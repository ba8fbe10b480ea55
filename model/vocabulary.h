/* What keys stand for. The rows are the suites'; this finds a key's row. */
#ifndef RAFTER_MODEL_VOCABULARY_H
#define RAFTER_MODEL_VOCABULARY_H

#include "base/key.h"
#include "base/units.h"

typedef enum { COUNTING_NONE, COUNTING_NAMED, COUNTING_TRAFFIC } Counting;

typedef enum {
    KEY_CEILING = 1 << 0,  /* DEVICE.PRECISION.NAME: a level line of the roofline */
    KEY_LEVEL = 1 << 1,    /* DEVICE.NAME.bandwidth: a sloped line of the roofline */
    KEY_MAIN = 1 << 2,     /* each node keeps its own, and a comparison fails when it is lost */
    KEY_HEADLINE = 1 << 3, /* the short summary has it, under the row's label */
    KEY_UNRANKED = 1 << 4, /* a rate or time of which neither more nor less is better */
    KEY_FACT = 1 << 5,     /* no figure, but a whole number that describes the hardware */
    KEY_TEXT = 1 << 6,     /* no figure, but a text that does */
    KEY_CURVE = 1 << 7,    /* no figure, but a curve in this unit; it may share a figure's key */
    KEY_ANY_FACT = KEY_FACT | KEY_TEXT,
} KeyRole;

/* In a pattern, {a,b} is either word, {n} is a whole number, and any other {name} is a term. */
typedef struct {
    const char *pattern; /* "cpu.{level}.latency"; the first row that matches counts */
    Unit unit;
    Counting counting;
    unsigned roles;
    const char *label, *meaning;
    const char *yields_to; /* for a headline: the key that replaces it where a machine has that one */
    const char *pair[2];   /* for the cells of a matrix: the qualifiers of its rows and columns */
} KeyRow;

typedef struct {
    const char *name, *words; /* parted by commas; a word may hold other terms */
} KeyTerm;

/* One suite's keys. The arrays end with a zeroed entry. */
typedef struct {
    const KeyRow *rows;
    const KeyTerm *terms;      /* its own, or NULL */
    const char *several_nodes; /* the start of the keys that one node cannot measure, or NULL */
} KeyTable;

/* The terms that every table may use. */
extern const KeyTerm common_key_terms[];

/* The table at `position`, from 0, and its suite's name. NULL past the last. */
typedef const KeyTable *Vocabulary(int position, const char **suite);

/* All NULL for a key that no suite knows. */
typedef struct {
    const KeyRow *row;
    const KeyTable *table;
    const char *suite;
} KeyEntry;

/* The row of a figure or a fact, or of a curve. Qualifiers do not count. */
KeyEntry vocabulary_find(Vocabulary *vocabulary, const char *key);
KeyEntry vocabulary_find_curve(Vocabulary *vocabulary, const char *key);

/* For a key that a user gives a value for: a misspelt key or qualifier is an error. */
const KeyRow *vocabulary_check(Vocabulary *vocabulary, Key key, GError **error);

/* Other tools and data sheets name their levels and ceilings freely. The row for such a key, or NULL. */
const KeyRow *vocabulary_foreign_roof(const char *key, Unit unit);

#endif
