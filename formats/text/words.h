/* Reads a tool's plain output as lines of words, also after a spreadsheet has saved it. */
#ifndef RAFTER_WORDS_H
#define RAFTER_WORDS_H

#include "base/error.h"

typedef struct {
    const char *rest;
    guint line_number;
    char *line;      /* without the spaces around it */
    GPtrArray *list; /* the line's words: parted by spaces, semicolons or commas, and without their quotes */
    bool has_decimal_commas; /* some number in the text shows that its comma cannot group thousands */
} Words;

Words words_begin(const char *text);
void words_clear(Words *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

/* Moves to the next line that has a word. */
bool words_next_line(Words *words);

/* Takes `bytes`, such as a launcher's label, off the start of the line. It may then have no word. */
void words_drop(Words *words, size_t bytes);

/* Whether a number on this line has a comma that cannot group thousands. */
bool words_show_decimal_commas(const Words *words);

/* Empty past the line's end. */
const char *words_at(const Words *words, guint position);

/* True for a word that starts as a number does. */
bool words_looks_numeric(const Words *words, guint position);

/* True if half the line's words or more start as numbers do, and are no times of day. */
bool words_are_mostly_numbers(const Words *words);

/* Reads a number of at least `least`. The error names the line, and the number as `what`. */
bool words_number(const Words *words, guint position, const char *what, double least, double *number,
                  GError **error);

/* Sets an error about the current line and returns false. */
G_GNUC_PRINTF(3, 4) bool words_fail(const Words *words, GError **error, const char *format, ...);

#endif
