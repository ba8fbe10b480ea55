/* Writes a trace's records in Paraver's format, in the order of time. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <inttypes.h>

#include "base/file.h"
#include "base/interrupt.h"
#include "formats/trace/paraver.h"
#include "formats/trace/paraver_labels.h"
#include "formats/trace/queue.h"

typedef struct {
    uint32_t starts, ends; /* calls, or TRACE_UNLINKED */
} Span;

typedef struct {
    Span *spans; /* by operation */
    uint32_t cpu;
    guint call, step;
    bool is_in_call;
} Cursor;

typedef struct {
    const Trace *trace;
    FILE *file;
    Cursor *cursors;
    uint32_t values[TRACE_MOST_NAMES];
    int states[TRACE_MOST_NAMES];
} Writer;

static Span *spans_of(const Rank *rank)
{
    Span *spans = g_new(Span, rank->operations->len + 1);
    for (guint i = 0; i < rank->operations->len; i++)
        spans[i] = (Span){TRACE_UNLINKED, TRACE_UNLINKED};
    for (guint i = 0; i < rank->steps->len; i++) {
        const Step *step = rank_step(rank, i);
        if (step->does & STEP_STARTS)
            spans[step->operation].starts = step->call;
        if (step->does & STEP_ENDS)
            spans[step->operation].ends = step->call;
    }
    return spans;
}

/* Paraver numbers the CPUs node by node, and each rank is given one. */
static void write_header(Writer *writer)
{
    const Trace *trace = writer->trace;
    g_autofree uint32_t *counts = g_new0(uint32_t, trace->nodes->len),
                        *before = g_new0(uint32_t, trace->nodes->len);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%d/%m/%Y at %H:%M");
    for (uint32_t r = 0; r < trace->size; r++)
        writer->cursors[r].cpu = ++counts[trace->ranks[r].node];
    fprintf(writer->file, "#Paraver (%s):%" PRId64 "_ns:%u(", date, trace->end - trace->begin,
            trace->nodes->len);
    for (guint node = 0; node < trace->nodes->len; node++) {
        before[node] = node ? before[node - 1] + counts[node - 1] : 0;
        fprintf(writer->file, "%s%u", node ? "," : "", counts[node]);
    }
    fprintf(writer->file, "):1:%u(", trace->size);
    for (uint32_t r = 0; r < trace->size; r++) {
        writer->cursors[r].cpu += before[trace->ranks[r].node];
        fprintf(writer->file, "%s1:%u", r ? "," : "", trace->ranks[r].node + 1);
    }
    guint used = 0;
    for (guint i = 0; i < trace->members->len; i++)
        used += ((const GArray *)trace->members->pdata[i])->len > 0;
    fprintf(writer->file, "),%u\n", used);
    for (guint i = 0; i < trace->members->len; i++) {
        const GArray *members = trace->members->pdata[i];
        if (members->len > 0)
            fprintf(writer->file, "c:1:%u:%u", i + 1, members->len);
        for (guint m = 0; m < members->len; m++)
            fprintf(writer->file, ":%u%s", g_array_index(members, uint32_t, m) + 1,
                    m + 1 == members->len ? "\n" : "");
    }
}

static void write_start(const Writer *writer, int kind, uint32_t rank, int64_t time)
{
    fprintf(writer->file, "%d:%u:1:%u:1:%" PRId64, kind, writer->cursors[rank].cpu, rank + 1,
            time - writer->trace->begin);
}

static void write_state(const Writer *writer, uint32_t rank, int64_t from, int64_t to, int state)
{
    if (to <= from)
        return;
    write_start(writer, PARAVER_STATE, rank, from);
    fprintf(writer->file, ":%" PRId64 ":%d\n", to - writer->trace->begin, state);
}

static void write_message(const Writer *writer, uint32_t source, int64_t time, const Operation *send)
{
    if (!operation_is_send(send) || send->link == TRACE_UNLINKED)
        return;
    const Rank *target = &writer->trace->ranks[send->peer];
    Span span = writer->cursors[send->peer].spans[send->link];
    int64_t begin = writer->trace->begin;
    if (span.starts == TRACE_UNLINKED)
        return;
    write_start(writer, PARAVER_MESSAGE, source, time);
    fprintf(writer->file, ":%" PRId64 ":%u:1:%d:1:%" PRId64 ":%" PRId64 ":%" PRIu64 ":%d\n", time - begin,
            writer->cursors[send->peer].cpu, send->peer + 1, rank_call(target, span.starts)->enter - begin,
            (span.ends == TRACE_UNLINKED ? target->end : call_leave(rank_call(target, span.ends))) - begin,
            send->bytes, send->tag);
}

/* As in Extrae's traces, data that flow from or to a root are either sent or received. */
static void write_collective(const Writer *writer, uint32_t rank, const Operation *part)
{
    bool is_root = part->peer == (int32_t)rank,
         is_outward = part->tag == TRACE_BROADCAST || part->tag == TRACE_SCATTER,
         is_inward = part->tag == TRACE_REDUCE || part->tag == TRACE_GATHER;
    fprintf(writer->file, ":%d:%" PRIu64 ":%d:%" PRIu64 ":%d:%u", PARAVER_SENT,
            (is_root ? is_inward : is_outward) ? 0 : part->bytes, PARAVER_RECEIVED,
            (is_root ? is_outward : is_inward) ? 0 : part->bytes, PARAVER_COMMUNICATOR,
            part->communicator + 1U);
    if (is_root)
        fprintf(writer->file, ":%d:1", PARAVER_IS_ROOT);
}

static void write_entry(const Writer *writer, uint32_t number)
{
    const Rank *rank = &writer->trace->ranks[number];
    Cursor *cursor = &writer->cursors[number];
    const Call *call = rank_call(rank, cursor->call);
    guint first = cursor->step;
    write_state(writer, number, call->enter, call_leave(call), writer->states[call->name]);
    write_start(writer, PARAVER_EVENTS, number, call->enter);
    fprintf(writer->file, ":%d:%u", paraver_type(call->kind), writer->values[call->name]);
    for (; cursor->step < rank->steps->len && rank_step(rank, cursor->step)->call == cursor->call;
         cursor->step++) {
        const Operation *part = rank_operation(rank, rank_step(rank, cursor->step)->operation);
        if (part->kind == OPERATION_COLLECTIVE && call->kind == CALL_COLLECTIVE)
            write_collective(writer, number, part);
    }
    fputc('\n', writer->file);
    for (guint i = first; i < cursor->step; i++)
        if (rank_step(rank, i)->does & STEP_STARTS)
            write_message(writer, number, call->enter, rank_operation(rank, rank_step(rank, i)->operation));
}

/* Writes the rank's next entry or return, and queues the one after. */
static void write_next(const Writer *writer, uint32_t number, Queue *queue)
{
    const Rank *rank = &writer->trace->ranks[number];
    Cursor *cursor = &writer->cursors[number];
    if (!cursor->is_in_call) {
        write_entry(writer, number);
        cursor->is_in_call = true;
        queue_push(queue, (double)call_leave(rank_call(rank, cursor->call)), number);
        return;
    }
    const Call *left = cursor->call == G_MAXUINT ? NULL : rank_call(rank, cursor->call);
    bool has_more = ++cursor->call < rank->calls->len;
    int64_t until = has_more ? rank_call(rank, cursor->call)->enter : rank->end;
    write_state(writer, number, left ? call_leave(left) : rank->begin, until, PARAVER_RUNNING);
    if (left) {
        write_start(writer, PARAVER_EVENTS, number, call_leave(left));
        fprintf(writer->file, ":%d:0\n", paraver_type(left->kind));
    }
    cursor->is_in_call = false;
    if (has_more)
        queue_push(queue, (double)until, number);
}

static void write_records(const Trace *trace, FILE *file, const InterruptHold *hold)
{
    g_autofree Cursor *cursors = g_new0(Cursor, trace->size);
    g_autofree Writer *writer = g_new0(Writer, 1);
    g_autoptr(Queue) queue = queue_new();
    writer->trace = trace;
    writer->file = file;
    writer->cursors = cursors;
    for (guint name = 0; name < trace->names->len; name++) {
        writer->values[name] = paraver_value(trace, name);
        writer->states[name] = paraver_state(trace_call_name(trace, name)->text);
    }
    write_header(writer);
    for (uint32_t r = 0; r < trace->size; r++) {
        /* A rank starts as if it returned from a call before its first. */
        cursors[r] = (Cursor){spans_of(&trace->ranks[r]), cursors[r].cpu, G_MAXUINT, 0, true};
        if (!trace->ranks[r].is_present)
            continue;
        write_state(writer, r, trace->begin, trace->ranks[r].begin, PARAVER_NOT_CREATED);
        queue_push(queue, (double)trace->ranks[r].begin, r);
    }
    for (uint16_t turn = 1; queue->len > 0 && (turn || !(ferror(file) || interrupt_is_waiting(hold))); turn++)
        write_next(writer, queue_pop(queue).item, queue);
    for (uint32_t r = 0; r < trace->size; r++)
        g_free(cursors[r].spans);
}

/* The text can be far larger than memory, so it does not go through file_write. */
bool paraver_write(const Trace *trace, const char *path, GError **error)
{
    g_auto(InterruptHold) hold = interrupt_hold();
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    int descriptor = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file)
        return error_set(error, STATUS_FAILED, "cannot write %s: %s", path, g_strerror(errno));
    write_records(trace, file, &hold);
    int cause = ferror(file) ? errno : interrupt_is_waiting(&hold) ? EINTR : 0;
    if (fclose(file) != 0 && !cause)
        cause = errno;
    if (!cause && g_rename(draft, path) != 0)
        cause = errno;
    if (!cause)
        return paraver_write_labels(trace, path, error);
    g_unlink(draft);
    return error_set(error, STATUS_FAILED, "cannot write %s: %s", path, g_strerror(cause));
}
