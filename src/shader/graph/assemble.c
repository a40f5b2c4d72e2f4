#include "shader/graph/assemble.h"

#include "base/limit.h"
#include "shader/graph/schedule.h"

enum { NONE = -1 };

// What is worked out for each term.
typedef struct TermAllocation {
    int uses;
    Scalar last_use;
    Scalar loop;                    // the innermost around it, or NONE
    Scalar end;                     // of a loop
    Scalar shares;                  // the phi whose register it takes, or NONE
    Scalar first_phi, next_phi;     // of a loop, and among those
    Scalar first_freed, next_freed; // the terms whose registers are free after it
    int command;                    // its own, if it has one
    int place; // its register or its uniform number; a loop's index; a skip's command
} TermAllocation;

typedef struct Assembler {
    const Graph *graph;
    Compilation *compilation;
    TermAllocation *allocations; // and one more, for the end
    Program program;
    ARRAY_OF(Command) setup, commands;
    ARRAY_OF(uint32_t) constants, lists;
    ARRAY_OF(ProgramLoop) loops;
    ARRAY_OF(int) free_registers;
    int *list_places;      // by the graph's list: where it lies in the program's, plus 1
    Scalar in_accumulator; // the result that the machine still holds, or NONE
    int work;              // of the commands so far
} Assembler;

static const Term *term_of(const Assembler *assembler, Scalar scalar) {
    return term_at(assembler->graph, scalar);
}

// What comes from outside a loop is needed again on its next turn.
static void note_use(const Assembler *assembler, Scalar scalar, Scalar at) {
    TermAllocation *allocations = assembler->allocations;
    const Term *term = term_of(assembler, scalar);
    const Scalar defined_at = term->opcode == OP_PHI ? (Scalar)term->extra : scalar;
    for (Scalar loop = allocations[at].loop; loop > defined_at && !term->is_uniform;
         loop = allocations[loop].loop)
        at = allocations[loop].end;
    allocations[scalar].last_use = max_int(allocations[scalar].last_use, at);
    allocations[scalar].uses++;
}

static void find_loops(const Assembler *assembler) {
    TermAllocation *allocations = assembler->allocations;
    for (Scalar i = 0, loop = NONE; i < assembler->graph->terms.count; i++) {
        const Term *term = term_of(assembler, i);
        allocations[i].loop = loop;
        if (term->opcode == OP_LOOP) {
            loop = i;
        } else if (term->opcode == OP_REPEAT) {
            allocations[term->extra].end = i;
            loop = allocations[term->extra].loop;
        } else if (term->opcode == OP_PHI) {
            allocations[i].next_phi = allocations[term->extra].first_phi;
            allocations[term->extra].first_phi = i;
        }
    }
}

static void find_last_uses(const Assembler *assembler, const Scalar *outputs, int output_count) {
    const Graph *graph = assembler->graph;
    for (Scalar i = 0; i < graph->terms.count; i++) {
        const Term *term = term_at(graph, i);
        for (int k = 0; is_command(term) && k < operand_count(graph, term); k++)
            note_use(assembler, operand(graph, term, k), i);
        if (term->opcode == OP_PHI) {
            note_use(assembler, term->arguments[0], (Scalar)term->extra);
            note_use(assembler, term->arguments[1], assembler->allocations[term->extra].end);
        }
    }
    for (int i = 0; i < output_count; i++)
        note_use(assembler, outputs[i], graph->terms.count);
}

// A phi's next value can be worked out in its place, once the old one is not needed.
static void share_registers(const Assembler *assembler, Scalar loop) {
    TermAllocation *allocations = assembler->allocations;
    for (Scalar i = allocations[loop].first_phi; i != NONE; i = allocations[i].next_phi) {
        const Scalar next = term_of(assembler, i)->arguments[1];
        const bool shares = is_command(term_of(assembler, next)) &&
                            allocations[next].loop == loop && allocations[next].shares == NONE &&
                            allocations[i].last_use <= next;
        allocations[i].last_use = max_int(max_int(allocations[i].last_use, allocations[loop].end),
                                          shares ? allocations[next].last_use : 0);
        if (shares)
            allocations[next].shares = i;
    }
}

static uint32_t place_of(const Assembler *assembler, Scalar scalar) {
    return (uint32_t)assembler->allocations[scalar].place *
           (term_of(assembler, scalar)->is_uniform ? 1 : BATCH);
}

static uint32_t list_place(Assembler *assembler, const Term *pick) {
    const Graph *graph = assembler->graph;
    int *known = &assembler->list_places[pick->extra];
    const int count = operand_count(graph, pick);
    if (*known == 0) {
        *known = assembler->lists.count + 1;
        PUSH(assembler->compilation, assembler->lists, (uint32_t)(count - MAX_ARGUMENTS));
        PUSH(assembler->compilation, assembler->lists,
             term_at(graph, operand(graph, pick, MAX_ARGUMENTS))->is_uniform);
        for (int i = MAX_ARGUMENTS; i < count; i++)
            PUSH(assembler->compilation, assembler->lists,
                 place_of(assembler, operand(graph, pick, i)));
    }
    return (uint32_t)*known - 1;
}

static Command make_command(Assembler *assembler, const Term *term) {
    Command command = {(uint8_t)term->opcode, .extra = term->opcode == OP_PICK
                                                           ? list_place(assembler, term)
                                                           : term->extra};
    int accumulator_argument = NONE;
    for (int i = MAX_ARGUMENTS - 1; i >= 0; i--) {
        const Scalar argument = term->arguments[i];
        const bool is_uniform = term_of(assembler, argument)->is_uniform;
        command.arguments[i] = place_of(assembler, argument);
        command.uniform_arguments |= (uint8_t)(is_uniform << i);
        accumulator_argument =
            is_uniform || (accumulator_argument != NONE &&
                           term->arguments[accumulator_argument] == assembler->in_accumulator)
                ? accumulator_argument
                : i;
    }
    accumulator_argument = max_int(accumulator_argument, 0);
    const bool takes = takes_accumulator(term->opcode);
    command.load = !takes || term->arguments[accumulator_argument] == assembler->in_accumulator
                       ? LOAD_NOTHING
                   : command.uniform_arguments >> accumulator_argument & 1 ? LOAD_UNIFORM
                                                                           : LOAD_REGISTER;
    command.source = command.arguments[accumulator_argument];
    command.form =
        (uint32_t)(is_arithmetic(term->opcode)
                       ? FORM(term->opcode, accumulator_argument,
                              command.uniform_arguments & 7 & ~(1 << accumulator_argument))
                       : FORM(term->opcode, 0, 0));
    return command;
}

static void place_uniforms(Assembler *assembler) {
    Program *program = &assembler->program;
    TermAllocation *allocations = assembler->allocations;
    for (Scalar i = 0; i < assembler->graph->terms.count; i++) {
        if (is_constant(assembler->graph, i)) {
            allocations[i].place = program->host_count + assembler->constants.count;
            PUSH(assembler->compilation, assembler->constants, term_of(assembler, i)->extra);
        }
    }
    program->uniform_count = program->host_count + assembler->constants.count;
    for (Scalar i = 0; i < assembler->graph->terms.count; i++) {
        const Term *term = term_of(assembler, i);
        if (term->opcode == OP_UNIFORM || term->opcode == OP_INPUT) {
            allocations[i].place = (int)term->extra;
            program->reads_places |= term->opcode == OP_INPUT && term->extra <= INPUT_Y;
        } else if (term->is_uniform && term->opcode != OP_CONSTANT) {
            Command command = make_command(assembler, term);
            command.result = (uint32_t)(allocations[i].place = program->uniform_count++);
            PUSH(assembler->compilation, assembler->setup, command);
        }
    }
}

static void give_register(Assembler *assembler, Scalar scalar) {
    TermAllocation *allocation = &assembler->allocations[scalar];
    if (allocation->shares != NONE) {
        allocation->place = assembler->allocations[allocation->shares].place;
        return;
    }
    allocation->place = assembler->free_registers.count > 0
                            ? assembler->free_registers.items[--assembler->free_registers.count]
                            : assembler->program.register_count++;
    if (allocation->place >= MAX_SHADER_REGISTERS)
        refuse_line(assembler->compilation, 0, "use smaller arrays",
                    "the shader holds over the limit of %d numbers at once", MAX_SHADER_REGISTERS);
    allocation->next_freed = assembler->allocations[allocation->last_use].first_freed;
    assembler->allocations[allocation->last_use].first_freed = scalar;
}

static void add_command(Assembler *assembler, Command command, Scalar result) {
    PUSH(assembler->compilation, assembler->commands, command);
    assembler->work += OPCODES[command.opcode].cost;
    assembler->in_accumulator = is_arithmetic(command.opcode) ? result : NONE;
}

// Gives each of a loop's phis its first argument, or its second.
static void copy_phis(Assembler *assembler, Scalar loop, int which) {
    const TermAllocation *allocations = assembler->allocations;
    for (Scalar i = allocations[loop].first_phi; i != NONE; i = allocations[i].next_phi) {
        const Scalar from = term_of(assembler, i)->arguments[which];
        if (which == 0)
            give_register(assembler, i);
        if (!term_of(assembler, from)->is_uniform &&
            allocations[from].place == allocations[i].place)
            continue;
        Command copy = make_command(assembler, &(Term){OP_COPY, .arguments = {from}});
        copy.result = place_of(assembler, i);
        copy.stores = true;
        copy.last_use = (uint32_t)assembler->graph->terms.count;
        add_command(assembler, copy, from);
    }
}

// A result whose one use takes it straight from the accumulator needs no register.
static bool needs_register(const Assembler *assembler, Scalar scalar) {
    const Opcode opcode = term_of(assembler, scalar)->opcode;
    const TermAllocation *allocation = &assembler->allocations[scalar];
    if (OPCODES[opcode].result == GIVES_NOTHING)
        return false;
    if (OPCODES[opcode].kind == CLASS_GATHER || allocation->uses > 1 ||
        allocation->last_use != scalar + 1 || allocation->last_use == assembler->graph->terms.count)
        return true;
    const Opcode user = term_of(assembler, allocation->last_use)->opcode;
    return !takes_accumulator(user) || user == OP_REPEAT; // copies come before a repeat
}

static void add_term(Assembler *assembler, Scalar scalar) {
    const Term *term = term_of(assembler, scalar);
    TermAllocation *allocations = assembler->allocations, *allocation = &allocations[scalar];
    if (term->opcode == OP_LOOP)
        share_registers(assembler, scalar);
    if (term->opcode == OP_LOOP || term->opcode == OP_REPEAT)
        copy_phis(assembler, term->opcode == OP_LOOP ? scalar : (Scalar)term->extra,
                  term->opcode == OP_REPEAT);
    Command command = make_command(assembler, term);
    if (term->opcode == OP_CHANNEL) {
        command = (Command){OP_COPY, .form = FORM(OP_COPY, 0, UNARY_UNIFORMS),
                            .load = LOAD_REGISTER, .source = (FIRST_CHANNEL + term->extra) * BATCH};
        if (term_of(assembler, *term->arguments)->opcode == OP_SAMPLE)
            assembler->commands.items[allocations[*term->arguments].command].result |=
                1U << term->extra;
    } else if (term->opcode == OP_SKIP) {
        allocation->place = assembler->commands.count;
    } else if (term->opcode == OP_LOOP) {
        command.extra = (uint32_t)(allocation->place = assembler->loops.count);
        const ProgramLoop loop = {assembler->commands.count + 1,
                                  allocation->loop == NONE ? NONE
                                                           : allocations[allocation->loop].place,
                                  assembler->work, (int)term->extra};
        PUSH(assembler->compilation, assembler->loops, loop);
    } else if (term->opcode == OP_REPEAT) {
        ProgramLoop *loop =
            &assembler->loops.items[command.extra = (uint32_t)allocations[term->extra].place];
        loop->steps = assembler->work - loop->steps;
        command.result = (uint32_t)loop->start;
    }
    for (Scalar i = allocation->first_freed; i != NONE; i = allocations[i].next_freed)
        PUSH(assembler->compilation, assembler->free_registers, allocations[i].place);
    if (needs_register(assembler, scalar)) {
        give_register(assembler, scalar);
        command.result = place_of(assembler, scalar);
        command.stores = is_arithmetic(command.opcode);
        command.last_use = (uint32_t)(allocation->shares == NONE ? allocation->last_use
                                                                 : assembler->graph->terms.count);
    }
    add_command(assembler, command, scalar);
    allocation->command = assembler->commands.count - 1;
}

static Program finish(Assembler *assembler, const Scalar *outputs) {
    Compilation *compilation = assembler->compilation;
    Program program = assembler->program;
    uint32_t *places = keep_copy(compilation, NULL, (size_t)program.output_count, sizeof *places);
    for (int i = 0; i < program.output_count; i++)
        places[i] = place_of(assembler, outputs[i]);
    program.outputs = places;
    program.natives = keep_copy(compilation, NULL, ISA_COUNT, sizeof *program.natives);
    assembler->allocations[assembler->graph->terms.count].command = assembler->commands.count;
    for (Command *command = assembler->commands.items;
         command < assembler->commands.items + assembler->commands.count; command++)
        command->last_use =
            (uint32_t)assembler->allocations[command->last_use].command; // it was a term until now
#define KEPT(array)                                                                                \
    keep_copy(compilation, (array).items, (size_t)(array).count, sizeof *(array).items)
    program.setup = KEPT(assembler->setup);
    program.commands = KEPT(assembler->commands);
    program.constants = KEPT(assembler->constants);
    program.lists = KEPT(assembler->lists);
    program.loops = KEPT(assembler->loops);
    program.setup_count = assembler->setup.count;
    program.command_count = assembler->commands.count;
    program.constant_count = assembler->constants.count;
    program.loop_count = assembler->loops.count;
    return program;
}

Program assemble(Graph *graph, Scalar *outputs, int output_count, int host_count, int inputs) {
    Compilation *compilation = graph->compilation;
    schedule(graph, outputs, output_count);
    Assembler assembler = {
        graph,
        compilation,
        work_alloc(compilation, (size_t)graph->terms.count + 1, sizeof(TermAllocation)),
        {.host_count = host_count,
         .register_count = FIRST_FREE_REGISTER + inputs,
         .output_count = output_count},
        .list_places = work_alloc(compilation, (size_t)graph->lists.count, sizeof(int)),
        .in_accumulator = NONE};
    for (Scalar i = 0; i <= graph->terms.count; i++)
        assembler.allocations[i] =
            (TermAllocation){.loop = NONE, .shares = NONE, .first_phi = NONE, .first_freed = NONE};
    find_loops(&assembler);
    find_last_uses(&assembler, outputs, output_count);
    place_uniforms(&assembler);
    for (Scalar i = 0; i < graph->terms.count; i++) {
        const Term *term = term_at(graph, i);
        if (is_command(term)) {
            add_term(&assembler, i);
        } else if (term->opcode == OP_END) {
            assembler.commands.items[assembler.allocations[term->extra].place].result =
                (uint32_t)assembler.commands.count;
            assembler.in_accumulator = NONE;
        }
    }
    return finish(&assembler, outputs);
}
