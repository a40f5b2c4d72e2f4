#include "shader/native/native.h"

#include "shader/native/policy.h"
#include "shader/native/stretch.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    PIXELS_BEFORE_NATIVE = 1 << 17, // compiling takes about as long as it saves on so many
    MAX_NATIVE_BYTES = 16 << 20,    // of one shader
    MAX_WORK_NOT_SKIPPED = 24,      // a branch of so little costs more to leave the code for
    MIN_STRETCH = 2,                // commands
};

bool native_pays(NativeCache *cache, Isa isa, int64_t pixels) {
    const NativePolicy policy = native_policy(isa);
    if (policy != NATIVE_WHEN_IT_PAYS)
        return policy == NATIVE_ALWAYS;
    return atomic_load(&cache->pixels) >= PIXELS_BEFORE_NATIVE ||
           atomic_fetch_add(&cache->pixels, pixels) + pixels >= PIXELS_BEFORE_NATIVE;
}

typedef struct Translator {
    const Program *program;
    Command *commands; // a copy, which is made to hand over the accumulator through registers
    int *new_indices;  // for each command, and for the end
    bool *is_target;   // of a jump that stays
    Buffer result;     // Command
    Lowering86 lowering;
    Emitter86 x86;
} Translator;

// Working out a branch that no pixel takes changes nothing.
static bool is_dropped_skip(const Command *commands, int index) {
    if (commands[index].opcode != OP_SKIP ||
        jump_target(&commands[index]) - (uint32_t)index > MAX_WORK_NOT_SKIPPED)
        return false;
    for (uint32_t i = (uint32_t)index + 1; i < jump_target(&commands[index]); i++)
        if (commands[i].opcode != OP_SKIP && !has_instructions((Opcode)commands[i].opcode))
            return false;
    return true;
}

static bool jumps(const Command *command) {
    return command->opcode == OP_SKIP || command->opcode == OP_REPEAT;
}

static int end_of_stretch(const Translator *translator, int first) {
    const Command *commands = translator->program->commands;
    int end = first;
    while (end < translator->program->command_count &&
           (end == first || !translator->is_target[end]) &&
           (has_instructions((Opcode)commands[end].opcode) || is_dropped_skip(commands, end)))
        end++;
    return end;
}

// Native code has no accumulator, so what a command takes from the one before goes by a register.
static void hand_over(const Translator *translator, int index) {
    Command *command = &translator->commands[index], *before = command - 1;
    if (index == 0 || index == translator->program->command_count ||
        command->load != LOAD_NOTHING || !takes_accumulator((Opcode)command->opcode))
        return;
    if (!before->stores)
        before->result = HANDED_OVER * BATCH;
    before->stores = true;
    before->last_use = UINT32_MAX;
    command->load = LOAD_REGISTER;
    command->source = before->result;
}

static bool translate(Translator *translator) {
    const int count = translator->program->command_count;
    Command *commands = translator->commands;
    for (int i = 0; i < count; i++)
        if (jumps(&commands[i]) && !is_dropped_skip(commands, i))
            translator->is_target[jump_target(&commands[i])] = true;
    for (int first = 0, end = 0; first < count; first = end) {
        translator->new_indices[first] = BUFFER_COUNT(&translator->result, Command);
        end = max_int(end_of_stretch(translator, first), first + 1);
        if (end - first >= MIN_STRETCH || end_of_stretch(translator, end) - end >= MIN_STRETCH)
            hand_over(translator, end);
        Command command = commands[first];
        if (end - first >= MIN_STRETCH) {
            if (!stretch_lower(&translator->lowering, commands, first, end))
                return false;
            const Buffer *values = &translator->lowering.values;
            command = (Command){OP_NATIVE, .form = FORM(OP_NATIVE, 0, 0),
                                .extra = (uint32_t)stretch_emit(&translator->x86,
                                                                BUFFER_ITEMS(values, Value),
                                                                BUFFER_COUNT(values, Value))};
        }
        buffer_add(&translator->result, &command, sizeof command);
    }
    translator->new_indices[count] = BUFFER_COUNT(&translator->result, Command);
    for (int i = 0; i < BUFFER_COUNT(&translator->result, Command); i++) {
        Command *command = &BUFFER_ITEMS(&translator->result, Command)[i];
        if (jumps(command))
            command->result = (uint32_t)translator->new_indices[jump_target(command)];
    }
    return !translator->result.failed && !translator->x86.code.failed;
}

// It has no code after a failure.
static NativeCode compile(NativeCache *cache, const Program *program, Isa isa) {
    const size_t count = (size_t)program->command_count;
    Arena work = {0};
    Translator translator = {program,
                             arena_alloc(&work, count, sizeof(Command)),
                             arena_alloc(&work, count + 1, sizeof(int)),
                             arena_alloc(&work, count + 1, sizeof(bool)),
                             .lowering = {.program = program},
                             .x86 = {.is_wide = strcmp(isa_name(isa), "avx512") == 0}};
    NativeCode native = {0};
    if (translator.commands && translator.new_indices && translator.is_target) {
        memcpy(translator.commands, program->commands, count * sizeof(Command));
        const Buffer *code = &translator.x86.code;
        if (translate(&translator) && code->size > 0 &&
            code->size <= MAX_NATIVE_BYTES - cache->bytes &&
            (native.commands = arena_keep(&cache->arena, &translator.result))) {
            native = (NativeCode){native.commands, BUFFER_COUNT(&translator.result, Command),
                                  os_make_code(code->data, code->size), code->size};
            cache->bytes += code->size;
        }
    }
    buffer_free(&translator.result);
    buffer_free(&translator.x86.code);
    lowering_free(&translator.lowering);
    arena_free(&work);
    return native;
}

// Each thread splits a shader for itself, and so has programs that are equal but not the same.
static void add_key(const Program *program, Isa isa, Buffer *key) {
    buffer_add(key, (int[]){(int)isa, program->host_count, program->constant_count},
               3 * sizeof(int));
    buffer_add(key, program->constants,
               (size_t)program->constant_count * sizeof *program->constants);
    buffer_add(key, program->commands, (size_t)program->command_count * sizeof *program->commands);
}

static const NativeCode *find_or_compile(NativeCache *cache, const Program *program, Isa isa) {
    Buffer key = {0};
    add_key(program, isa, &key);
    NativeCode *native = key.failed ? NULL : map_get(&cache->by_commands, key.data, key.size);
    if (!native && !key.failed && (native = arena_alloc(&cache->arena, 1, sizeof *native))) {
        buffer_add(&cache->all, &native, sizeof(NativeCode *));
        if (!cache->all.failed && map_put(&cache->by_commands, key.data, key.size, native))
            *native = compile(cache, program, isa);
    }
    buffer_free(&key);
    return native;
}

const NativeCode *native_code_of(NativeCache *cache, const Program *program, Isa isa) {
    const NativeCode *native = program->natives[isa];
    if (!native) {
        os_lock(&cache->lock);
        program->natives[isa] = native = find_or_compile(cache, program, isa);
        os_unlock(&cache->lock);
    }
    return native && native->code ? native : NULL;
}

void native_cache_free(NativeCache *cache) {
    for (int i = 0; i < BUFFER_COUNT(&cache->all, NativeCode *); i++) {
        const NativeCode *native = BUFFER_ITEMS(&cache->all, NativeCode *)[i];
        if (native->code)
            os_free_code(native->code, native->size);
    }
    buffer_free(&cache->all);
    map_free(&cache->by_commands);
    arena_free(&cache->arena);
}
