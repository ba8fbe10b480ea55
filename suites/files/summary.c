/* The files suite's summary: one node, all ranks, and the stripes to use. */
#include <math.h>
#include <string.h>

#include "suites/files/parts.h"

/* What a shell takes for one word. */
static char *shell_word(const char *text)
{
    bool is_plain = !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-+")];
    return is_plain ? g_strdup(text) : g_shell_quote(text);
}

static void advise_stripes(const Machine *machine, Table *table)
{
    const Figure *count = machine_figure(machine, key_of("files.stripe.count")),
                 *size = machine_figure(machine, key_of("files.stripe.size"));
    const char *folder = facts_text(machine->hardware, "files.folder");
    if (!count || !size)
        return;
    const Figure *worse = size->verdict > count->verdict ? size : count;
    if (worse->verdict == VERDICT_UNRESOLVED) {
        table_sentence(table, "No stripes can be advised: %s.", figure_reason(worse));
        return;
    }
    table_sentence(table,
                   "The sweep of stripes has not met a real Lustre yet.%s For large shared files, use:",
                   worse->verdict == VERDICT_NOISY ? " Another run may choose others." : "");
    g_autofree char *word = shell_word(folder ? folder : "FOLDER");
    bool in_mebibytes = fmod(size->value, 0x1p20) == 0;
    table_sentence(table, "lfs setstripe -c %.0f -S %.0f%s %s", count->value,
                   size->value / (in_mebibytes ? 0x1p20 : 0x1p10), in_mebibytes ? "M" : "K", word);
}

void files_remark(const Machine *machine, Table *table)
{
    const Figure *random = machine_figure(machine, key_of("files.random_read.rate"));
    const char *folder = facts_text(machine->hardware, "files.folder");
    g_autoptr(GString) rates = g_string_new(NULL);
    for (const FilesName *operation = files_operations; operation->word; operation++) {
        const Figure *rate = machine_figure(machine, key_of("files.%s.rate", operation->word));
        if (rate && rate->verdict != VERDICT_UNRESOLVED)
            g_string_append_printf(rates, "%s%s thousand %s%s", rates->len ? ", " : "",
                                   number_text(rate->value / 1e3).text, operation->label,
                                   rate->verdict == VERDICT_NOISY ? " (noisy)" : "");
    }
    if (random && folder && rates->len > 0)
        table_sentence(table, "Per second in %s, with %d writer%s: %s.", folder, random->threads,
                       random->threads == 1 ? "" : "s", rates->str);
    advise_stripes(machine, table);
}

static void add_row(Summary *summary, Table *table, Text label, Key key)
{
    const Figure *figure = machine_figure(summary->machine, key);
    if (!figure)
        return;
    int writers = MAX(figure->threads, figure->ranks);
    table_row(table, "%s", label.text);
    table_cell(table, "%s", writers ? text_of("%d", writers).text : "-");
    table_cell(table, "%s", figure->kernel ? figure->kernel : "-");
    summary_value(table, figure);
    summary_trust(summary, table, figure->key, figure);
}

/* The best, and one writer's where that is another case. */
static void add_node_rows(Summary *summary, Table *table, const FilesName *name, const char *measure)
{
    Key key = key_of("files.%s.%s", name->word, measure);
    const Figure *figure = machine_figure(summary->machine, key);
    add_row(summary, table, text_of("%s", name->label), key);
    if (figure && figure->threads != 1)
        add_row(summary, table, text_of("%s", name->label), key_of("%s@threads=1", key.text));
}

void files_summarize(Summary *summary)
{
    const Facts *facts = summary->machine->hardware;
    const char *folder = facts_text(facts, "files.folder"), *system = facts_text(facts, "files.system");
    g_autofree char *title =
        folder && system ? g_strdup_printf("Files in %s (%s), from one node", folder, system) : NULL;
    Table *node =
        summary_table(summary, title ? title : "Files", "test|>writers|>transfer|>rate|>range|verdict");
    for (const FilesName *direction = files_directions; direction->word; direction++)
        add_node_rows(summary, node, direction, "bandwidth");
    for (const FilesName *operation = files_operations; operation->word; operation++)
        add_node_rows(summary, node, operation, "rate");
    if (!table_is_empty(node))
        table_sentence(node,
                       "Rates are the median sample's, with the flush counted. The higher bandwidth is the "
                       "roof that --level files names.");
    Table *job = summary_table(summary, "Files, from all ranks together",
                               "test|>ranks|>transfer|>rate|>range|verdict");
    for (const FilesName *direction = files_directions; direction->word; direction++)
        for (const FilesName *sharing = files_sharings; sharing->word; sharing++)
            add_row(summary, job, text_of("%s, %s", direction->label, sharing->label),
                    key_of("files.%s.%s.bandwidth", sharing->word, direction->word));
    add_row(summary, job, text_of("write, best stripes"), key_of("files.stripe.bandwidth"));
    advise_stripes(summary->machine, job);
}
