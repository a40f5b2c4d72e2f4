#include "shader/program.h"

#include <string.h>

void program_set_up(const Program *program, const Uniforms *uniforms) {
    uint32_t *numbers = uniforms->numbers;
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
}
