/* Starts a validation's worker, and reads what it prints. */
#include "cli/commands/validation.h"

#include "base/file.h"
#include "cli/flag.h"
#include "suites/suites.h"

enum { TIMEOUT_SECONDS = 300 };

bool validation_read_setting(const Option *options, const char *name, const char *flag, const char *text,
                             void *settings, GError **error)
{
    Option option = *option_find(options, name);
    option.name = flag;
    return flag_read(&option, text ? text : option.fallback, settings, error);
}

Samples *validation_measure(Validation *validation, const Suite *worker, GPtrArray *arguments, double seconds,
                            const char *activity, GError **error)
{
    if (!launch_check_alone(error))
        return NULL;
    process_catch_signals();
    validation->launch.launcher = validation->launcher;
    g_ptr_array_add(arguments, g_strdup_printf("--seconds=%g", seconds));
    Watch watch = {.activity = activity, .expected_seconds = seconds, .timeout_seconds = TIMEOUT_SECONDS};
    g_autoptr(GString) output = g_string_new(NULL);
    if (!launch_run(&validation->launch, worker, arguments, watch, NULL, output, error))
        return NULL;
    /* Launchers and job scripts add lines of their own to the ranks' output. */
    g_autoptr(GRegex) foreign = g_regex_new("^[^{\\n]*", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autofree char *records = g_regex_replace_literal(foreign, output->str, -1, 0, "", 0, NULL);
    g_autoptr(FILE) stream = fmemopen(records, MAX(strlen(records), 1), "r");
    g_autoptr(Samples) samples = samples_new(suites_vocabulary);
    if (!stream) {
        error_set(error, STATUS_FAILED, "out of memory");
        return NULL;
    }
    return samples_add_stream(samples, stream, text_of("the output of %s", activity).text, error)
               ? g_steal_pointer(&samples)
               : NULL;
}

void validation_add_notes(Validation *validation, const Samples *samples, const char *subject)
{
    const Machine *machine = validation->machine, *ran_on = samples->known;
    const char *modelled = facts_text(machine->hardware, "cpu.model"),
               *actual = facts_text(ran_on->hardware, "cpu.model");
    if (modelled && actual && !g_str_equal(modelled, actual))
        g_ptr_array_add(
            validation->notes,
            g_strdup_printf("%s ran on %s, but %s has %s, so the error says nothing about the model.",
                            subject, actual, machine->name, modelled));
    if (ran_on->partial)
        g_ptr_array_add(validation->notes,
                        g_strdup_printf("%s stopped early, with samples or checks still to come.", subject));
    for (guint i = 0; i < ran_on->notes->len; i++)
        g_ptr_array_add(validation->notes, g_strdup(ran_on->notes->pdata[i]));
}
