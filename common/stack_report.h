/* A rank takes its own stack, which needs no privilege and works on any node, and writes it as a line of
 * JSON. Signal handlers may call everything here but stack_catch_crashes. */
#ifndef RAFTER_COMMON_STACK_REPORT_H
#define RAFTER_COMMON_STACK_REPORT_H

#include <signal.h>
#include <stddef.h>
#include <stdint.h>

#define STACK_FORMAT "rafter-stack"
#define STACK_LINE_START "{\"format\":\"" STACK_FORMAT "\""
enum { STACK_VERSION = 1 };

/* mpirun, srun and aprun all pass it on to their ranks. Rafter's MPI workers answer on standard error. */
#define STACK_SIGNAL SIGUSR1

typedef enum { STACK_ASKED, STACK_SIGNALLED, STACK_ABORTED, STACK_EXITED, STACK_CAUSES } StackCause;
extern const char *const stack_causes[STACK_CAUSES + 1];

typedef struct {
    int rank, ranks; /* `ranks` is 0 where it is not known yet */
    unsigned thread;
    StackCause cause;
    int code; /* the signal, or MPI_Abort's code */
} StackOrigin;

/* A line that fits goes out in one write, so that a launcher does not mix it with others. */
typedef struct {
    int file;
    size_t used;
    char text[4096];
} StackReport;

/* Starts a line with the origin, the host, and "frames": from the innermost, the address within its module,
 * after that module's path wherever it changes. `context` is a signal handler's third argument, or NULL. */
void stack_report_begin(StackReport *report, int file, StackOrigin origin, const void *context);

/* Further members, each with a comma before it; at most 200 bytes a call. The MPI probe adds:
 *   "call"           the MPI call that the thread is in
 *   "peers"          the ranks whose messages it waits for, with -1 for any
 *   "collectives"    those that it waits in, as [communicator's identity, how many it has entered there]
 *   "communicators"  the rank's, as [identity, size, how many collectives it has entered, the last one's
 * name] */
__attribute__((format(printf, 2, 3))) void stack_report_add(StackReport *report, const char *format, ...);
void stack_report_end(StackReport *report);

/* Calls `report` at the first signal of each kind that a fault raises, and then leaves the signal to whoever
 * had it before. The calling thread gets a stack to do that on when its own has overflowed. */
void stack_catch_crashes(void (*report)(int signal, const void *context));

/* Where the signal interrupted the thread; 0 on an unknown processor. */
uintptr_t stack_interrupted_at(const void *context);

typedef struct {
    const char *module; /* empty for code of no file */
    uintptr_t address;  /* the module's own */
} CodePlace;

/* Works after stack_catch_crashes. It takes the loader's lock, so it is not for a handler that fires often.
 */
CodePlace stack_locate(uintptr_t address);

#endif
