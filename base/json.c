/* Conversions at the edge between JSON and typed data. */
#include "base/json.h"

#include <math.h>
#include <stdlib.h>

#define DIGITS 9

json_t *json_of_number(double number)
{
    if (!isfinite(number))
        return json_null();
    /* Rounding to the printed digits first makes a number print the same after being read back. */
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (number != floor(number))
        number = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%." G_STRINGIFY(DIGITS) "g", number),
                                NULL);
    return number == floor(number) && fabs(number) < 0x1p53 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

char *json_text(const json_t *value)
{
    char *text = json_dumps(value, JSON_INDENT(1) | JSON_REAL_PRECISION(DIGITS) | JSON_ENCODE_ANY);
    char *line = g_strconcat(text, "\n", NULL);
    free(text);
    return line;
}

void json_print(json_t *value)
{
    g_autofree char *text = json_text(value);
    fputs(text, stdout);
    json_decref(value);
}

bool json_check_format(const json_t *object, const char *format, int newest, GError **error)
{
    double version = json_number_value(json_object_get(object, "version"));
    if (g_strcmp0(json_string_value(json_object_get(object, "format")), format) != 0 || version < 1)
        return error_set(error, STATUS_BAD_INPUT, "this is not a %s file", format);
    if (version > newest)
        return error_set(error, STATUS_BAD_INPUT,
                         "%s version %g is newer than the version %d that this release reads; upgrade Rafter",
                         format, version, newest);
    return true;
}

void json_to_facts(json_t *object, const char *prefix, Facts *facts)
{
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member)) {
        g_autofree char *key = g_strconcat(prefix, json_object_iter_key(member), NULL);
        const json_t *value = json_object_iter_value(member);
        if (json_is_number(value))
            facts_set_number(facts, key, json_number_value(value));
        else if (json_is_string(value))
            facts_set_text(facts, key, json_string_value(value));
    }
}

json_t *json_of_facts(const Facts *facts)
{
    json_t *object = json_object();
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = facts->pdata[i];
        json_object_set_new(object, fact->key,
                            isnan(fact->number) ? json_string(fact->text) : json_of_number(fact->number));
    }
    return object;
}

int json_word_position(const char *const *words, const json_t *value)
{
    for (int i = 0; words[i]; i++)
        if (g_strcmp0(words[i], json_string_value(value)) == 0)
            return i;
    return -1;
}

json_t *json_of_texts(const GPtrArray *texts)
{
    json_t *array = json_array();
    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *text = g_utf8_make_valid(texts->pdata[i], -1);
        json_array_append_new(array, json_string(text));
    }
    return array;
}
