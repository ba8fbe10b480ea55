/* Evaluates the cost model along the chart's intensities. */
#include "plots/roofline/attainable_lines.h"

#include <math.h>

#include "model/attainable.h"
#include "plots/chart.h"

enum { STEPS = 96 };

static void draw_level(Canvas *canvas, const CostModel *model, const Roof *roof, const LevelCosts *level)
{
    const Mix *mix = &canvas->mix->mix;
    Loop loop = {0,
                 canvas->rooflines[0]->ceiling->figure,
                 canvas->mix->threads,
                 1,
                 {{level, .mix = mix_scaled(mix, 1, COUNTING_NAMED)}}};
    Text title = text_of("attainable in %s: %g:%g:%g on %d thread%s", roof->label.text,
                         mix->bytes[ACCESS_READ], mix->bytes[ACCESS_WRITTEN], mix->bytes[ACCESS_UPDATED],
                         loop.threads, loop.threads == 1 ? "" : "s");
    Look look = canvas_level_look(canvas, roof);
    canvas_block(canvas, title.text, title.text,
                 canvas->style->is_grey
                     ? (Look){.colour = "#909090", .line_width = 1.3, .dashes = look.dashes}
                     : (Look){.colour = look.colour, .line_width = 1.6, .dashes = "(6, 3, 1, 3)"});
    Point last = {0, 0};
    for (int step = 0; step <= STEPS; step++) {
        loop.flops = canvas->x.from * pow(canvas->x.to / canvas->x.from, step / (double)STEPS);
        Point point = {loop.flops, loop.flops / attainable_of(model, &loop).seconds};
        canvas_row(canvas, point);
        if (step > 0)
            labels_avoid_line(&canvas->labels, last, point);
        last = point;
    }
    attainable_add_doubts(&loop, canvas->chart->doubts);
}

void attainable_lines_draw(Canvas *canvas)
{
    const Roofline *roofline = canvas->rooflines[0];
    CostModel model = cost_model_of(roofline->machine);
    for (guint i = 0; i < roofline->levels->len; i++) {
        const Roof *roof = &g_array_index(roofline->levels, Roof, i);
        const LevelCosts *level = cost_model_level(&model, roof->name.text);
        if (level && canvas_shows(canvas, roof) && (!roofline->level_is_named || roof == roofline->level))
            draw_level(canvas, &model, roof, level);
    }
}
