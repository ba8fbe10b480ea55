/* What the readers and writers of JSON share. */
#ifndef RAFTER_JSON_H
#define RAFTER_JSON_H

#include <jansson.h>

#include "base/error.h"
#include "base/facts.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* Whole numbers print without a fraction, and what is not finite as null. */
json_t *json_of_number(double number);

/* An array of the texts, as valid UTF-8. */
json_t *json_of_texts(const GPtrArray *texts);

/* Indented, with a final newline. */
char *json_text(const json_t *value);

/* Prints json_text on standard output and releases `value`. */
void json_print(json_t *value);

/* Which of `words`, a list that ends with NULL, the value is; -1 for anything else. */
int json_word_position(const char *const *words, const json_t *value);

/* Checks an object's "format" and "version" members against what this release reads. */
bool json_check_format(const json_t *object, const char *format, int newest, GError **error);

/* Copies an object's texts and numbers, under `prefix` and their names. */
void json_to_facts(json_t *object, const char *prefix, Facts *facts);
json_t *json_of_facts(const Facts *facts);

#endif
