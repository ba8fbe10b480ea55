/* GLib's key files, with the comments, quotes and letter case that people also use. */
#include "base/ini.h"

#include <string.h>

static char *unquoted(char *value)
{
    size_t length = strlen(g_strstrip(value));
    if (length < 2 || !strchr("\"'", value[0]) || value[length - 1] != value[0])
        return value;
    value[length - 1] = '\0';
    return value + 1;
}

static bool visit_section(GKeyFile *file, const char *group, IniVisitor visit, void *context, GError **error)
{
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    g_autofree char *section = g_strstrip(g_ascii_strdown(group, -1));
    for (char **key = keys; *key; key++) {
        g_autofree char *value = g_key_file_get_value(file, group, *key, NULL),
                        *name = g_ascii_strdown(*key, -1);
        if (!visit(section, name, unquoted(value), context, error))
            return false;
    }
    return true;
}

bool ini_parse(const char *text, IniVisitor visit, void *context, GError **error)
{
    /* The first branch keeps a quoted value whole, whatever it holds. */
    g_autoptr(GRegex) comments =
        g_regex_new("(=[ \\t]*(?:\"[^\"\\n]*\"|'[^'\\n]*'))|(?:^|[ \\t])[#;].*$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) cause = NULL;
    /* No-break spaces come with text that is pasted from a PDF. */
    g_auto(GStrv) pieces = g_strsplit(text, "\u00A0", -1);
    g_autofree char *plain = g_strdelimit(g_strjoinv(" ", pieces), "\r", '\n');
    g_autofree char *bare = g_regex_replace(comments, plain, -1, 0, "\\1", 0, &cause);
    if (!bare || !g_key_file_load_from_data(file, bare, strlen(bare), G_KEY_FILE_KEEP_TRANSLATIONS, &cause)) {
        bool lacks_section = g_error_matches(cause, G_KEY_FILE_ERROR, G_KEY_FILE_ERROR_GROUP_NOT_FOUND);
        return error_set(error, STATUS_BAD_INPUT, "%s",
                         lacks_section ? "a key stands before the first [section] line" : cause->message);
    }
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++)
        if (!visit_section(file, *group, visit, context, error))
            return false;
    return groups[0] || error_set(error, STATUS_BAD_INPUT, "the file holds no [section] with settings");
}
