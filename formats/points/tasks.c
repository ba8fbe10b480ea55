/* Sorts labelled lines by their task. */
#include "formats/points/tasks.h"

#include <string.h>

enum { MOST_TASKS = 1 << 16, MOST_TASK_DIGITS = 7 };

/* What follows " 3: ", "[3] " or "[1,3]<stdout>:"; NULL for a line without a label. */
static const char *after_label(const char *line, guint *task)
{
    bool has_bracket = line[0] == '[';
    line += has_bracket ? 1 : strspn(line, " ");
    size_t digits = strspn(line, G_CSET_DIGITS);
    if (has_bracket && digits > 0 && line[digits] == ',') {
        line += digits + 1;
        digits = strspn(line, G_CSET_DIGITS);
    }
    if (digits == 0 || digits > MOST_TASK_DIGITS || line[digits] != (has_bracket ? ']' : ':'))
        return NULL;
    *task = (guint)g_ascii_strtoull(line, NULL, 10);
    line += digits + 1;
    if (g_str_has_prefix(line, "<stdout>:") || g_str_has_prefix(line, "<stderr>:"))
        line += strlen("<stdout>:");
    return line + (*line == ' ');
}

static void string_free(void *string)
{
    g_string_free(string, TRUE);
}

void tasks_split(const PointsText *file, GStringChunk *kept, GArray *texts)
{
    g_autoptr(GHashTable) outputs = g_hash_table_new_full(NULL, NULL, NULL, string_free);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (const char *line = file->text, *next; *line; line = next) {
        next = line + text_line_length(line);
        guint task = 0;
        const char *rest = after_label(line, &task);
        if (!rest)
            continue;
        GString *output = g_hash_table_lookup(outputs, GUINT_TO_POINTER(task));
        /* So many labels are a program's numbered lines. */
        if (!output && order->len == MOST_TASKS)
            return;
        if (!output) {
            g_hash_table_insert(outputs, GUINT_TO_POINTER(task), output = g_string_new(NULL));
            g_array_append_val(order, task);
        }
        g_string_append_len(output, rest, next - rest);
    }
    for (guint i = 0; i < order->len; i++) {
        guint task = g_array_index(order, guint, i);
        const GString *output = g_hash_table_lookup(outputs, GUINT_TO_POINTER(task));
        g_autofree char *name = g_strdup_printf("task %u's lines of %s", task, file->name);
        PointsText text = {g_string_chunk_insert(kept, name), g_string_chunk_insert(kept, output->str)};
        g_array_append_val(texts, text);
    }
}
