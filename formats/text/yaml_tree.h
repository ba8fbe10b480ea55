/* Reads YAML, where libyaml is installed. */
#ifndef RAFTER_YAML_TREE_H
#define RAFTER_YAML_TREE_H

#include "base/json.h"

/* The first document as objects, arrays and strings: every scalar stays a string. NULL with an error. */
json_t *yaml_tree_parse(const char *text, GError **error);

#endif
