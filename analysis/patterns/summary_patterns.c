/* Patterns in words and in JSON. A grid's axes are given as MPI_Cart_create takes them, the slowest first. */
#include "analysis/patterns/found.h"

static const char *const kind_names[] = {"nearest neighbour", "wavefront", "butterfly", "transpose",
                                         "broadcast",         "reduce",    "all-to-all"};

static int count_periodic(const Grid *grid)
{
    int count = 0;
    for (int a = 0; a < grid->dimensions; a++)
        count += grid->axes[a].is_periodic;
    return count;
}

static int count_long(const Grid *grid)
{
    int count = 0;
    for (int a = 0; a < grid->dimensions; a++)
        count += grid->axes[a].extent > 2;
    return count;
}

static void describe_extents(GString *text, const Grid *grid)
{
    for (int a = grid->dimensions - 1; a >= 0; a--)
        g_string_append_printf(text, "%u%s", grid->axes[a].extent,
                               a > 0                   ? " × "
                               : grid->dimensions == 1 ? " in a line"
                                                       : "");
}

static void describe_ends(GString *text, const Grid *grid)
{
    int periodic = count_periodic(grid);
    if (periodic == 0 && count_long(grid) > 0)
        g_string_append(text, ", open");
    else if (periodic > 0)
        g_string_append(text, periodic == count_long(grid) ? ", periodic" : ", periodic in");
    for (int a = grid->dimensions - 1; a >= 0 && periodic < count_long(grid); a--)
        if (grid->axes[a].is_periodic)
            g_string_append_printf(text, " %c", "xyzt"[grid->dimensions - 1 - a]);
}

static void describe_grid(GString *text, const Shape *shape, uint32_t ranks)
{
    if (grid_copies(&shape->grid) > 1)
        g_string_append_printf(text, "%u copies of ", grid_copies(&shape->grid));
    describe_extents(text, &shape->grid);
    describe_ends(text, &shape->grid);
    if (shape->is_one_way)
        g_string_append(text, ", one way");
    if (shape->has_diagonals || shape->reach > 1)
        g_string_append_printf(text, ", %d neighbours", shape->neighbours);
    if (shape->grid.places < ranks)
        g_string_append_printf(text, ", on %u of the ranks", shape->grid.places);
    else if (shape->grid.ranks)
        g_string_append(text, ", ranks in another order");
}

static void describe_stages(GString *text, uint32_t stages)
{
    bool is_run = (stages & (stages + 1)) == 0 && stages > 15;
    g_string_append(text, "rank XOR ");
    if (is_run)
        g_string_append_printf(text, "1, 2, 4 ... %u", stages / 2 + 1);
    for (uint32_t rest = is_run ? 0 : stages; rest; rest &= rest - 1)
        g_string_append_printf(text, "%s%u", rest == stages ? "" : ", ", rest & (~rest + 1));
}

static Text details_of(const Shape *shape, uint32_t ranks)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (shape_has_neighbours(shape)) {
        describe_grid(text, shape, ranks);
    } else if (shape->kind == PATTERN_TRANSPOSE) {
        describe_extents(text, &shape->grid);
        g_string_append(text, grid_copies(&shape->grid) > 1 ? " pairs of ranks" : "");
    } else if (shape->kind == PATTERN_BUTTERFLY) {
        describe_stages(text, shape->stages);
    } else if (shape->kind != PATTERN_ALL_TO_ALL) {
        g_string_printf(text, "root %u%s", shape->root, shape->is_tree ? ", binomial tree" : "");
    } else if (shape->group.extent == ranks) {
        g_string_printf(text, "all %u ranks", ranks);
    } else {
        g_string_printf(text, "groups of %u ranks", shape->group.extent);
        if (shape->group.stride > 1)
            g_string_append_printf(text, ", %u apart", shape->group.stride);
    }
    return text_of("%s", text->str);
}

Text shape_text(const Shape *shape, uint32_t ranks)
{
    return text_of("%s, %s", kind_names[shape->kind], details_of(shape, ranks).text);
}

/* A share just under the whole is not rounded up to it. */
static Text share_text(double share)
{
    if (share > 0 && share < 5e-5)
        return text_of("<0.01%%");
    return text_of("%.2f%%", share < 1 - 1e-9 ? MIN(100 * share, 99.99) : 100);
}

static bool is_hypercube(const Shape *shape)
{
    for (int a = 0; a < shape->grid.dimensions; a++) {
        GridAxis axis = shape->grid.axes[a];
        if (axis.extent != 2 && !(axis.extent == 4 && axis.is_periodic && shape->grid.ranks))
            return false;
    }
    return shape->kind == PATTERN_NEIGHBOURS && shape->grid.dimensions > 1 && !shape->has_diagonals;
}

static void add_remarks(Table *table, const Pattern *pattern, double bytes)
{
    if (pattern->shape.has_diagonals)
        table_sentence(table, "The grid's faces carry %s of all bytes, and its diagonals %s.",
                       share_text((pattern->bytes - pattern->diagonal_bytes) / bytes).text,
                       share_text(pattern->diagonal_bytes / bytes).text);
    if (is_hypercube(&pattern->shape))
        table_sentence(
            table, "This grid has the same pairs as a butterfly, and a matrix cannot tell the two apart.");
}

Table *patterns_table(const Patterns *patterns)
{
    Table *table = table_new("Patterns", patterns->bytes > 0 ? "pattern|shape|>bytes|>share" : NULL);
    if (patterns->bytes == 0) {
        table_sentence(table, "No rank sent bytes to another.");
        return table;
    }
    for (int i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->patterns[i];
        table_row(table, "%s", kind_names[pattern->shape.kind]);
        table_cell(table, "%s", details_of(&pattern->shape, patterns->ranks).text);
        table_cell(table, "%s", quantity_text(pattern->bytes, UNIT_BYTES).text);
        table_cell(table, "%s", share_text(pattern->bytes / patterns->bytes).text);
        add_remarks(table, pattern, patterns->bytes);
    }
    table_row(table, "residual");
    table_cell(table, "%s", patterns->count ? "" : "no known pattern fits");
    table_cell(table, "%s", quantity_text(patterns->residual_bytes, UNIT_BYTES).text);
    table_cell(table, "%s", share_text(patterns_residual(patterns)).text);
    return table;
}

static json_t *json_of_extents(const Grid *grid)
{
    json_t *extents = json_array();
    for (int a = grid->dimensions - 1; a >= 0; a--)
        json_array_append_new(extents, json_integer(grid->axes[a].extent));
    return extents;
}

static json_t *json_of_neighbours(const Pattern *pattern, double bytes)
{
    const Shape *shape = &pattern->shape;
    json_t *axes = json_array();
    for (int a = shape->grid.dimensions - 1; a >= 0; a--)
        json_array_append_new(axes, shape->grid.axes[a].extent > 2
                                        ? json_boolean(shape->grid.axes[a].is_periodic)
                                        : json_null());
    return json_pack("{so sb so sb si sb sb si so}", "grid", json_of_extents(&shape->grid), "periodic",
                     count_periodic(&shape->grid) > 0, "periodic_axes", axes, "diagonals",
                     shape->has_diagonals, "neighbours", shape->neighbours, "one_way",
                     shape->is_one_way || shape->kind == PATTERN_WAVEFRONT, "renumbered",
                     shape->grid.ranks != NULL, "copies", (int)grid_copies(&shape->grid), "face_share",
                     json_of_number((pattern->bytes - pattern->diagonal_bytes) / bytes));
}

static json_t *json_of_details(const Pattern *pattern, double bytes)
{
    const Shape *shape = &pattern->shape;
    if (shape_has_neighbours(shape))
        return json_of_neighbours(pattern, bytes);
    if (shape->kind == PATTERN_TRANSPOSE)
        return json_pack("{so}", "shape", json_of_extents(&shape->grid));
    if (shape->kind == PATTERN_ALL_TO_ALL)
        return json_pack("{si si}", "group", (int)shape->group.extent, "stride", (int)shape->group.stride);
    if (shape->kind != PATTERN_BUTTERFLY)
        return json_pack("{si sb}", "root", (int)shape->root, "tree", shape->is_tree);
    json_t *stages = json_array();
    for (uint32_t rest = shape->stages; rest; rest &= rest - 1)
        json_array_append_new(stages, json_integer(rest & (~rest + 1)));
    return json_pack("{so}", "stages", stages);
}

json_t *patterns_json(const Patterns *patterns)
{
    json_t *array = json_array();
    for (int i = 0; i < patterns->count; i++) {
        const Pattern *pattern = &patterns->patterns[i];
        json_t *object =
            json_pack("{ss sn sn so ss}", "kind", kind_names[pattern->shape.kind], "grid", "periodic",
                      "share", json_of_number(MIN(pattern->bytes / patterns->bytes, 1)), "description",
                      shape_text(&pattern->shape, patterns->ranks).text);
        g_autoptr(json_t) details = json_of_details(pattern, patterns->bytes);
        json_object_update(object, details);
        json_array_append_new(array, object);
    }
    return array;
}
