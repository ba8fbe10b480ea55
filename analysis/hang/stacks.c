/* Reads stack reports. */
#include "analysis/hang/stacks.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/text.h"
#include "common/trace_watch.h"

enum { MOST_FILE_BYTES = 1 << 26 };

static void thread_free(void *data)
{
    ThreadStack *thread = data;
    g_array_unref(thread->frames);
    g_array_unref(thread->peers);
    g_array_unref(thread->collectives);
    g_free(thread);
}

Stacks *stacks_new(void)
{
    Stacks *stacks = g_new(Stacks, 1);
    *stacks =
        (Stacks){0, g_ptr_array_new_with_free_func(thread_free), g_hash_table_new(NULL, NULL),
                 g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref),
                 g_string_chunk_new(4096)};
    return stacks;
}

void stacks_free(Stacks *stacks)
{
    g_ptr_array_unref(stacks->threads);
    g_hash_table_unref(stacks->answered);
    g_hash_table_unref(stacks->communicators);
    g_string_chunk_free(stacks->texts);
    g_free(stacks);
}

/* Each character stands for one byte. */
static const char *keep_path(Stacks *stacks, const char *text)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text))
        g_string_append_c(bytes, (char)g_utf8_get_char(text));
    return g_string_chunk_insert_const(stacks->texts, bytes->str);
}

static const char *keep_word(Stacks *stacks, const char *text)
{
    g_autofree char *printable = text ? text_printable(text) : NULL;
    return text ? g_string_chunk_insert_const(stacks->texts, printable) : NULL;
}

static gint64 integer_in(const json_t *array, size_t position)
{
    return json_integer_value(json_array_get(array, position));
}

static void read_lists(Stacks *stacks, const json_t *report, ThreadStack *thread)
{
    size_t i = 0;
    const json_t *item = NULL;
    const char *module = "";
    json_array_foreach(json_object_get(report, "frames"), i, item)
    {
        if (json_is_string(item))
            module = keep_path(stacks, json_string_value(item));
        else
            g_array_append_val(thread->frames, ((CodePlace){module, (uintptr_t)json_integer_value(item)}));
    }
    json_array_foreach(json_object_get(report, "peers"), i, item)
    {
        gint64 peer = json_integer_value(item);
        if (peer >= ANY_RANK && peer < thread->origin.ranks)
            g_array_append_vals(thread->peers, &(int){(int)peer}, 1);
    }
    json_array_foreach(json_object_get(report, "collectives"), i, item)
    {
        g_array_append_val(thread->collectives, ((CollectiveName){integer_in(item, 0), integer_in(item, 1)}));
    }
}

static void read_communicators(Stacks *stacks, const json_t *list, int rank)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        gint64 identity = integer_in(item, 0);
        GArray *members = g_hash_table_lookup(stacks->communicators, &identity);
        if (!members) {
            gint64 *key = g_new(gint64, 1);
            *key = identity;
            g_hash_table_insert(stacks->communicators, key,
                                members = g_array_new(FALSE, FALSE, sizeof(Member)));
        }
        Member member = {rank, integer_in(item, 2),
                         keep_word(stacks, json_string_value(json_array_get(item, 3)))};
        g_array_append_val(members, member);
    }
}

static void read_report(Stacks *stacks, const char *text, size_t bytes)
{
    g_autoptr(json_t) report = json_loadb(text, bytes, JSON_DISABLE_EOF_CHECK, NULL);
    json_int_t rank = 0, ranks = 0;
    int number = 0, code = 0, cause = json_word_position(stack_causes, json_object_get(report, "cause"));
    const char *host = NULL, *call = NULL;
    if (cause < 0 || !json_check_format(report, STACK_FORMAT, STACK_VERSION, NULL) ||
        json_unpack(report, "{s:I, s:I, s:i, s:i, s:s, s?s}", "rank", &rank, "ranks", &ranks, "thread",
                    &number, "code", &code, "host", &host, "call", &call) != 0 ||
        rank < 0 || rank >= STACKS_MOST_RANKS || ranks < 0 || ranks > STACKS_MOST_RANKS)
        return;
    ThreadStack *thread = g_new(ThreadStack, 1);
    *thread = (ThreadStack){{(int)rank, (int)ranks, (unsigned)number, (StackCause)cause, code},
                            keep_word(stacks, host),
                            keep_word(stacks, call),
                            g_array_new(FALSE, FALSE, sizeof(CodePlace)),
                            g_array_new(FALSE, FALSE, sizeof(int)),
                            g_array_new(FALSE, FALSE, sizeof(CollectiveName))};
    read_lists(stacks, report, thread);
    read_communicators(stacks, json_object_get(report, "communicators"), (int)rank);
    g_ptr_array_add(stacks->threads, thread);
    g_hash_table_add(stacks->answered, GINT_TO_POINTER(rank + 1));
    stacks->ranks = MAX(stacks->ranks, (int)MAX(ranks, rank + 1));
}

void stacks_take_lines(Stacks *stacks, GString *text)
{
    char *kept = text->str, *line = text->str, *end = text->str + text->len;
    for (char *newline = NULL; (newline = memchr(line, '\n', (size_t)(end - line))); line = newline + 1) {
        size_t bytes = (size_t)(newline + 1 - line);
        const char *report = memmem(line, bytes, STACK_LINE_START, strlen(STACK_LINE_START));
        if (report)
            read_report(stacks, report, (size_t)(newline - report));
        else
            kept = (char *)memmove(kept, line, bytes) + bytes;
    }
    g_string_erase(text, kept - text->str, line - kept);
}

void stacks_read_folder(Stacks *stacks, const char *trace)
{
    g_autofree char *folder = g_build_filename(trace, TRACE_STACKS_FOLDER, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        char *suffix = NULL;
        long rank = strtol(name, &suffix, 10);
        if (strcmp(suffix, TRACE_STACKS_SUFFIX) != 0 ||
            stacks_has_rank(stacks, (int)CLAMP(rank, 0, STACKS_MOST_RANKS)))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL),
                        *contents = file_read_output(path, MOST_FILE_BYTES, NULL);
        g_autoptr(GString) text = g_string_new(contents);
        stacks_take_lines(stacks, text);
    }
}

bool stacks_has_rank(const Stacks *stacks, int rank)
{
    return g_hash_table_contains(stacks->answered, GINT_TO_POINTER(rank + 1));
}

bool stacks_are_complete(const Stacks *stacks)
{
    return stacks->ranks > 0 && g_hash_table_size(stacks->answered) == (guint)stacks->ranks;
}
