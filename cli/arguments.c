/* GLib's option parser, with Rafter's exit status and a check of the operands. */
#include "cli/arguments.h"

static GStrv parse(int argc, char **argv, Usage usage, const GOptionEntry *entries, bool options_come_first,
                   GError **error)
{
    g_auto(GStrv) operands = NULL;
    const GOptionEntry rest[] = {
        ARGUMENT_LIST(G_OPTION_REMAINING, &operands, usage.operands[0] ? usage.operands : NULL, NULL),
        ARGUMENTS_END};
    g_autofree char *program = g_strconcat("rafter ", argv[0], NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) cause = NULL;
    g_set_prgname(program);
    g_option_context_set_strict_posix(context, options_come_first);
    g_option_context_set_summary(context, usage.summary);
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_main_entries(context, rest, NULL);
    if (!g_option_context_parse(context, &argc, &argv, &cause)) {
        error_set(error, STATUS_BAD_INPUT, "%s; see %s --help", cause->message, program);
        return NULL;
    }
    if (!operands)
        operands = g_new0(char *, 1);
    int count = (int)g_strv_length(operands);
    if (count < usage.least)
        error_set(error, STATUS_BAD_INPUT, "%s needs %s; see %s --help", program, usage.operands, program);
    else if (usage.most >= 0 && count > usage.most)
        error_set(error, STATUS_BAD_INPUT, "unexpected argument \"%s\"; see %s --help", operands[usage.most],
                  program);
    else
        return g_steal_pointer(&operands);
    return NULL;
}

GStrv arguments_parse(int argc, char **argv, Usage usage, const GOptionEntry *entries, GError **error)
{
    return parse(argc, argv, usage, entries, false, error);
}

GStrv arguments_parse_program(int argc, char **argv, const char *summary, const GOptionEntry *entries,
                              GError **error)
{
    return parse(argc, argv, (Usage){"-- PROGRAM [ARGUMENT...]", summary, 1, -1}, entries, true, error);
}
