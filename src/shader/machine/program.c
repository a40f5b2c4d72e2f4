#include "shader/machine/program.h"

#include "base/aligned.h"

#include <stdlib.h>
#include <string.h>

bool program_uniforms(const Program *program, const Uniforms *host, Arena *arena, Uniforms *own) {
    uint32_t *numbers = arena_alloc(arena, (size_t)program->uniform_count, sizeof *numbers);
    if (!numbers)
        return false;
    memcpy(numbers, host->numbers, (size_t)program->host_count * sizeof *numbers);
    memcpy(numbers + program->host_count, program->constants,
           (size_t)program->constant_count * sizeof *numbers);
    for (const Command *command = program->setup; command < program->setup + program->setup_count;
         command++) {
        const uint32_t *at = command->arguments;
        if (command->opcode == OP_PICK)
            numbers[command->result] = numbers[program->lists[command->extra + 2 + numbers[at[0]]]];
        else
            numbers[command->result] = calculate_scalar((Opcode)command->opcode, numbers[at[0]],
                                                        numbers[at[1]], numbers[at[2]]);
    }
    *own = (Uniforms){numbers, host->bindings, host->binding_count, NULL};
    return true;
}

uint32_t *program_registers(const Program *program) {
    return aligned_new((program_memory(program) / BATCH + 1) * BATCH, sizeof(uint32_t));
}
