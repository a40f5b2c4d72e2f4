#include "shader/assemble.h"

#include "base/limit.h"

// A branch with less work than this costs more to test than to run.
enum { LEAST_WORK_TO_SKIP = 8 };
enum { NONE = -1 };

// What is worked out for each term.
typedef struct Fate {
    int uses;
    Scalar last_use;
    Scalar loop;                        // the innermost around it, or NONE
    Scalar end;                         // of a loop or a skip
    Scalar shares;                      // the carried term whose register it takes, or NONE
    Scalar first_carried, next_carried; // of a loop, and among those
    Scalar first_freed, next_freed;     // the terms whose registers are free after it
    int place; // its register or its uniform number; a loop's index; a skip's command
    int wide;  // of a uniform term, or NONE
} Fate;

typedef struct Assembler {
    Graph *graph;
    Compilation *compilation;
    Fate *fates;
    Program program;
    ARRAY_OF(Scalar) waiting;
    ARRAY_OF(Command) setup, commands;
    ARRAY_OF(uint32_t) constants, widened, lists;
    ARRAY_OF(ProgramLoop) loops;
    ARRAY_OF(int) free_registers;
    int *list_places; // by the graph's list: where it lies in the program's, plus 1
} Assembler;

static const Term *term_of(const Assembler *assembler, Scalar scalar) {
    return term_at(assembler->graph, scalar);
}

// The terms that one reads: its arguments, and then a pick's choices.
static int operand_count(const Assembler *assembler, const Term *term) {
    return MOST_ARGUMENTS +
           (term->opcode == OP_PICK ? assembler->graph->lists.items[term->extra] : 0);
}

static Scalar operand(const Assembler *assembler, const Term *term, int index) {
    return index < MOST_ARGUMENTS
               ? term->arguments[index]
               : assembler->graph->lists.items[(int)term->extra + 1 + index - MOST_ARGUMENTS];
}

static void use(Assembler *assembler, Scalar root) {
    PUSH(assembler->compilation, assembler->waiting, root);
    while (assembler->waiting.count > 0) {
        const Scalar scalar = assembler->waiting.items[--assembler->waiting.count];
        const Term *term = term_of(assembler, scalar);
        for (int i = 0,
                 count = assembler->fates[scalar].uses++ ? 0 : operand_count(assembler, term);
             i < count; i++)
            PUSH(assembler->compilation, assembler->waiting, operand(assembler, term, i));
    }
}

static bool is_run(const Assembler *assembler, Scalar scalar) {
    const Term *term = term_of(assembler, scalar);
    return assembler->fates[scalar].uses > 0 && !term->is_uniform && term->opcode != OP_INPUT &&
           term->opcode != OP_CARRIED;
}

static int work_of(Opcode opcode) {
    return opcode == OP_LOOP || opcode == OP_SAMPLE  ? LEAST_WORK_TO_SKIP
           : opcode >= OP_SQRT && opcode <= OP_ATAN2 ? LEAST_WORK_TO_SKIP / 2
                                                     : 1;
}

// Every loop stays, even without a result: it may be endless. Later skips come first, since
// keeping one keeps the terms of its condition.
static void find_needed(Assembler *assembler, const Scalar *outputs, int output_count) {
    const int count = assembler->graph->terms.count;
    use(assembler, ZERO);
    for (int i = 0; i < output_count; i++)
        use(assembler, outputs[i]);
    for (Scalar i = 0; i < count; i++)
        if ((term_of(assembler, i)->opcode == OP_LOOP ||
             term_of(assembler, i)->opcode == OP_REPEAT) &&
            !term_of(assembler, i)->is_abandoned)
            use(assembler, i);
    int *work_after = work_alloc(assembler->compilation, (size_t)count + 1, sizeof *work_after);
    for (Scalar i = count - 1; i >= 0; i--) {
        const Term *term = term_of(assembler, i);
        if (term->opcode == OP_END || term->opcode == OP_REPEAT)
            assembler->fates[term->extra].end = i;
        if (term->opcode == OP_SKIP && !term->is_abandoned &&
            work_after[i + 1] - work_after[assembler->fates[i].end] >= LEAST_WORK_TO_SKIP)
            use(assembler, i);
        work_after[i] = work_after[i + 1] + (is_run(assembler, i) ? work_of(term->opcode) : 0);
    }
}

// Rounding stays as it was, so this changes no bit.
static void fuse_products(const Assembler *assembler) {
    for (Scalar i = 0; i < assembler->graph->terms.count; i++) {
        Term *sum = term_at(assembler->graph, i);
        for (int side = 0; side < 2 && sum->opcode == OP_ADD && is_run(assembler, i); side++) {
            const Scalar scalar = sum->arguments[side], other = sum->arguments[1 - side];
            const Term *product = term_of(assembler, scalar);
            if (product->opcode != OP_MULTIPLY || product->is_uniform ||
                product->region != sum->region || assembler->fates[scalar].uses > 1)
                continue;
            *sum = (Term){OP_MULTIPLY_ADD,
                          {product->arguments[0], product->arguments[1], other},
                          .region = sum->region};
            assembler->fates[scalar].uses = 0;
        }
    }
}

// What comes from outside a loop is needed again on its next turn.
static void note_use(const Assembler *assembler, Scalar scalar, Scalar at) {
    Fate *fates = assembler->fates;
    const Term *term = term_of(assembler, scalar);
    const Scalar born = term->opcode == OP_CARRIED ? (Scalar)term->extra : scalar;
    for (Scalar loop = fates[at].loop; loop > born; loop = fates[loop].loop)
        at = fates[loop].end;
    fates[scalar].last_use = max_int(fates[scalar].last_use, at);
}

static void find_last_uses(const Assembler *assembler, const Scalar *outputs, int output_count) {
    Fate *fates = assembler->fates;
    const int count = assembler->graph->terms.count;
    for (Scalar i = 0, loop = NONE; i < count; i++) {
        const Term *term = term_of(assembler, i);
        fates[i].loop = loop;
        for (int k = 0; is_run(assembler, i) && k < operand_count(assembler, term); k++)
            note_use(assembler, operand(assembler, term, k), i);
        if (fates[i].uses > 0 && (term->opcode == OP_LOOP || term->opcode == OP_REPEAT))
            loop = term->opcode == OP_LOOP ? i : fates[term->extra].loop;
    }
    for (int i = 0; i < output_count; i++)
        fates[outputs[i]].last_use = count - 1;
    for (Scalar i = 0; i < count; i++) {
        const Term *term = term_of(assembler, i);
        if (term->opcode != OP_CARRIED || fates[i].uses == 0)
            continue;
        note_use(assembler, term->arguments[0], (Scalar)term->extra);
        if (term->arguments[1] != i)
            note_use(assembler, term->arguments[1], fates[term->extra].end);
        fates[i].next_carried = fates[term->extra].first_carried;
        fates[term->extra].first_carried = i;
    }
}

// A carried term's next value can be worked out in its place, once the old one is not needed.
static void share_registers(const Assembler *assembler, Scalar loop) {
    Fate *fates = assembler->fates;
    for (Scalar i = fates[loop].first_carried; i != NONE; i = fates[i].next_carried) {
        const Scalar next = term_of(assembler, i)->arguments[1];
        const bool shares = is_run(assembler, next) && fates[next].loop == loop &&
                            fates[next].shares == NONE && fates[i].last_use <= next;
        fates[i].last_use =
            max_int(max_int(fates[i].last_use, fates[loop].end), shares ? fates[next].last_use : 0);
        if (shares)
            fates[next].shares = i;
    }
}

static uint32_t list_place(Assembler *assembler, const Term *pick) {
    int *known = &assembler->list_places[pick->extra];
    const int count = operand_count(assembler, pick);
    const bool is_uniform =
        term_of(assembler, operand(assembler, pick, MOST_ARGUMENTS))->is_uniform;
    if (*known == 0) {
        *known = assembler->lists.count + 1;
        PUSH(assembler->compilation, assembler->lists, (uint32_t)(count - MOST_ARGUMENTS));
        PUSH(assembler->compilation, assembler->lists, is_uniform);
        for (int i = MOST_ARGUMENTS; i < count; i++)
            PUSH(assembler->compilation, assembler->lists,
                 (uint32_t)assembler->fates[operand(assembler, pick, i)].place *
                     (is_uniform ? 1 : BATCH));
    }
    return (uint32_t)*known - 1;
}

static void place_uniforms(Assembler *assembler, bool *is_read) {
    Program *program = &assembler->program;
    Fate *fates = assembler->fates;
    for (Scalar i = 0; i < assembler->graph->terms.count; i++) {
        if (fates[i].uses > 0 && is_constant(assembler->graph, i)) {
            fates[i].place = program->host_count + assembler->constants.count;
            PUSH(assembler->compilation, assembler->constants, term_of(assembler, i)->extra);
        }
    }
    program->uniform_count = program->host_count + assembler->constants.count;
    for (Scalar i = 0; i < assembler->graph->terms.count; i++) {
        const Term *term = term_of(assembler, i);
        if (fates[i].uses == 0 || !term->is_uniform || term->opcode == OP_CONSTANT)
            continue;
        fates[i].place = term->opcode == OP_UNIFORM ? (int)term->extra : program->uniform_count++;
        if (term->opcode == OP_UNIFORM) {
            is_read[term->extra] = true;
            continue;
        }
        Command command = {(uint8_t)term->opcode, .result = (uint32_t)fates[i].place,
                           .extra = term->opcode == OP_PICK ? list_place(assembler, term) : 0};
        for (int k = 0; k < MOST_ARGUMENTS; k++)
            command.arguments[k] = (uint32_t)fates[term->arguments[k]].place;
        PUSH(assembler->compilation, assembler->setup, command);
    }
}

static Command make_command(Assembler *assembler, Opcode opcode,
                            const Scalar arguments[MOST_ARGUMENTS], int result) {
    Command command = {(uint8_t)opcode, .result = (uint32_t)result * BATCH};
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
        Fate *fate = &assembler->fates[arguments[i]];
        const bool is_uniform = term_of(assembler, arguments[i])->is_uniform;
        if (is_uniform && fate->wide == NONE) {
            fate->wide = assembler->widened.count;
            PUSH(assembler->compilation, assembler->widened, (uint32_t)fate->place);
        }
        command.uniform_arguments |= (uint8_t)(is_uniform << i);
        command.arguments[i] = (uint32_t)(is_uniform ? fate->wide * WIDE : fate->place * BATCH);
    }
    return command;
}

static void give_register(Assembler *assembler, Scalar scalar) {
    Fate *fate = &assembler->fates[scalar];
    if (fate->shares != NONE) {
        fate->place = assembler->fates[fate->shares].place;
        return;
    }
    fate->place = assembler->free_registers.count > 0
                      ? assembler->free_registers.items[--assembler->free_registers.count]
                      : assembler->program.register_count++;
    if (fate->place >= MAX_SHADER_REGISTERS)
        refuse_line(assembler->compilation, 0, "use smaller arrays",
                    "the shader holds over the limit of %d numbers at once", MAX_SHADER_REGISTERS);
    fate->next_freed = assembler->fates[fate->last_use].first_freed;
    assembler->fates[fate->last_use].first_freed = scalar;
}

static void free_registers_after(Assembler *assembler, Scalar at) {
    for (Scalar i = assembler->fates[at].first_freed; i != NONE; i = assembler->fates[i].next_freed)
        PUSH(assembler->compilation, assembler->free_registers, assembler->fates[i].place);
}

static void add_command(Assembler *assembler, Command command, Scalar loop) {
    PUSH(assembler->compilation, assembler->commands, command);
    if (loop != NONE)
        assembler->loops.items[assembler->fates[loop].place].steps +=
            work_of((Opcode)command.opcode);
}

// Gives each of a loop's carried terms its first argument, or its second.
static void copy_carried(Assembler *assembler, Scalar loop, int which) {
    const Fate *fates = assembler->fates;
    for (Scalar i = fates[loop].first_carried; i != NONE; i = fates[i].next_carried) {
        const Scalar from = term_of(assembler, i)->arguments[which];
        if (which == 0)
            give_register(assembler, i);
        if (term_of(assembler, from)->is_uniform || fates[from].place != fates[i].place)
            add_command(
                assembler,
                make_command(assembler, OP_COPY, (Scalar[MOST_ARGUMENTS]){from}, fates[i].place),
                which == 0 ? fates[loop].loop : loop);
    }
}

static void add_term(Assembler *assembler, Scalar scalar) {
    const Term *term = term_of(assembler, scalar);
    Fate *fates = assembler->fates, *fate = &fates[scalar];
    uint32_t extra = term->opcode == OP_PICK ? list_place(assembler, term) : term->extra;
    if (term->opcode == OP_LOOP) {
        share_registers(assembler, scalar);
        copy_carried(assembler, scalar, 0);
        extra = (uint32_t)(fate->place = assembler->loops.count);
        const ProgramLoop loop = {assembler->commands.count + 1,
                                  fate->loop == NONE ? NONE : fates[fate->loop].place,
                                  .line = (int)term->extra};
        PUSH(assembler->compilation, assembler->loops, loop);
    } else if (term->opcode == OP_REPEAT) {
        copy_carried(assembler, (Scalar)term->extra, 1);
        extra = (uint32_t)fates[term->extra].place;
    }
    free_registers_after(assembler, scalar);
    if (term->opcode == OP_SKIP)
        fate->place = assembler->commands.count;
    else if (term->opcode <= OP_PICK || term->opcode == OP_CHANNEL)
        give_register(assembler, scalar);
    Command command = make_command(assembler, term->opcode, term->arguments, fate->place);
    command.extra = extra;
    if (term->opcode == OP_CHANNEL)
        command = (Command){OP_COPY, .result = command.result,
                            .arguments = {(FIRST_CHANNEL + extra) * BATCH}};
    add_command(assembler, command, fate->loop);
}

static Program finish(Assembler *assembler, const Scalar *outputs) {
    Compilation *compilation = assembler->compilation;
    Program program = assembler->program;
    uint32_t *places = keep_copy(compilation, NULL, (size_t)program.output_count, sizeof *places);
    for (int i = 0; i < program.output_count; i++)
        places[i] = (uint32_t)assembler->fates[outputs[i]].place * BATCH;
    program.outputs = places;
#define KEPT(array)                                                                                \
    keep_copy(compilation, (array).items, (size_t)(array).count, sizeof *(array).items)
    program.setup = KEPT(assembler->setup);
    program.commands = KEPT(assembler->commands);
    program.constants = KEPT(assembler->constants);
    program.widened = KEPT(assembler->widened);
    program.lists = KEPT(assembler->lists);
    program.loops = KEPT(assembler->loops);
    program.setup_count = assembler->setup.count;
    program.command_count = assembler->commands.count;
    program.constant_count = assembler->constants.count;
    program.wide_count = assembler->widened.count;
    program.loop_count = assembler->loops.count;
    return program;
}

Program assemble(Graph *graph, Scalar *outputs, int output_count, int host_count, bool *is_read) {
    Compilation *compilation = graph->compilation;
    for (int i = 0; i < output_count; i++)
        if (term_at(graph, outputs[i])->is_uniform)
            outputs[i] = graph_append(graph, (Term){OP_COPY, .arguments = {outputs[i]}});
    graph_append(graph, (Term){OP_CONSTANT, .is_uniform = true}); // the outputs last until here
    Assembler assembler = {graph,
                           compilation,
                           work_alloc(compilation, (size_t)graph->terms.count, sizeof(Fate)),
                           {.host_count = host_count,
                            .register_count = FIRST_FREE_REGISTER,
                            .output_count = output_count},
                           .list_places =
                               work_alloc(compilation, (size_t)graph->lists.count, sizeof(int))};
    for (Scalar i = 0; i < graph->terms.count; i++)
        assembler.fates[i] = (Fate){
            .shares = NONE,
            .first_carried = NONE,
            .first_freed = NONE,
            .wide = NONE,
            .place = term_at(graph, i)->opcode == OP_INPUT ? (int)term_at(graph, i)->extra : 0};
    find_needed(&assembler, outputs, output_count);
    fuse_products(&assembler);
    find_last_uses(&assembler, outputs, output_count);
    place_uniforms(&assembler, is_read);
    for (Scalar i = 0; i < graph->terms.count; i++) {
        const Term *term = term_at(graph, i);
        if (is_run(&assembler, i))
            add_term(&assembler, i);
        else if (term->opcode == OP_END && assembler.fates[term->extra].uses > 0)
            assembler.commands.items[assembler.fates[term->extra].place].extra =
                (uint32_t)assembler.commands.count;
    }
    return finish(&assembler, outputs);
}
