/* Builds a tree from libyaml's events. Its own loader has no limit on depth, and is slow on a deep text. */
#include "formats/text/yaml_tree.h"

#include <string.h>
#include <yaml.h>

enum { MOST_DEPTH = 32 };

typedef struct {
    yaml_parser_t parser;
    json_t *anchors;
    GError *error;
} Reader;

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

static json_t *refuse(Reader *reader, yaml_mark_t mark, const char *cause)
{
    if (!reader->error)
        error_set(&reader->error, STATUS_BAD_INPUT, "line %zu: not valid YAML: %s", mark.line + 1,
                  cause ? cause : "it cannot be read");
    return NULL;
}

/* A node gets its name when it is whole, so that it cannot hold itself. */
static json_t *named(Reader *reader, const yaml_char_t *anchor, json_t *node)
{
    if (anchor)
        json_object_set(reader->anchors, (const char *)anchor, node);
    return node;
}

static json_t *read_node(Reader *reader, int depth);

/* NOLINTNEXTLINE(misc-no-recursion): it stops at MOST_DEPTH. */
static json_t *read_members(Reader *reader, json_t *parent, int depth)
{
    for (json_t *first = NULL; (first = read_node(reader, depth));) {
        if (json_is_array(parent)) {
            json_array_append_new(parent, first);
            continue;
        }
        g_autoptr(json_t) value = read_node(reader, depth);
        if (json_is_string(first) && value)
            json_object_set(parent, json_string_value(first), value);
        json_decref(first);
    }
    return parent;
}

/* NULL at the end of a sequence, a mapping or the text, and after an error.
 * NOLINTNEXTLINE(misc-no-recursion): it stops at MOST_DEPTH. */
static json_t *read_node(Reader *reader, int depth)
{
    g_auto(yaml_event_t) event = {.type = YAML_NO_EVENT};
    if (reader->error || !yaml_parser_parse(&reader->parser, &event))
        return refuse(reader, reader->parser.problem_mark, reader->parser.problem);
    if (depth > MOST_DEPTH)
        return refuse(reader, event.start_mark, "it is nested too deeply");
    switch (event.type) {
    case YAML_STREAM_START_EVENT:
    case YAML_DOCUMENT_START_EVENT:
        return read_node(reader, depth + 1);
    case YAML_SCALAR_EVENT:
        return named(reader, event.data.scalar.anchor, json_string((const char *)event.data.scalar.value));
    case YAML_SEQUENCE_START_EVENT:
        return named(reader, event.data.sequence_start.anchor, read_members(reader, json_array(), depth + 1));
    case YAML_MAPPING_START_EVENT:
        return named(reader, event.data.mapping_start.anchor, read_members(reader, json_object(), depth + 1));
    case YAML_ALIAS_EVENT: {
        json_t *node = json_object_get(reader->anchors, (const char *)event.data.alias.anchor);
        return node ? json_incref(node) : refuse(reader, event.start_mark, "an alias has no anchor");
    }
    default:
        return NULL;
    }
}

json_t *yaml_tree_parse(const char *text, GError **error)
{
    g_autoptr(json_t) anchors = json_object();
    Reader reader = {.anchors = anchors};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, strlen(text));
    g_autoptr(json_t) root = read_node(&reader, 0);
    yaml_parser_delete(&reader.parser);
    if (!reader.error)
        return root ? g_steal_pointer(&root) : json_object();
    g_propagate_error(error, reader.error);
    return NULL;
}
