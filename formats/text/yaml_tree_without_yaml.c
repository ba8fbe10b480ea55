/* A build without libyaml reads no YAML. */
#include "formats/text/yaml_tree.h"

json_t *yaml_tree_parse(const char *text, GError **error)
{
    error_set(error, STATUS_BAD_INPUT,
              "this Rafter cannot read YAML; install libyaml-dev (libyaml-devel) and build it again");
    return NULL;
}
