#include "shader/print.h"

#include "base/letter_case.h"

#include <math.h>
#include <string.h>

static void print_name(Opcode opcode, Buffer *out) {
    for (const char *letter = OPCODES[opcode].name; *letter; letter++)
        buffer_printf(out, "%c", lower_case(*letter));
}

// A number has no type. Small integers, masks and the sign bit make no sense as floats.
static void print_bits(uint32_t bits, Buffer *out) {
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    if (bits == 0 || isnormal(number))
        buffer_printf(out, " %.9g", (double)number);
    else
        buffer_printf(out, " 0x%x", (unsigned)bits);
}

static void print_extra(Opcode opcode, uint32_t extra, Buffer *out) {
    if (opcode == OP_CONSTANT)
        print_bits(extra, out);
    else if (!is_arithmetic(opcode) && opcode != OP_DDX && opcode != OP_DDY && opcode != OP_PICK)
        buffer_printf(out, " #%u", (unsigned)extra);
}

static void print_term(const SavedGraph *graph, Scalar index, Buffer *out) {
    const Term *term = &graph->terms[index];
    buffer_printf(out, "%%%d = ", index);
    print_name(term->opcode, out);
    for (int i = 0; i < OPCODES[term->opcode].arity; i++)
        buffer_printf(out, " %%%d", term->arguments[i]);
    for (int i = 0; term->opcode == OP_PICK && i < graph->lists[term->extra]; i++)
        buffer_printf(out, "%s %%%d", i == 0 ? " of" : "", graph->lists[(int)term->extra + 1 + i]);
    print_extra(term->opcode, term->extra, out);
    buffer_add_text(out, "\n");
}

void print_graph(const SavedGraph *graph, Buffer *out) {
    for (Scalar i = 0; i < graph->term_count; i++)
        print_term(graph, i, out);
    buffer_add_text(out, "outputs");
    for (int i = 0; i < graph->output_count; i++)
        buffer_printf(out, " %%%d", graph->outputs[i]);
    buffer_add_text(out, "\n");
}

static void print_place(const Program *program, uint32_t place, bool is_uniform, Buffer *out) {
    const int constant = (int)place - program->host_count;
    if (is_uniform && constant >= 0 && constant < program->constant_count)
        print_bits(program->constants[constant], out);
    else
        buffer_printf(out, is_uniform ? " u%u" : " r%u",
                      (unsigned)(is_uniform ? place : place / BATCH));
}

static void print_arguments(const Program *program, const Command *command, bool is_setup,
                            Buffer *out) {
    const Opcode opcode = command->opcode;
    const bool uses_accumulator = !is_setup && (is_arithmetic(opcode) || is_flow(opcode));
    for (int i = 0; i < OPCODES[opcode].arity; i++) {
        if (!uses_accumulator || i != FORM_ACCUMULATOR(command->form))
            print_place(program, command->arguments[i], command->uniform_arguments >> i & 1, out);
        else if (command->load == LOAD_NOTHING)
            buffer_add_text(out, " acc");
        else
            print_place(program, command->source, command->load == LOAD_UNIFORM, out);
    }
    if (opcode != OP_PICK)
        return;
    const uint32_t *list = &program->lists[command->extra], count = list[0], are_uniform = list[1];
    buffer_add_text(out, " of");
    for (uint32_t i = 0; i < count; i++)
        print_place(program, list[2 + i], are_uniform, out);
}

static void print_command(const Program *program, const Command *command, bool is_setup,
                          Buffer *out) {
    const Opcode opcode = command->opcode;
    if (is_setup || command->stores || OPCODES[opcode].kind == CLASS_GATHER)
        print_place(program, command->result, is_setup, out);
    else if (is_arithmetic(opcode))
        buffer_add_text(out, " acc");
    buffer_add_text(out, OPCODES[opcode].result == GIVES_NOTHING ? " " : " = ");
    print_name(opcode, out);
    print_arguments(program, command, is_setup, out);
    print_extra(opcode, opcode == OP_SKIP ? jump_target(command) : command->extra, out);
    buffer_add_text(out, "\n");
}

void print_program(const Program *program, Buffer *out) {
    for (int i = 0; i < program->setup_count; i++) {
        buffer_add_text(out, "once:");
        print_command(program, &program->setup[i], true, out);
    }
    for (int i = 0; i < program->command_count; i++) {
        buffer_printf(out, "%4d:", i);
        print_command(program, &program->commands[i], false, out);
    }
    buffer_add_text(out, "outputs");
    for (int i = 0; i < program->output_count; i++)
        print_place(program, program->outputs[i], false, out);
    buffer_add_text(out, "\n");
}
