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

/* Before what demanglers put after the arguments: " const" and " [clone ._omp_fn.0]". */
static const char *end_of_arguments(const char *name)
{
    const char *clone = strstr(name, " [clone "), *end = clone ? clone : name + strlen(name);
    size_t tail = strlen(" const");
    return (size_t)(end - name) > tail && strncmp(end - tail, " const", tail) == 0 ? end - tail : end;
}

/* Where the arguments of "name<T>(int, float *)" start; else the end. */
static const char *arguments_of(const char *name)
{
    const char *end = end_of_arguments(name), *at = end;
    if (end == name || end[-1] != ')')
        return name + strlen(name);
    for (int depth = 0; at > name && (at == end || depth > 0); at--)
        depth += (at[-1] == ')') - (at[-1] == '(');
    return at > name && (is_of_word(at[-1]) || at[-1] == '>' || at[-1] == ')') ? at : name + strlen(name);
}

/* From the shortest to the one that tells most apart. */
typedef enum { FORM_CLASS, FORM_SCOPE, FORM_PATH, FORM_FULL } Form;

/* Whether the scope that ends before `rest` is the function's own. */
static bool is_last_scope(const char *rest, const char *end)
{
    int depth = 0;
    for (; rest < end && depth >= 0; rest++) {
        depth += (*rest == '<') - (*rest == '>');
        if (depth == 0 && (*rest == ',' || g_str_has_prefix(rest, "::")))
            return false;
    }
    return depth >= 0;
}

/* A C++ function's name without "void" and arguments. "compute" says less than "PairEAM::compute", so even
 * the shortest form keeps what looks like a class: a last scope that starts with a capital. */
static char *shorter_name(const char *name, Form form)
{
    static const char anonymous[] = "(anonymous namespace)::";
    if (form == FORM_FULL)
        return g_strdup(name);
    GString *kept = g_string_new(NULL);
    const char *end = arguments_of(name);
    for (name += g_str_has_prefix(name, "void ") ? strlen("void ") : 0; name < end; name++) {
        if (g_str_has_prefix(name, anonymous)) {
            name += strlen(anonymous) - 1;
            continue;
        }
        size_t word = kept->len;
        while (form != FORM_PATH && name[0] == ':' && name[1] == ':' && word > 0 &&
               is_of_word(kept->str[word - 1]))
            word--;
        if (word < kept->len &&
            !((form == FORM_SCOPE || g_ascii_isupper(kept->str[word])) && is_last_scope(name + 2, end))) {
            g_string_truncate(kept, word);
            name++;
        } else {
            g_string_append_c(kept, *name);
        }
    }
    return g_string_free(kept, FALSE);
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

/* A long class gives way to its method's name, unless that would hide where it differs from another. */
static char *cut_name(const char *text, size_t shared, int characters)
{
    enum { LEAST_CLASS_CHARACTERS = 8 };
    const char *method = g_strrstr(text, "::");
    int room = method ? characters - (int)g_utf8_strlen(method, -1) : 0;
    if (room < LEAST_CLASS_CHARACTERS || strpbrk(method, "<>()") || g_utf8_strlen(text, -1) <= characters)
        return cut(text, shared, characters);
    g_autofree char *scope = g_strndup(text, (size_t)(method - text));
    g_autofree char *start = cut(scope, shared < strlen(scope) ? shared : 0, room);
    return g_strconcat(start, method, NULL);
}

/* Overloads, and namesakes in two namespaces, differ only in what a shorter form lacks. */
static void restore_alike(GArray *names, Form form)
{
    for (guint first = 0, next = 1; first < names->len; first = next++) {
        const Name *name = &g_array_index(names, Name, first);
        while (next < names->len && g_str_equal(name->text, g_array_index(names, Name, next).text))
            next++;
        for (guint i = first; next - first > 1 && i < next; i++) {
            Name *alike = &g_array_index(names, Name, i);
            g_free(alike->text);
            alike->text = shorter_name(alike->full, form);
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
        Name name = {
            all[i],
            g_utf8_strlen(all[i], -1) > characters ? shorter_name(all[i], FORM_CLASS) : g_strdup(all[i]), i};
        g_array_append_val(names, name);
    }
    g_array_sort(names, by_text);
    for (Form form = FORM_SCOPE; form <= FORM_FULL; form++) {
        restore_alike(names, form);
        g_array_sort(names, by_text);
    }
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
        shown[name->position] = cut_name(name->text, MAX(before, after), characters);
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
