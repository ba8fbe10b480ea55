/* GLib's option parser, with Rafter's exit status and a check of the operands. */
#include "cli/arguments.h"

GStrv arguments_parse(int argc, char **argv, Usage usage, const GOptionEntry *entries, GError **error)
{
    g_auto(GStrv) operands = NULL;
    const GOptionEntry rest[] = {
        ARGUMENT_LIST(G_OPTION_REMAINING, &operands, usage.operands[0] ? usage.operands : NULL, NULL),
        ARGUMENTS_END};
    g_autofree char *program = g_strconcat("rafter ", argv[0], NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_autoptr(GError) cause = NULL;
    g_set_prgname(program);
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
