/* Gathers and words doubts. */
#include "model/doubts.h"

enum { MOST_NAMED = 6 };

Doubts *doubts_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

static void add(Doubts *doubts, char *sentence)
{
    if (g_ptr_array_find_with_equal_func(doubts, sentence, g_str_equal, NULL))
        g_free(sentence);
    else
        g_ptr_array_add(doubts, sentence);
}

void doubts_add_run(Doubts *doubts, const Machine *machine)
{
    if (machine->partial)
        add(doubts, g_strdup_printf("%s is a partial run: a suite stopped before its end", machine->name));
}

void doubts_add_figure(Doubts *doubts, const Figure *figure)
{
    if (figure && figure->verdict > VERDICT_STABLE)
        add(doubts, g_strdup_printf("%s is %s: %s", figure->key, verdict_names[figure->verdict],
                                    figure_reason(figure)));
}

char *doubts_text(const Doubts *doubts, const char *prefix, const char *forbidden)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(doubts->len, MOST_NAMED); i++) {
        g_autofree char *plain = text_plain(doubts->pdata[i], forbidden);
        g_string_append_printf(text, "%s%s\n", prefix, plain);
    }
    if (doubts->len > MOST_NAMED)
        g_string_append_printf(text, "%s%u more figures are not stable\n", prefix, doubts->len - MOST_NAMED);
    return g_string_free(text, FALSE);
}

void doubts_warn(const Doubts *doubts)
{
    g_autofree char *text = doubts_text(doubts, "", "");
    fputs(text, stderr);
}
