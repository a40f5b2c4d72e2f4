#include "shader/machine/opcodes.h"

#define OPCODE_INFO(name, arity, kind, result, cost, rule)                                         \
    {#name, arity, CLASS_##kind, GIVES_##result, cost, RANGE_##rule},

const OpcodeInfo OPCODES[OPCODE_COUNT] = {EACH_OPCODE(OPCODE_INFO)};
