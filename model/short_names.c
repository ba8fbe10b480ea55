/* Keeps the start of a long name, and the part in which it differs from the most alike. */
#include "model/short_names.h"

#include <stdbool.h>
#include <string.h>

/* What must show of the part that differs. */
enum { LEAST_OWN_CHARACTERS = 4, MOST_WORD_CHARACTERS = 12 };

Text point_short_name(const char *name, int characters)
{
    Text shown = {""};
    char *end = shown.text;
    for (; *name && characters > 0; name = g_utf8_next_char(name), characters--) {
        gunichar character = g_utf8_get_char(name);
        if (characters == 1 && *g_utf8_next_char(name))
            character = 0x2026;
        end += g_unichar_to_utf8(g_unichar_iscntrl(character) ? ' ' : character, end);
    }
    return shown;
}

static bool is_of_word(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

/* Where the arguments of "name<T>(int, float *)" start; else the end. */
static const char *arguments_of(const char *name)
{
    const char *end = name + strlen(name), *at = end;
    if (!g_str_has_suffix(name, ")"))
        return end;
    for (int depth = 0; at > name && (at == end || depth > 0); at--)
        depth += (at[-1] == ')') - (at[-1] == '(');
    return at > name && (is_of_word(at[-1]) || at[-1] == '>') ? at : end;
}

/* A C++ function's name without "void", namespaces and arguments. */
static char *bare_name(const char *name)
{
    GString *bare = g_string_new(NULL);
    const char *end = arguments_of(name);
    for (name += g_str_has_prefix(name, "void ") ? strlen("void ") : 0; name < end; name++) {
        if (name[0] == ':' && name[1] == ':' && bare->len > 0 && is_of_word(bare->str[bare->len - 1])) {
            while (bare->len > 0 && is_of_word(bare->str[bare->len - 1]))
                g_string_truncate(bare, bare->len - 1);
            name++;
        } else {
            g_string_append_c(bare, *name);
        }
    }
    return g_string_free(bare, FALSE);
}

typedef struct {
    const char *full;
    char *text; /* what is to be cut */
    guint position;
} Name;

static int by_text(const void *a, const void *b)
{
    const Name *left = a, *right = b;
    int order = strcmp(left->text, right->text);
    return order ? order : strcmp(left->full, right->full);
}

static size_t shared_bytes(const char *a, const char *b)
{
    size_t bytes = 0;
    while (a[bytes] && a[bytes] == b[bytes])
        bytes++;
    return bytes;
}

/* The first `shared` bytes are those of another name too. */
static char *cut(const char *text, size_t shared, int characters)
{
    const char *own = text + shared;
    while (own > text && (*own & 0xC0) == 0x80)
        own--;
    if (g_utf8_strlen(text, -1) <= characters ||
        g_utf8_pointer_to_offset(text, own) + LEAST_OWN_CHARACTERS < characters)
        return g_strdup(point_short_name(text, characters).text);
    for (int back = 0; back < MIN(MOST_WORD_CHARACTERS, characters / 3) && g_ascii_isalnum(own[-1]); back++)
        own--;
    int tail = (int)MIN(g_utf8_strlen(own, -1), characters * 3 / 5);
    return g_strconcat(point_short_name(text, characters - tail).text, point_short_name(own, tail).text,
                       NULL);
}

/* Overloads, and namesakes in two namespaces, differ only in what a bare name lacks. */
static void restore_alike(GArray *names)
{
    for (guint first = 0, next = 1; first < names->len; first = next++) {
        const Name *name = &g_array_index(names, Name, first);
        while (next < names->len && g_str_equal(name->text, g_array_index(names, Name, next).text))
            next++;
        for (guint i = first; next - first > 1 && i < next; i++) {
            Name *alike = &g_array_index(names, Name, i);
            g_free(alike->text);
            alike->text = g_strdup(alike->full);
        }
    }
}

static void name_clear(void *name)
{
    g_free(((Name *)name)->text);
}

/* Each different name once, in the order of what is to be cut. `firsts` leads from a name to its position. */
static GArray *sorted_names(const char *const *all, guint count, int characters, GHashTable *firsts)
{
    GArray *names = g_array_new(FALSE, FALSE, sizeof(Name));
    g_array_set_clear_func(names, name_clear);
    for (guint i = 0; i < count; i++) {
        if (g_hash_table_contains(firsts, all[i]))
            continue;
        g_hash_table_insert(firsts, (void *)all[i], GUINT_TO_POINTER(i));
        Name name = {all[i], g_utf8_strlen(all[i], -1) > characters ? bare_name(all[i]) : g_strdup(all[i]),
                     i};
        g_array_append_val(names, name);
    }
    g_array_sort(names, by_text);
    restore_alike(names);
    g_array_sort(names, by_text);
    return names;
}

GStrv short_names(const char *const *all, guint count, int characters)
{
    g_autoptr(GHashTable) firsts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) names = sorted_names(all, count, characters, firsts);
    GStrv shown = g_new0(char *, count + 1);
    for (guint i = 0; i < names->len; i++) {
        const Name *name = &g_array_index(names, Name, i);
        size_t before = i > 0 ? shared_bytes(name->text, name[-1].text) : 0;
        size_t after = i + 1 < names->len ? shared_bytes(name->text, name[1].text) : 0;
        shown[name->position] = cut(name->text, MAX(before, after), characters);
    }
    /* Names that differ in two places far apart can still look alike, and get their position. */
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++) {
        if (!shown[i]) {
            shown[i] = g_strdup(shown[GPOINTER_TO_UINT(g_hash_table_lookup(firsts, all[i]))]);
            continue;
        }
        if (g_hash_table_contains(taken, shown[i])) {
            g_autofree char *alike = shown[i];
            Text number = text_of(" #%u", i + 1);
            shown[i] = g_strconcat(point_short_name(alike, characters - (int)strlen(number.text)).text,
                                   number.text, NULL);
        }
        g_hash_table_add(taken, shown[i]);
    }
    return shown;
}
