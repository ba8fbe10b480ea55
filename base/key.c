/* Builds keys and takes them apart. */
#include "base/key.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

static Key slice(const char *text, const char *stops)
{
    Key key;
    g_snprintf(key.text, sizeof key.text, "%.*s", (int)strcspn(text, stops), text);
    return key;
}

Key key_of(const char *format, ...)
{
    Key key;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(key.text, sizeof key.text, format, arguments);
    va_end(arguments);
    return key;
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
    return slice(key, "@");
}

Key key_word(const char *key, int position)
{
    for (; position > 0; position--) {
        key += strcspn(key, ".@");
        if (*key++ != '.')
            return (Key){""};
    }
    return slice(key, ".@");
}

Key key_qualifier(const char *key, const char *name)
{
    Key mark = key_of("@%s=", name);
    const char *found = strstr(key, mark.text);
    return found ? slice(found + strlen(mark.text), "@") : (Key){""};
}

Key key_without(const char *key, const char *qualifier)
{
    const char *found = strstr(key, key_of("@%s=", qualifier).text);
    return found ? key_of("%.*s%s", (int)(found - key), key, found + 1 + strcspn(found + 1, "@"))
                 : key_of("%s", key);
}
