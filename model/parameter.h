/* Figures as models and exports need them: present, or an error that says how to get them. */
#ifndef RAFTER_PARAMETER_H
#define RAFTER_PARAMETER_H

#include "model/machine.h"

/* What follows --suite in the run that measures the key. */
Text parameter_suite(const Machine *machine, Key key);

/* The figure, which has a value. Otherwise NULL, with an error that names the suite to run and the --set to
 * give. */
const Figure *parameter_require(const Machine *machine, Key key, GError **error);

/* The same for a number that describes the hardware, such as cpu.cores; NAN on an error. */
double parameter_require_fact(const Machine *machine, Key key, GError **error);

/* Gives a figure or a hardware fact the value in `text`, which quantity_parse reads. The key is one that the
 * machine has or one of the vocabulary. A figure keeps only what still describes it: its threads, ranks,
 * label and way of counting. */
bool parameter_assign(Machine *machine, Key key, const char *text, Source source, GError **error);

#endif
