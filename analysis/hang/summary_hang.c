/* A diagnosis in words, and as JSON. */
#include <string.h>

#include "analysis/hang/diagnosis.h"
#include "analysis/hang/ranks.h"
#include "analysis/symbols/symbols.h"

enum {
    SHOWN_GROUPS = 8,
    SHOWN_FRAMES = 16,
    SHOWN_STEPS = 4,
    SHOWN_HOSTS = 3,
    LINE_GROUPS = 3,
    LINE_FRAMES = 4
};

static const char *const blame_words[] = {"none",     "ended",    "silent",   "outside_mpi",
                                          "finished", "mismatch", "deadlock", "fewest"};

static const ThreadStack *first_thread(const Group *group)
{
    return group->threads->len > 0 ? group->threads->pdata[0] : NULL;
}

/* In the past tense, which has no plural. */
static Text fate_of(const Group *group)
{
    const ThreadStack *thread = first_thread(group);
    if (!thread)
        return text_of("did not answer");
    if (thread->origin.cause == STACK_SIGNALLED)
        return text_of("crashed%s%s (%s)", thread->call ? " in " : "", thread->call ? thread->call : "",
                       g_strsignal(thread->origin.code));
    if (thread->origin.cause != STACK_ASKED && thread->call && strcmp(thread->call, "MPI_Abort") != 0)
        return text_of("met a fatal error in %s", thread->call);
    if (thread->origin.cause == STACK_ABORTED)
        return text_of("called MPI_Abort with code %d", thread->origin.code);
    if (thread->origin.cause == STACK_EXITED)
        return text_of("exited without MPI_Finalize");
    return group->stack.call ? text_of("waited in %s", group->stack.call) : text_of("stayed outside MPI");
}

/* The sorted hosts of those threads whose ranks are in the list. */
static GPtrArray *hosts_of(const GPtrArray *threads, const GArray *ranks)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *hosts = g_ptr_array_new();
    for (guint i = 0; i < threads->len; i++) {
        const ThreadStack *thread = threads->pdata[i];
        if (ranks_have(ranks, thread->origin.rank) && g_hash_table_add(seen, (char *)thread->host))
            g_ptr_array_add(hosts, (char *)thread->host);
    }
    g_ptr_array_sort(hosts, text_order);
    return hosts;
}

static void add_ranks(GString *text, const GPtrArray *threads, const GArray *ranks)
{
    g_autoptr(GPtrArray) hosts = hosts_of(threads, ranks);
    g_string_append(text, ranks_text(ranks).text);
    if (hosts->len > SHOWN_HOSTS)
        g_string_append_printf(text, " on %u hosts", hosts->len);
    for (guint i = 0; hosts->len <= SHOWN_HOSTS && i < hosts->len; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : " on ", (const char *)hosts->pdata[i]);
}

static void add_cycle(GString *text, const GArray *cycle)
{
    g_string_append_printf(text, ", in a deadlock: rank %d", rank_at(cycle, 0));
    for (guint step = 1; step <= cycle->len && step <= SHOWN_STEPS; step++)
        g_string_append_printf(text, "%s waits for rank %d", step > 1 ? ", which" : "",
                               rank_at(cycle, step % cycle->len));
    if (cycle->len > SHOWN_STEPS)
        g_string_append_printf(text, ", and so on round %u ranks", cycle->len);
}

static void add_reason(GString *text, const Diagnosis *diagnosis)
{
    switch (diagnosis->blame) {
    case BLAME_SILENT:
        g_string_append(text, ", which did not answer: stopped, stuck in the kernel, or on a lost node");
        break;
    case BLAME_OUTSIDE:
        g_string_append(text, ", which stayed outside MPI while the others waited");
        break;
    case BLAME_FINISHED:
        g_string_append(text, ", which went on to MPI_Finalize while others still waited");
        break;
    case BLAME_MISMATCH:
        g_string_append_printf(text, ", which called %s where others called %s", diagnosis->odd_call,
                               diagnosis->usual_call);
        break;
    case BLAME_DEADLOCK:
        add_cycle(text, diagnosis->cycle);
        break;
    case BLAME_FEWEST:
        g_string_append(text, ", as the smallest group");
        break;
    default:
        g_string_append_printf(text, ", which %s", fate_of(diagnosis->groups->pdata[0]).text);
    }
}

static GString *verdict_of(const Diagnosis *diagnosis)
{
    if (diagnosis->groups->len == 0)
        return g_string_new("No rank answered.");
    if (diagnosis->blame == BLAME_NONE)
        return g_string_new(diagnosis_has_waiting(diagnosis)
                                ? "No rank stands out."
                                : "No rank was in MPI, so they may only have needed more time.");
    GString *text = g_string_new(diagnosis->blame == BLAME_ENDED ? "Culprit: " : "Likely culprit: ");
    add_ranks(text, diagnosis->stacks->threads, diagnosis->culprits);
    add_reason(text, diagnosis);
    return g_string_append_c(text, '.');
}

static void add_heading(GString *text, const Group *group)
{
    size_t start = text->len;
    add_ranks(text, group->threads, group->ranks);
    text->str[start] = g_ascii_toupper(text->str[start]);
    g_string_append_printf(text, " %s", fate_of(group).text);
    if (group->waits_for->len > 0)
        g_string_append_printf(text, " for %s", ranks_text(group->waits_for).text);
    if (group->waits_for_any)
        g_string_append(text, group->waits_for->len > 0 ? " and for any rank" : " for any rank");
}

static void add_frames(GString *text, const GPtrArray *lines)
{
    guint line = 0;
    for (guint shown = 0; line < lines->len && shown < SHOWN_FRAMES; shown++) {
        guint first = line;
        while (line < lines->len && lines->pdata[line] == lines->pdata[first])
            line++;
        g_string_append_printf(text, "\n    %s", (const char *)lines->pdata[first]);
        if (line - first > 1)
            g_string_append_printf(text, ", %u times", line - first);
    }
    if (line < lines->len)
        g_string_append_printf(text, "\n    and %u more frames", lines->len - line);
}

void diagnosis_print(const Diagnosis *diagnosis, FILE *out)
{
    g_autoptr(GString) text = verdict_of(diagnosis);
    for (guint i = 0; i < diagnosis->groups->len && i < SHOWN_GROUPS; i++) {
        const Group *group = diagnosis->groups->pdata[i];
        add_heading(g_string_append(text, "\n\n"), group);
        add_frames(text, group->stack.lines);
    }
    if (diagnosis->groups->len > SHOWN_GROUPS)
        g_string_append_printf(text, "\n\nAnd %u smaller groups.", diagnosis->groups->len - SHOWN_GROUPS);
    if (symbols_missing)
        g_string_append_printf(text, "\n\n%s", symbols_missing);
    fprintf(out, "%s\n", text->str);
}

char *diagnosis_line(const Diagnosis *diagnosis)
{
    GString *text = verdict_of(diagnosis);
    for (guint i = 0; i < diagnosis->groups->len && i < LINE_GROUPS; i++) {
        const Group *group = diagnosis->groups->pdata[i];
        if (group->stack.lines->len == 0)
            continue;
        g_string_append_printf(text, " Stack of %s:", ranks_text(group->ranks).text);
        for (guint line = 0; line < group->stack.lines->len && line < LINE_FRAMES; line++)
            g_string_append_printf(text, "%s %s", line ? " <" : "",
                                   (const char *)group->stack.lines->pdata[line]);
        g_string_append_c(text, '.');
    }
    return g_string_free(g_string_truncate(text, text->len - 1), FALSE);
}

static json_t *json_of_ranks(const GArray *ranks)
{
    json_t *list = json_array();
    for (guint i = 0; i < ranks->len; i++)
        json_array_append_new(list, json_integer(rank_at(ranks, i)));
    return list;
}

static json_t *json_of_group(const Group *group)
{
    const ThreadStack *thread = first_thread(group);
    g_autoptr(GPtrArray) hosts = hosts_of(group->threads, group->ranks);
    return json_pack("{s:o, s:o, s:s?, s:s, s:i, s:o, s:b, s:o}", "ranks", json_of_ranks(group->ranks),
                     "stack", json_of_texts(group->stack.lines), "call", group->stack.call, "cause",
                     thread ? stack_causes[thread->origin.cause] : "silent", "code",
                     thread ? thread->origin.code : 0, "waits_for", json_of_ranks(group->waits_for),
                     "waits_for_any", group->waits_for_any, "hosts", json_of_texts(hosts));
}

json_t *diagnosis_json(const Diagnosis *diagnosis)
{
    g_autoptr(GString) verdict = verdict_of(diagnosis);
    json_t *groups = json_array();
    for (guint i = 0; i < diagnosis->groups->len; i++)
        json_array_append_new(groups, json_of_group(diagnosis->groups->pdata[i]));
    return json_pack("{s:s, s:i, s:i, s:s, s:s, s:o, s:o, s:o}", "format", DIAGNOSIS_FORMAT, "version",
                     DIAGNOSIS_VERSION, "ranks", diagnosis->stacks->ranks, "verdict", verdict->str, "reason",
                     blame_words[diagnosis->blame], "culprits", json_of_ranks(diagnosis->culprits), "cycle",
                     json_of_ranks(diagnosis->cycle), "groups", groups);
}
