/* Matches keys against the rows' patterns, and checks their qualifiers. */
#include "model/vocabulary.h"

#include <string.h>

#define QUALIFIERS "(@(threads|ranks|reuse)=[1-9]\\d{0,6}|@(node|core)=[^@=\\s]+|@(%s|%s)=\\d+)*"

const KeyTerm common_key_terms[] = {
    {"cache", "l1,l2,l3,l4,l5,l6,l7"},
    {"level", "{cache},dram,cache,hbm,shared"},
    {"precision", "fp64,fp32,fp16,tf32,bf16,int8"},
    {"ceiling", "peak,fma,nofma,scalar,chain,divide,tensor"},
    {"kernel", "load,load4,read,store,copy,scale,add,triad,update,update4,axpy,load2_store1,load3_store2,"
               "store_nt,copy_nt,triad_nt"},
    {NULL, NULL},
};

/* A piece of a pattern that is still to be matched, and what follows it. */
typedef struct Rest {
    const char *from, *to;
    const struct Rest *next;
} Rest;

static const char *term_words(const KeyTerm *terms, const char *name, size_t length)
{
    for (; terms && terms->name; terms++)
        if (strncmp(terms->name, name, length) == 0 && !terms->name[length])
            return terms->words;
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes as deep as a pattern has braces. */
static bool matches(const KeyTerm *own_terms, Rest rest, const char *key)
{
    for (; rest.from < rest.to && *rest.from != '{'; rest.from++, key++)
        if (*rest.from != *key)
            return false;
    if (rest.from == rest.to)
        return rest.next ? matches(own_terms, *rest.next, key) : !*key || *key == '@';
    const char *name = rest.from + 1, *end = strchr(name, '}');
    Rest after = {end + 1, rest.to, rest.next};
    if (g_str_has_prefix(name, "n}")) {
        size_t digits = *key == '0' ? 1 : strspn(key, G_CSET_DIGITS);
        return digits > 0 && matches(own_terms, after, key + digits);
    }
    const char *term = term_words(own_terms, name, (size_t)(end - name));
    term = term ? term : term_words(common_key_terms, name, (size_t)(end - name));
    end = term ? term + strlen(term) : end;
    for (const char *word = term ? term : name, *stop = NULL; word <= end; word = stop + 1) {
        stop = MIN(word + strcspn(word, ","), end);
        if (matches(own_terms, (Rest){word, stop, &after}, key))
            return true;
    }
    return false;
}

static KeyEntry find(Vocabulary *vocabulary, const char *key, bool is_curve)
{
    KeyEntry entry = {NULL, NULL, NULL};
    for (int position = 0; (entry.table = vocabulary(position, &entry.suite)); position++)
        for (entry.row = entry.table->rows; entry.row->pattern; entry.row++) {
            const char *pattern = entry.row->pattern;
            if (pattern[0] == key[0] && ((entry.row->roles & KEY_CURVE) != 0) == is_curve &&
                matches(entry.table->terms, (Rest){pattern, pattern + strlen(pattern), NULL}, key))
                return entry;
        }
    return (KeyEntry){NULL, NULL, NULL};
}

KeyEntry vocabulary_find(Vocabulary *vocabulary, const char *key)
{
    return find(vocabulary, key, false);
}

KeyEntry vocabulary_find_curve(Vocabulary *vocabulary, const char *key)
{
    return find(vocabulary, key, true);
}

/* Released spec sheets may give any figure the NUMA matrix's qualifiers. */
static bool has_valid_qualifiers(const KeyRow *row, const char *qualifiers)
{
    g_autofree char *pattern = g_strdup_printf("^" QUALIFIERS "\\z", row->pair[0] ? row->pair[0] : "domain",
                                               row->pair[1] ? row->pair[1] : "memory");
    return g_utf8_validate(qualifiers, -1, NULL) && g_regex_match_simple(pattern, qualifiers, 0, 0) &&
           !g_regex_match_simple("(@\\w+=).*\\1", qualifiers, 0, 0);
}

const KeyRow *vocabulary_check(Vocabulary *vocabulary, Key key, GError **error)
{
    const KeyRow *row = vocabulary_find(vocabulary, key.text).row;
    const char *qualifiers = key_qualifiers(key.text);
    if (!row)
        error_set(error, STATUS_BAD_INPUT,
                  "unknown key %s; keys look like cpu.fp64.peak, cpu.dram.bandwidth or mpi.inter.latency, "
                  "and rafter list --keys has them all",
                  key.text);
    else if (qualifiers[0] && (row->roles & KEY_ANY_FACT))
        error_set(error, STATUS_BAD_INPUT, "%s takes no qualifier", key_stem(key.text).text);
    else if (!has_valid_qualifiers(row, qualifiers))
        error_set(
            error, STATUS_BAD_INPUT,
            "unknown qualifier in %s; qualifiers look like @threads=2, @ranks=4 or @node=NAME, once each",
            key.text);
    else
        return row;
    return NULL;
}

const KeyRow *vocabulary_foreign_roof(const char *key, Unit unit)
{
    static const KeyRow level = {"DEVICE.NAME.bandwidth", UNIT_BYTES_PER_SECOND,
                                 .roles = KEY_LEVEL | KEY_MAIN},
                        ceiling = {"DEVICE.PRECISION.NAME", UNIT_FLOPS_PER_SECOND,
                                   .roles = KEY_CEILING | KEY_MAIN};
    Text last = key_word(key, 2);
    if (!last.text[0] || key_word(key, 3).text[0])
        return NULL;
    if (unit == UNIT_FLOPS_PER_SECOND)
        return &ceiling;
    return unit == UNIT_BYTES_PER_SECOND && g_str_equal(last.text, "bandwidth") ? &level : NULL;
}
