/* The MPI_* and PMPI_* functions that the program calls in place of its MPI's. Most Fortran bindings go
 * straight to PMPI_*, so catching both names needs no Fortran wrappers. */
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "probes/mpi/preload_search.h"

typedef enum { PLAIN, PROFILED } Spelling;

/* An MPI error code, for a function that the program's MPI lacks. */
enum { MISSING = 1 };

#define CALL(name, arguments, shape, form) "PMPI_" #name,
static const char *const names[] = {ALL_CALLS};
#undef CALL

static _Atomic(Function) next_functions[2][CALL_COUNT];
static _Atomic(const Recorder *) recorder;

static _Thread_local __attribute__((tls_model("initial-exec"))) struct {
    Thread *thread;
    bool is_inside;
} self;

/* Each spelling leads to the next definition of the same, so that another profiling tool still sees its
 * calls. */
static Function next_function(CallName name, Spelling spelling)
{
    Function next = atomic_load_explicit(&next_functions[spelling][name], memory_order_relaxed);
    if (!next) {
        next = search_function(names[name] + (spelling == PLAIN));
        atomic_store_explicit(&next_functions[spelling][name], next, memory_order_relaxed);
    }
    return next;
}

static void restore_depth(const bool *was_inside)
{
    self.is_inside = *was_inside;
}

#define ELEMENT(position) arguments[position]

static int intercept(CallName name, Spelling spelling, Word arguments[MOST_ARGUMENTS])
{
    Function next = next_function(name, spelling);
    if (!next)
        return MISSING;
    /* An error handler may leave by a C++ exception. */
    __attribute__((cleanup(restore_depth))) bool was_inside = self.is_inside;
    self.is_inside = true;
    if ((name == CALL_Init || name == CALL_Init_thread) && !was_inside && !recorder)
        recorder = search_recorder();
    /* Calls within a call are MPI's own, unless an error handler ends the job. */
    const Recorder *active = !was_inside || name == CALL_Abort || name == CALL_Finalize ? recorder : NULL;
    Thread *thread = active ? active->enter(&self.thread, name, arguments) : NULL;
    int result = next(WORDS_13(ELEMENT));
    if (thread)
        active->leave(thread, result);
    return result;
}

/* Open MPI ends a job for an error through this function of its own, and then runs no exit handlers. */
EXPORTED int ompi_mpi_abort(Word communicator, Word code);
int ompi_mpi_abort(Word communicator, Word code)
{
    const Word arguments[MOST_ARGUMENTS] = {communicator, code};
    const Recorder *active = recorder;
    if (active)
        active->note_abort((int)code);
    Function next = search_function("ompi_mpi_abort");
    return next ? next(WORDS_13(ELEMENT)) : MISSING;
}

#define PARAMETER(position) Word word##position
#define PARAMETER_NONE void
#define VALUE(position) word##position
#define VALUE_NONE 0

#define STUB(symbol, name, spelling, count)                                                                  \
    EXPORTED int symbol(WORDS_##count(PARAMETER));                                                           \
    int symbol(WORDS_##count(PARAMETER))                                                                     \
    {                                                                                                        \
        Word arguments[MOST_ARGUMENTS] = {WORDS_##count(VALUE)};                                             \
        return intercept(name, spelling, arguments);                                                         \
    }
#define CALL(name, arguments, shape, form)                                                                   \
    STUB(MPI_##name, CALL_##name, PLAIN, arguments) STUB(PMPI_##name, CALL_##name, PROFILED, arguments)
ALL_CALLS
