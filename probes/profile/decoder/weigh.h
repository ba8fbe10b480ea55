/* The flops and bytes of a decoded instruction. */
#ifndef RAFTER_PROBES_PROFILE_DECODER_WEIGH_H
#define RAFTER_PROBES_PROFILE_DECODER_WEIGH_H

#include <Zydis/Zydis.h>

#include "probes/profile/x86/instruction.h"

typedef struct {
    ZydisDecodedInstruction it;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
} Decoded;

/* False for an address that is only computed or hinted at. */
bool operand_moves_data(const Decoded *decoded, const ZydisDecodedOperand *operand);

/* Sets the instruction's weight and lanes. */
void weigh(const Decoded *decoded, Instruction *instruction);

#endif
