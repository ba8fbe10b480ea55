/* Builds keys and takes them apart. */
#include "base/key.h"

#include <stdlib.h>
#include <string.h>

static Text slice(const char *text, const char *stops)
{
    return text_of("%.*s", (int)strcspn(text, stops), text);
}

Key key_of(const char *format, ...)
{
    Key key;
    va_list arguments;
    va_start(arguments, format);
    int length = g_vsnprintf(key.text, sizeof key.text, format, arguments);
    va_end(arguments);
    return length < (int)sizeof key.text ? key : (Key){""};
}

bool key_read(const char *text, Key *key, GError **error)
{
    *key = key_of("%s", text);
    if (!text[0])
        return error_set(error, STATUS_BAD_INPUT, "a key is empty");
    return strlen(text) <= MOST_KEY_BYTES ||
           error_set(error, STATUS_BAD_INPUT, "a key is longer than %d bytes, which is the limit: %.40s...",
                     MOST_KEY_BYTES, text);
}

Key key_canonical(Key key)
{
    char *qualifiers = strchr(key.text, '@');
    if (qualifiers) {
        g_auto(GStrv) parts = g_strsplit_set(++qualifiers, "@,", -1);
        qsort(parts, g_strv_length(parts), sizeof *parts, text_order);
        g_autofree char *sorted = g_strjoinv("@", parts);
        g_strlcpy(qualifiers, sorted, strlen(sorted) + 1);
    }
    return key;
}

Key key_stem(const char *key)
{
    return key_of("%.*s", (int)strcspn(key, "@"), key);
}

const char *key_qualifiers(const char *key)
{
    return key + strcspn(key, "@");
}

Text key_word(const char *key, int position)
{
    for (; position > 0; position--) {
        key += strcspn(key, ".@");
        if (*key++ != '.')
            return (Text){""};
    }
    return slice(key, ".@");
}

Text key_qualifier(const char *key, const char *name)
{
    Text mark = text_of("@%s=", name);
    const char *found = strstr(key, mark.text);
    return found ? slice(found + strlen(mark.text), "@") : (Text){""};
}

Key key_without(const char *key, const char *qualifier)
{
    const char *found = strstr(key, text_of("@%s=", qualifier).text);
    return found ? key_of("%.*s%s", (int)(found - key), key, found + 1 + strcspn(found + 1, "@"))
                 : key_of("%s", key);
}
