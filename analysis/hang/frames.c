/* Names frames, and leaves out those of MPI, the probe and the C library's start. */
#include "analysis/hang/frames.h"

#include <inttypes.h>
#include <string.h>

#include "analysis/symbols/symbols.h"
#include "base/text.h"
#include "common/mpi_library.h"

typedef enum { CODE_PROGRAM, CODE_C_LIBRARY, CODE_MPI, CODE_PROBE } CodeKind;

typedef struct {
    CodePlace place;
    CodeKind kind;
    const char *function; /* or NULL */
    const char *exact, *rough;
} Frame;

struct Namer {
    Symbols *symbols;
    GHashTable *frames;
    GStringChunk *texts;
};

static guint place_hash(const void *key)
{
    const CodePlace *place = key;
    return g_direct_hash(place->module) * 31 + (guint)place->address;
}

static gboolean place_equal(const void *a, const void *b)
{
    const CodePlace *left = a, *right = b;
    return left->module == right->module && left->address == right->address;
}

Namer *namer_new(void)
{
    Namer *namer = g_new(Namer, 1);
    *namer = (Namer){symbols_new(), g_hash_table_new_full(place_hash, place_equal, g_free, NULL),
                     g_string_chunk_new(4096)};
    return namer;
}

void namer_free(Namer *namer)
{
    symbols_free(namer->symbols);
    g_hash_table_unref(namer->frames);
    g_string_chunk_free(namer->texts);
    g_free(namer);
}

static const char *keep(Namer *namer, Text text)
{
    g_autofree char *printable = text_printable(text.text);
    return g_string_chunk_insert_const(namer->texts, printable);
}

static const char *file_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static bool is_mpi_function(const char *name)
{
    return name && (g_str_has_prefix(name, "MPI_") || g_str_has_prefix(name, "PMPI_"));
}

static CodeKind kind_of(const char *module, const char *function)
{
    if (strcmp(module, "mpi.so") == 0 || g_pattern_match_simple("mpi-*.so", module))
        return CODE_PROBE;
    if (is_mpi_library(module) || is_mpi_function(function))
        return CODE_MPI;
    return g_str_has_prefix(module, "libc.so") || g_str_has_prefix(module, "libpthread.so") ? CODE_C_LIBRARY
                                                                                            : CODE_PROGRAM;
}

static const Frame *frame_at(Namer *namer, const ThreadStack *thread, guint position)
{
    CodePlace place = g_array_index(thread->frames, CodePlace, position);
    Frame *frame = g_hash_table_lookup(namer->frames, &place);
    if (frame)
        return frame;
    const char *module = file_name(place.module), *plus = *module ? "+" : "";
    FunctionSymbol function = symbols_function(namer->symbols, place.module, place.address);
    frame = g_new(Frame, 1);
    *frame = (Frame){place, kind_of(module, function.name), function.name, NULL, NULL};
    SourceLine source = frame->kind == CODE_PROGRAM
                            ? symbols_line(namer->symbols, place.module, place.address)
                            : (SourceLine){NULL, 0};
    Text offset = text_of("%s%s0x%" PRIxPTR, module, plus, place.address);
    if (!function.name) {
        frame->exact = keep(namer, offset);
        frame->rough = keep(
            namer, text_of("%s%s0x%" PRIx64, module, plus, function.start ? function.start : place.address));
    } else {
        frame->exact = keep(namer, source.file ? text_of("%.160s at %s:%d", function.name,
                                                         file_name(source.file), source.line)
                                               : text_of("%.160s (%s)", function.name, offset.text));
        frame->rough =
            keep(namer, text_of("%.160s (%s)", function.name, source.file ? file_name(source.file) : module));
    }
    g_hash_table_add(namer->frames, frame);
    return frame;
}

/* What calls main, or a thread's function, tells nothing. */
static guint frames_of_interest(Namer *namer, const ThreadStack *thread)
{
    guint count = thread->frames->len;
    if (count > 2 && frame_at(namer, thread, count - 2)->kind == CODE_C_LIBRARY)
        for (count--; count > 1 && frame_at(namer, thread, count - 1)->kind == CODE_C_LIBRARY;)
            count--;
    return count;
}

NamedStack namer_name(Namer *namer, const ThreadStack *thread)
{
    NamedStack stack = {g_ptr_array_new(), thread->call};
    StackCause cause = thread->origin.cause;
    guint count = frames_of_interest(namer, thread), first = 0;
    for (guint i = 0; cause != STACK_SIGNALLED && i < count; i++) {
        const Frame *frame = frame_at(namer, thread, i);
        if (frame->kind >= CODE_MPI || (cause == STACK_EXITED && g_strcmp0(frame->function, "exit") == 0))
            first = i + (frame->kind >= CODE_MPI);
        /* The outermost MPI function with a name is the one that was called. */
        if (!thread->call && frame->kind == CODE_MPI && cause == STACK_ASKED &&
            is_mpi_function(frame->function))
            stack.call = frame->function + (*frame->function == 'P');
        else if (!stack.call && frame->kind == CODE_MPI && cause == STACK_ASKED)
            stack.call = "MPI";
    }
    if (stack.call && cause != STACK_SIGNALLED)
        g_ptr_array_add(stack.lines, (char *)stack.call);
    for (guint i = first; i < count; i++) {
        const Frame *frame = frame_at(namer, thread, i);
        if (frame->kind != CODE_PROBE)
            g_ptr_array_add(stack.lines,
                            (char *)(i == 0 && cause == STACK_ASKED ? frame->rough : frame->exact));
    }
    return stack;
}
