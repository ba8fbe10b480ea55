/* Other architectures have no loops for the narrow types. */
#include "kernels/narrow.h"

const KernelSet *const narrow_sets[] = {NULL};
