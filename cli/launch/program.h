/* Runs a user's program with a probe loaded into it, directly or through a launcher. */
#ifndef RAFTER_CLI_LAUNCH_PROGRAM_H
#define RAFTER_CLI_LAUNCH_PROGRAM_H

#include "base/error.h"

typedef struct {
    char *const *words;     /* the program and its arguments */
    const char *launcher;   /* --launcher, or NULL */
    int ranks;              /* --ranks, or 0. With neither, the program starts directly */
    const char *probe;      /* the library's absolute path, or NULL */
    char *const *variables; /* NAME=VALUE, for the probe */
    bool is_repeat;         /* its output is dropped, and it gets no input but a regular file */
    /* Unless NULL, called ten times a second. When it returns false, the program is ended. */
    bool (*may_go_on)(void *data);
    void *data;
} Program;

typedef struct {
    int status; /* as a shell gives it: 128 and the number for a signal */
    int signal; /* that ended it, or 0 */
    bool was_interrupted;
    double seconds;
    double cpu_seconds; /* of the process that was started, and of those that it waited for */
} ProgramEnd;

/* Finds the faults that program_run would, before anything has started. Returns the program's path, which is
 * empty where only the launcher's nodes might have it. */
char *program_check(const Program *program, GError **error);

/* Standard input can be read again, after a seek. */
bool program_input_is_file(void);

/* Fails only if the program cannot be started. It shares the terminal. SIGINT, SIGTERM and SIGHUP go to the
 * program and leave this process running. */
bool program_run(const Program *program, ProgramEnd *end, GError **error);

#endif
