// A stage of a shader as one flat list of commands on single numbers, and the machine that runs it.
//
// A register holds one 32-bit number for each pixel of a batch. A condition is a number with all
// bits set or none, and both ways of a branch are worked out, unless no pixel takes one. A
// select must get a true condition, since flat_proof.h counts on that.
#pragma once

#include "base/arena.h"
#include "base/simd/isa.h"
#include "picture/picture.h"
#include "shader/machine/opcodes.h"

enum {
    BATCH_SIDE = 8, // a batch is two squares of this side, each in reading order
    BATCH = 2 * BATCH_SIDE * BATCH_SIDE,
    MAX_ARGUMENTS = 4,
};

typedef enum Sampling {
    SAMPLE_BY_DERIVATIVES, // the level is added to the one that suits how fast u and v change
    SAMPLE_AT_LEVEL,
    SAMPLE_NEAREST,
    SAMPLE_TEXEL, // u, v and the level are whole numbers
} Sampling;

// The first registers.
enum {
    INPUT_X,
    INPUT_Y,
    INPUT_IS_NEEDED,
    STEP_COUNT,
    HANDED_OVER, // the accumulator, to and from native code
    FIRST_CHANNEL,
    FIRST_FREE_REGISTER = FIRST_CHANNEL + 4
};

// How one argument gets into the accumulator, unless the command before has left it there.
typedef enum Load { LOAD_NOTHING, LOAD_REGISTER, LOAD_UNIFORM } Load;

// An opcode, with which of three arguments is in the accumulator, and a bit for each other one that
// is uniform. An argument that it does not have is the uniform 0.
#define FORM(opcode, in_accumulator, uniforms)                                                     \
    (((int)(opcode)*3 + (in_accumulator)) * 8 + (uniforms))
#define FORM_ACCUMULATOR(form) ((int)(form) / 8 % 3)
enum { UNARY_UNIFORMS = 6 };

// Places are counted in numbers, among the registers or among the uniform numbers.
typedef struct Command {
    uint8_t opcode;
    uint8_t uniform_arguments; // a bit each
    uint8_t load;
    bool stores; // its result is needed later than by the next command
    uint32_t form;
    uint32_t source; // of the load
    uint32_t result, arguments[MAX_ARGUMENTS], extra;
    uint32_t last_use; // no later command reads its result
} Command;

// The index of the command that a skip or a repeat goes to.
static inline uint32_t jump_target(const Command *command) {
    return command->result;
}

// A bit for each channel of a sample that is read.
static inline uint32_t sampled_channels(const Command *command) {
    return command->result;
}

// Whether a command gets an argument through the accumulator, and does not read it in place.
static inline bool takes_accumulator(Opcode opcode) {
    return is_arithmetic(opcode) || opcode == OP_SKIP || opcode == OP_REPEAT;
}

typedef struct ProgramLoop {
    int start, outer; // its first command; the loop around it, or -1
    int steps;        // of one turn, with one of each loop in it
    int line;
} ProgramLoop;

// A program's commands again, with a call of a function in `code` for each stretch of arithmetic.
typedef struct NativeCode {
    const Command *commands;
    int command_count;
    const uint8_t *code;
    size_t size;
} NativeCode;

typedef union NativeConstant {
    float number;
    uint32_t bits;
} NativeConstant;

// The third argument of those functions.
extern const NativeConstant NATIVE_CONSTANTS[];

// The uniform numbers are the host's, then constants, and then the results of the set-up.
typedef struct Program {
    const Command *setup, *commands; // once for all pixels, and for each batch
    int setup_count, command_count;
    const uint32_t *constants;
    int host_count, constant_count, uniform_count;
    const uint32_t *lists; // for picks: a length, whether they are uniform, and then the places
    ProgramLoop *loops;
    int loop_count, register_count;
    const uint32_t *outputs; // places in the registers
    int output_count;
    bool reads_places;                    // INPUT_X or INPUT_Y
    _Atomic(const NativeCode *) *natives; // by instruction set, once native_code_of has looked
} Program;

// A texture as a sampler reads it: in straight alpha, as a GPU does.
typedef struct Binding {
    const Picture *levels;
    int level_count;
    bool is_nearest, repeats, is_flipped;
    bool can_change; // from frame to frame
    // For each value of a colour, the bits of the float that it stands for. NULL if it is itself.
    const uint32_t *decode_table;
    // Unless NULL, each texel is the index in this of the bits of four floats, in which 255 is 1.
    const uint32_t *float_texels;
} Binding;

// The outputs of a program, for each pair of whole numbers within a box. For a pair outside it,
// the program is run.
typedef struct CellTable {
    Box cells;
    uint32_t *values; // for each output, the cells in reading order
    size_t stride;    // from one output to the next
    const Program *program;
    const NativeCode *native;
    uint32_t *numbers;         // its uniforms
    uint32_t results, scratch; // the places for all outputs but the last, and for its registers
} CellTable;

// A look-up is quickest if the pixels that run together lie within a square of so many cells.
enum { CELL_WINDOW = 4, MAX_CELL = 1 << 21 };

typedef struct Uniforms {
    uint32_t *numbers;
    const Binding *bindings;
    int binding_count;
    const CellTable *cell_tables;
} Uniforms;

// Sets up a program's uniforms from the host's, which may be the same. False when out of memory.
bool program_uniforms(const Program *program, const Uniforms *host, Arena *arena, Uniforms *own);
// The numbers that a run needs for its registers and its count of steps.
static inline size_t program_memory(const Program *program) {
    return (size_t)program->register_count * BATCH + (size_t)program->loop_count;
}

// That memory, for the caller to give to aligned_free. NULL if there is none.
uint32_t *program_registers(const Program *program);

// Runs at least the first `lanes` of a batch. Returns the loop that ran past the budget of steps,
// or NULL. `native` may be NULL.
typedef const ProgramLoop *RunProgram(const Program *program, const NativeCode *native,
                                      const Uniforms *uniforms, int lanes, uint32_t *registers);
DECLARE_KERNEL(RunProgram, run_program);

// One lane's arithmetic, with the same bits as any batch.
typedef uint32_t Calculate(Opcode opcode, uint32_t a, uint32_t b, uint32_t c);
DECLARE_KERNEL(Calculate, calculate);
