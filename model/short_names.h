/* Names cut to a width, so that they still differ. */
#ifndef RAFTER_SHORT_NAMES_H
#define RAFTER_SHORT_NAMES_H

#include "base/text.h"

/* The start of a name, on one line, with an ellipsis where it is longer than `characters` (at most 60). */
Text point_short_name(const char *name, int characters);

/* One for each of `all`, of at most `characters` (20 to 60). Names that differ get short names that do. */
GStrv short_names(const char *const *all, guint count, int characters);

#endif
