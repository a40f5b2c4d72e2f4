// A stretch is commands in a row that are all plain arithmetic. It becomes one native function, in
// two steps: choosing its instructions, and giving them vector registers.
#pragma once

#include "shader/machine/program.h"
#include "shader/native/x86.h"

// What a stretch reads or works out. Each is written once.
typedef struct Value {
    Instruction86 instruction;
    int arguments[3]; // earlier values
    bool is_given;    // it lies in its home from the start, and has no instruction
    bool is_needed_after;
    Operand home; // where it may be kept; IN_VECTOR if it has none, since it is used at once
} Value;

bool has_instructions(Opcode opcode);

// What lowering keeps from stretch to stretch. Set `program`, and zero the rest.
typedef struct Lowering86 {
    const Program *program;
    Buffer values; // of the last stretch
    Value spare;   // stands for any of them, once memory has run out
    int *contents; // for each of the machine's registers: 1 + the value that is in it, or 0
} Lowering86;

// For the commands from `first` to before `end`. Skips among them are passed over. The accumulator
// comes in by `source`, and goes out by the last command's result. False when out of memory.
bool stretch_lower(Lowering86 *lowering, const Command *commands, int first, int end);
void lowering_free(Lowering86 *lowering);

// Gives where the function starts. Without memory, the code has failed.
size_t stretch_emit(Emitter86 *x86, const Value *values, int count);
