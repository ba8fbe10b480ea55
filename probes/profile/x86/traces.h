/* The translated traces by their address, and the links between them. All but the table's address need the
 * lock.
 */
#ifndef RAFTER_PROBES_PROFILE_X86_TRACES_H
#define RAFTER_PROBES_PROFILE_X86_TRACES_H

#include "probes/profile/x86/exits.h"
#include "probes/profile/x86/translate.h"

/* `miss` is where an indirect branch goes whose target has no landing. */
bool traces_start(Translator translator, uint64_t miss);

const uint64_t *traces_landings(void);

/* The translation of `target`, or NULL where it must run as it is. The exit that asks is made to go there
 * directly from now on. */
uint8_t *traces_resolve(const Exit *exit, uint64_t target);

/* After modules have been forgotten. Only indirect branches lead from one module's code to another's. */
void traces_forget_landings(void);

#endif
