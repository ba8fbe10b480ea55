/* A run's configuration: a profile, then a user's file, then flags, each over the one before. */
#ifndef RAFTER_CONFIG_H
#define RAFTER_CONFIG_H

#include "base/error.h"
#include "suites/suites.h"

/* A section per suite, whose keys are its worker's options, and [run]. It holds only values that were
 * checked. */
typedef GKeyFile Config;

/* The suites' budgets, and the file of that name under configs/profiles. A site's own profile gets the
 * default budgets. */
bool config_add_profile(Config *config, const char *name, GError **error);
bool config_add_file(Config *config, const char *path, GError **error);
bool config_add_text(Config *config, const char *text, GError **error);

/* Sets the option in every suite whose worker has it. A NULL value sets nothing. */
bool config_add_flag(Config *config, const char *option, const char *value, GError **error);

/* A number from the configuration, or else the option's default. */
double config_number(Config *config, const char *section, const char *option);

/* Appends the section's "--key=value" arguments. */
void config_arguments(Config *config, const char *section, GPtrArray *arguments);

#endif
