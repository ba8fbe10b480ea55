/* The rafter command: picks the subcommand, prints its error and sets the exit status. */
#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/commands/commands.h"

typedef struct {
    const char *name;
    Command *run; /* NULL for a group, whose members' names begin with its own */
    const char *summary;
    const char *member; /* what a group calls one of them */
} CommandRow;

static const CommandRow commands[] = {
    {"run", command_run, "measure this machine, print a summary and draw the charts", NULL},
    {"measure", command_measure, "measure one kernel", NULL},
    {"list", command_list, "list the kernels, instruction sets, suites and profiles", NULL},
    {"selftest", command_selftest, "check every kernel against its reference", NULL},
    {"fit", command_fit, "turn a run's samples into machine.json and charts", NULL},
    {"show", command_show, "print a machine's summary", NULL},
    {"get", command_get, "print one number, in base units", NULL},
    {"plot", command_plot, "draw a roofline or another chart", NULL},
    {"report", command_report, "write one HTML page on machines and application points", NULL},
    {"compare", command_compare, "list the differences between two machines, runs or profiles", NULL},
    {"profile", command_profile, "put a program on the roofline, with no counters, root or recompiling",
     NULL},
    {"trace", command_trace, "record an MPI program's calls, and explain where its time goes", NULL},
    {"analyze", command_analyze, "explain MPI traces and communication matrices", NULL},
    {"place", command_place, "find a rank order that keeps messages on the node", NULL},
    {"fleet", command_fleet, "name the slow nodes of a cluster", NULL},
    {"history", command_history, "find the lasting changes in a machine's runs", NULL},
    {"import", command_import, "turn other tools' results into a machine.json", NULL},
    {"export", command_export, "write a machine's parameters for another tool", NULL},
    {"predict", NULL, "run a model on a machine's parameters: kernel, message, lbm or trace", "model"},
    {"predict kernel", command_predict_kernel,
     "the roofline bound of a loop, or of each of an application's points", NULL},
    {"predict message", command_predict_message, "the time of one MPI message", NULL},
    {"predict lbm", command_predict_lbm, "the speed of a D3Q19 lattice Boltzmann code", NULL},
    {"predict trace", command_predict_trace, "the time of a traced MPI program on a machine's network", NULL},
    {"validate", command_validate, "check the models against a real solver, or against plain loops", NULL},
};

static const CommandRow *find(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i].name))
            return &commands[i];
    return NULL;
}

/* The last word of a command in the group, or with NULL in no group. NULL for any other command. */
static const char *name_within(const CommandRow *group, const CommandRow *command)
{
    const char *space = strchr(command->name, ' ');
    if (!group || !space)
        return group || space ? NULL : command->name;
    return g_str_has_prefix(command->name, text_of("%s ", group->name).text) ? space + 1 : NULL;
}

static void print_usage(const CommandRow *group)
{
    g_autofree char *member = group ? g_ascii_strup(group->member, -1) : NULL;
    if (group)
        printf("Usage: rafter %s %s MACHINE [OPTION...]\n\n", group->name, member);
    else
        puts("Usage: rafter COMMAND [OPTION...]\n\nMeasures a machine's ceilings, draws its roofline and "
             "feeds performance models.\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (name_within(group, &commands[i]))
            printf("  %-10s %s\n", name_within(group, &commands[i]), commands[i].summary);
    if (group)
        printf("\nrafter %s %s --help lists a %s's options.\n", group->name, member, group->member);
    else
        puts("\nrafter COMMAND --help lists a command's options. Start with: rafter run");
}

static bool refuse(const CommandRow *group, const char *word, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; group && i < G_N_ELEMENTS(commands); i++)
        if (name_within(group, &commands[i]))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", name_within(group, &commands[i]));
    if (group)
        return error_set(error, STATUS_BAD_INPUT, "%s needs a %s first: %s", group->name, group->member,
                         names->str);
    if (word)
        return error_set(error, STATUS_BAD_INPUT, "unknown command \"%s\"; rafter --help lists them", word);
    return error_set(error, STATUS_BAD_INPUT, "no command given; rafter --help lists them");
}

static bool dispatch(int argc, char **argv, GError **error)
{
    if (argc > 1 && g_str_equal(argv[1], "--version")) {
        puts("rafter " RAFTER_VERSION);
        return true;
    }
    const CommandRow *group = NULL;
    for (int word = 1; word < argc; word++) {
        if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[word])) {
            print_usage(group);
            return true;
        }
        Text name = text_of("%s%s%s", group ? group->name : "", group ? " " : "", argv[word]);
        const CommandRow *command = find(name.text);
        if (!command)
            return refuse(group, argv[word], error);
        if (command->run) {
            argv[word] = name.text;
            return command->run(argc - word, argv + word, error);
        }
        group = command;
    }
    return refuse(group, NULL, error);
}

G_GNUC_NORETURN static void exit_out_of_memory(void)
{
    fputs("rafter: out of memory; raise the limit (ulimit -v, or the job's) or give less input\n", stderr);
    _exit(STATUS_FAILED);
}

/* Jansson would report a failed allocation as a fault of the text, or leave members out of its own. */
static void *allocate_or_exit(size_t bytes)
{
    void *memory = malloc(bytes);
    if (!memory)
        exit_out_of_memory();
    return memory;
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, void *data)
{
    if (strstr(message, "failed to allocate"))
        exit_out_of_memory();
    g_log_default_handler(domain, level, message, data);
}

static void do_nothing(int number)
{
}

/* A closed pipe or a limit on file size then fails one write, where it would end the command before its files
 * are whole. Unlike SIG_IGN, a handler does not pass to the programs that are started. */
static void survive_failed_writes(void)
{
    struct sigaction action = {.sa_handler = do_nothing, .sa_flags = SA_RESTART};
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);
}

/* A reader that has left, as head does, has had all that it wanted. */
static bool flush_output(GError **error)
{
    int cause = fflush(stdout) != 0 ? errno : 0;
    struct pollfd output = {.fd = STDOUT_FILENO};
    if (!ferror(stdout) || (poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP))))
        return true;
    return error_set(error, STATUS_FAILED, "cannot write to standard output: %s",
                     g_strerror(cause ? cause : errno));
}

int main(int argc, char **argv)
{
    /* Only the character set follows the user's locale: numbers always have a decimal point. */
    setlocale(LC_CTYPE, "");
    json_set_alloc_funcs(allocate_or_exit, free);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
    survive_failed_writes();
    g_autoptr(GError) error = NULL;
    bool ok = dispatch(argc, argv, &error);
    if (flush_output(ok ? &error : NULL) && ok)
        return STATUS_DONE;
    if (error->domain == PROGRAM_ERROR)
        return error->code;
    fprintf(stderr, "rafter: %s\n", error->message);
    return error_status(error) == STATUS_UNAVAILABLE ? STATUS_FAILED : (int)error_status(error);
}
