/* Times the solver on a decaying shear wave. */
#ifndef RAFTER_LBM_TIMING_H
#define RAFTER_LBM_TIMING_H

#include "common/writer.h"
#include "drivers/harness/team.h"
#include "drivers/lbm/lattice.h"
#include "drivers/lbm/settings.h"

/* Collective, on pinned ranks. Writes one case, of test "lbm", whose iteration is a time step of all ranks,
 * and in turns with it the model's inputs. Fails if the flow is no longer a shear wave at the end. */
bool timing_run(const Block *block, const LbmSettings *settings, const Team *team, Writer *writer,
                Failure *failure);

#endif
