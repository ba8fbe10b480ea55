/* Lays out a loop's terms, where it saturates and what to change. */
#include "analysis/kernel/summary_loop.h"

#include <math.h>

/* Of the attainable time: less than this does not show in its three digits. */
#define NEGLIGIBLE_SHARE 1e-3

static const char *term_name(const LevelCosts *level, int kind)
{
    return level->all.has_ports ? port_names[kind] : access_names[kind];
}

static int term_count(const LevelCosts *level)
{
    return level->all.has_ports ? (int)PORT_KINDS : (int)ACCESS_STREAMED;
}

static void add_terms(Table *table, const Outlook *outlook, const CostModel *model)
{
    Attainable terms = attainable_of(model, &outlook->loop);
    const LevelCosts *level = outlook->loop.transfers[0].level;
    table_row(table, "arithmetic");
    table_cell(table, "%s", quantity_text(terms.compute_seconds, UNIT_SECONDS).text);
    for (int kind = 0; kind < term_count(level); kind++) {
        if (terms.terms[kind] == 0)
            continue;
        Text name = text_of("%s", term_name(level, kind));
        table_row(table, "%s %s", roof_word_label(level->name).text, g_strdelimit(name.text, "_", ' '));
        table_cell(table, "%s", quantity_text(terms.terms[kind], UNIT_SECONDS).text);
    }
    table_row(table, "attainable");
    table_cell(table, "%s", quantity_text(terms.seconds, UNIT_SECONDS).text);
    double added = terms.seconds - terms.transfer_seconds;
    table_sentence(table, "%s, and arithmetic adds %s to that.",
                   level->all.has_ports ? "The slowest port counts" : "The transfers add up",
                   added <= NEGLIGIBLE_SHARE * terms.seconds ? "nothing"
                                                             : quantity_text(added, UNIT_SECONDS).text);
    int saturation = attainable_saturation(model, &outlook->loop);
    if (saturation < model->threads)
        table_sentence(table, "It saturates at %d of %d threads.", saturation, model->threads);
    else if (model->threads > 1)
        table_sentence(table, "It does not saturate below %d threads.", model->threads);
}

Table *summary_loop(const Outlook *outlook, const CostModel *model)
{
    const Loop *loop = &outlook->loop;
    if (outlook->lack) {
        Table *table = table_new("Attainable", NULL);
        table_sentence(table, "There is no attainable time: %s.", outlook->lack);
        return table;
    }
    Table *table =
        table_new(text_of("Attainable on %d thread%s", loop->threads, loop->threads == 1 ? "" : "s").text,
                  "Term|>Time");
    if (loop_mix_is_known(loop))
        add_terms(table, outlook, model);
    else
        table_sentence(table, "From %s to %s, by the mix; --read, --written and --updated give it.",
                       quantity_text(outlook->seconds.low, UNIT_SECONDS).text,
                       quantity_text(outlook->seconds.high, UNIT_SECONDS).text);
    const Figure *roof = loop->transfers[0].level->roof;
    if (roof && roof->source == SOURCE_SET)
        table_sentence(table, "The level's costs are scaled to the roof from --set.");
    g_autofree char *changes = outlook_changes(outlook, model);
    table_sentence(table, "To gain more: %s.", changes);
    return table;
}

static json_t *terms_json(const Attainable *terms, const LevelCosts *level, int threads)
{
    json_t *object = json_pack(
        "{so so so so}", "compute_seconds", json_of_number(terms->compute_seconds), "transfer_seconds",
        json_of_number(terms->transfer_seconds), "overlap", json_of_number(level->overlap), "fit_error",
        json_of_number((threads == 1 && level->has_one ? &level->one : &level->all)->error));
    for (int kind = 0; kind < term_count(level); kind++)
        json_object_set_new(object, text_of("%s_seconds", term_name(level, kind)).text,
                            json_of_number(terms->terms[kind]));
    return object;
}

void summary_loop_add_json(const Outlook *outlook, const CostModel *model, json_t *object)
{
    outlook_add_json(outlook, model, true, object);
    json_object_set_new(object, "terms", json_null());
    json_object_set_new(object, "saturation_threads", json_null());
    if (outlook->lack || !loop_mix_is_known(&outlook->loop))
        return;
    Attainable terms = attainable_of(model, &outlook->loop);
    json_object_set_new(object, "terms",
                        terms_json(&terms, outlook->loop.transfers[0].level, outlook->loop.threads));
    json_object_set_new(object, "saturation_threads",
                        json_integer(attainable_saturation(model, &outlook->loop)));
}
