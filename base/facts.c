/* Stores facts. The sets are small, so a look-up walks the array. */
#include "base/facts.h"

#include <math.h>

static void fact_free(void *data)
{
    Fact *fact = data;
    g_free(fact->key);
    g_free(fact->text);
    g_free(fact);
}

Facts *facts_new(void)
{
    return g_ptr_array_new_with_free_func(fact_free);
}

static Fact *find(const Facts *facts, const char *key)
{
    for (guint i = 0; i < facts->len; i++)
        if (g_str_equal(((Fact *)facts->pdata[i])->key, key))
            return facts->pdata[i];
    return NULL;
}

static void set(Facts *facts, const char *key, const char *text, double number)
{
    Fact *fact = find(facts, key);
    if (!fact) {
        fact = g_new0(Fact, 1);
        fact->key = g_utf8_make_valid(key, -1);
        g_ptr_array_add(facts, fact);
    }
    char *copy = g_utf8_make_valid(text, -1);
    g_free(fact->text);
    fact->text = copy;
    fact->number = number;
}

void facts_set_text(Facts *facts, const char *key, const char *text)
{
    set(facts, key, text, NAN);
}

void facts_set_number(Facts *facts, const char *key, double number)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    set(facts, key, g_ascii_formatd(digits, sizeof digits, "%.15g", number), number);
}

void facts_set_all(Facts *facts, const Facts *others)
{
    for (guint i = 0; i < others->len; i++) {
        const Fact *fact = others->pdata[i];
        set(facts, fact->key, fact->text, fact->number);
    }
}

const char *facts_text(const Facts *facts, const char *key)
{
    const Fact *fact = find(facts, key);
    return fact ? fact->text : NULL;
}

double facts_number(const Facts *facts, const char *key)
{
    const Fact *fact = find(facts, key);
    return fact ? fact->number : NAN;
}
