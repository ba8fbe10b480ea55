/* The rafter command: picks the subcommand, prints its error and sets the exit status. */
#include <errno.h>
#include <locale.h>
#include <stdio.h>

#include "cli/commands/commands.h"

static const struct {
    const char *name;
    Command *run;
    const char *summary;
} commands[] = {
    {"run", command_run, "measure this machine, print a summary and draw the charts"},
    {"measure", command_measure, "measure one kernel"},
    {"list", command_list, "list the kernels, instruction sets, suites and profiles"},
    {"selftest", command_selftest, "check every kernel against its reference"},
    {"fit", command_fit, "turn a run's samples into machine.json and charts"},
    {"show", command_show, "print a machine's summary"},
    {"get", command_get, "print one number, in base units"},
    {"plot", command_plot, "draw a roofline or another chart"},
    {"report", command_report, "write one HTML page on machines and application points"},
    {"compare", command_compare, "list the differences between two machines or runs"},
    {"import", command_import, "turn other tools' results into a machine.json"},
    {"export", command_export, "write a machine's parameters for another tool"},
    {"predict", command_predict, "run a model on a machine's parameters: kernel, message or lbm"},
    {"validate", command_validate, "check the lattice Boltzmann model against a real solver"},
};

static void print_usage(void)
{
    puts("Usage: rafter COMMAND [OPTION...]\n\nMeasures a machine's ceilings, draws its roofline and feeds "
         "performance models.\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        printf("  %-10s %s\n", commands[i].name, commands[i].summary);
    puts("\nrafter COMMAND --help lists a command's options. Start with: rafter run");
}

static bool dispatch(int argc, char **argv, GError **error)
{
    if (argc < 2)
        return error_set(error, STATUS_BAD_INPUT, "no command given; rafter --help lists them");
    if (g_strv_contains((const char *const[]){"--help", "-h", "help", NULL}, argv[1])) {
        print_usage();
        return true;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("rafter " RAFTER_VERSION);
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(argv[1], commands[i].name))
            return commands[i].run(argc - 1, argv + 1, error);
    return error_set(error, STATUS_BAD_INPUT, "unknown command \"%s\"; rafter --help lists them", argv[1]);
}

int main(int argc, char **argv)
{
    /* Only the character set follows the user's locale: numbers always have a decimal point. */
    setlocale(LC_CTYPE, "");
    g_autoptr(GError) error = NULL;
    bool ok = dispatch(argc, argv, &error);
    if ((fflush(stdout) != 0 || ferror(stdout)) && ok)
        ok = error_set(&error, STATUS_FAILED, "cannot write to standard output: %s", g_strerror(errno));
    if (ok)
        return STATUS_DONE;
    fprintf(stderr, "rafter: %s\n", error->message);
    return error_status(error) == STATUS_UNAVAILABLE ? STATUS_FAILED : (int)error_status(error);
}
