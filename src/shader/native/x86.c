#include "shader/native/x86.h"

enum { PREFIX_NONE, PREFIX_66, PREFIX_F3 };
enum { MAP_0F = 1, MAP_0F38, MAP_0F3A };
enum { NO_IMMEDIATE = -1 };

typedef struct Encoding {
    uint8_t prefix, map, opcode;
    int immediate;
} Encoding;

#define INSTRUCTION_ROW(name, arity, commutes, prefix, map, opcode, immediate)                     \
    {arity, commutes, {PREFIX_##prefix, MAP_##map, opcode, immediate}},
static const struct {
    int arity;
    bool commutes;
    Encoding encoding;
} INSTRUCTIONS[] = {EACH_INSTRUCTION(INSTRUCTION_ROW)};

static const Encoding STORE = {PREFIX_NONE, MAP_0F, 0x11, NO_IMMEDIATE},
                      BROADCAST = {PREFIX_66, MAP_0F38, 0x18, NO_IMMEDIATE},
                      MASK_TO_VECTOR = {PREFIX_F3, MAP_0F38, 0x38, NO_IMMEDIATE},
                      TERNARY_LOGIC = {PREFIX_66, MAP_0F3A, 0x25, NO_IMMEDIATE};

// rdi, rsi and rdx, as System V passes arguments.
static const uint8_t BASE_REGISTERS[] = {[IN_LANES] = 7, [IN_UNIFORMS] = 6, [IN_CONSTANTS] = 2};

enum { SHARED_VECTOR = 15, MASK_REGISTER = 1, NUMBER_BYTES = 4 };

int instruction_arity(Instruction86 instruction) {
    return INSTRUCTIONS[instruction].arity;
}

bool instruction_commutes(Instruction86 instruction) {
    return INSTRUCTIONS[instruction].commutes;
}

static bool is_for_all_lanes(Operand operand) {
    return operand.location == IN_UNIFORMS || operand.location == IN_CONSTANTS;
}

static void add_byte(Emitter86 *x86, int byte) {
    buffer_add(&x86->code, &(uint8_t){(uint8_t)byte}, 1);
}

static void add_word(Emitter86 *x86, int32_t word) {
    buffer_add(&x86->code, &word, sizeof word);
}

// The prefixes hold the high bits of registers inverted.
static int inverted_bit(int number, int bit) {
    return ~number >> bit & 1;
}

// The ModRM byte, and a displacement. AVX-512 counts a short one in what the instruction reads.
static void add_operands(Emitter86 *x86, int reg, Operand last) {
    enum { SHORT_DISPLACEMENT = 1 << 6, LONG_DISPLACEMENT = 2 << 6, DIRECT = 3 << 6 };
    if (last.location == IN_VECTOR) {
        add_byte(x86, DIRECT | (reg & 7) << 3 | (last.index & 7));
        return;
    }
    const int bytes = last.index * NUMBER_BYTES, unit = !x86->is_wide ? 1
                                                        : is_for_all_lanes(last)
                                                            ? NUMBER_BYTES
                                                            : x86_lanes(x86) * NUMBER_BYTES;
    const bool is_short = bytes % unit == 0 && bytes / unit <= INT8_MAX;
    add_byte(x86, (is_short ? SHORT_DISPLACEMENT : LONG_DISPLACEMENT) | (reg & 7) << 3 |
                      BASE_REGISTERS[last.location]);
    if (is_short)
        add_byte(x86, bytes / unit);
    else
        add_word(x86, bytes);
}

// With a VEX prefix for 256 bits, or an EVEX one for 512. `middle` is 0 if the instruction has
// none.
static void encode(Emitter86 *x86, Encoding encoding, int first, int middle, Operand last) {
    enum { VEX = 0xc4, EVEX = 0x62, ALWAYS_SET = 1 << 2, BITS_512 = 2 << 5, BROADCASTS = 1 << 4 };
    const int rm = last.location == IN_VECTOR ? last.index : 0;
    add_byte(x86, x86->is_wide ? EVEX : VEX);
    add_byte(x86, inverted_bit(first, 3) << 7 | inverted_bit(rm, 4) << 6 |
                      inverted_bit(rm, 3) << 5 | (x86->is_wide ? inverted_bit(first, 4) << 4 : 0) |
                      encoding.map);
    add_byte(x86, (~middle & 15) << 3 | ALWAYS_SET | encoding.prefix);
    if (x86->is_wide)
        add_byte(
            x86,
            BITS_512 | inverted_bit(middle, 4) << 3 |
                (is_for_all_lanes(last) && encoding.opcode != BROADCAST.opcode ? BROADCASTS : 0));
    add_byte(x86, encoding.opcode);
    add_operands(x86, first, last);
    if (encoding.immediate != NO_IMMEDIATE)
        add_byte(x86, encoding.immediate);
}

static void move(Emitter86 *x86, int result, Operand source) {
    if (source.location != IN_VECTOR || source.index != result)
        encode(x86, is_for_all_lanes(source) ? BROADCAST : INSTRUCTIONS[X86_MOVE].encoding, result,
               0, source);
}

Operand x86_share(Emitter86 *x86, Operand operand) {
    if (x86->is_wide || !is_for_all_lanes(operand))
        return operand;
    move(x86, SHARED_VECTOR, operand);
    return (Operand){IN_VECTOR, SHARED_VECTOR};
}

// Ternary logic overwrites its first argument. Its immediate is the truth table, for that order.
static void select_wide(Emitter86 *x86, int result, Operand condition, Operand yes, Operand no) {
    enum { CONDITION_FIRST = 0xca, YES_FIRST = 0xe2, NO_FIRST = 0xb8 };
    Encoding encoding = TERNARY_LOGIC;
    encoding.immediate = result == yes.index  ? YES_FIRST
                         : result == no.index ? NO_FIRST
                                              : CONDITION_FIRST;
    if (encoding.immediate == CONDITION_FIRST) {
        move(x86, result, condition);
        encode(x86, encoding, result, yes.index, no);
    } else {
        encode(x86, encoding, result, condition.index, encoding.immediate == YES_FIRST ? no : yes);
    }
}

void x86_compute(Emitter86 *x86, Instruction86 instruction, int result, const Operand *arguments) {
    Encoding encoding = INSTRUCTIONS[instruction].encoding;
    const int arity = instruction_arity(instruction);
    if (instruction == X86_MOVE) {
        move(x86, result, *arguments);
    } else if (instruction == X86_SELECT && x86->is_wide) {
        select_wide(x86, result, arguments[0], arguments[1], arguments[2]);
    } else if (instruction == X86_SELECT) {
        encoding.immediate = arguments[0].index << 4;
        encode(x86, encoding, result, arguments[2].index, arguments[1]);
    } else {
        const bool gives_mask = x86->is_wide && instruction >= X86_EQUAL;
        const Operand last = x86_share(x86, arguments[arity - 1]);
        encode(x86, encoding, gives_mask ? MASK_REGISTER : result, arity > 1 ? arguments->index : 0,
               last);
        if (gives_mask)
            encode(x86, MASK_TO_VECTOR, result, 0, (Operand){IN_VECTOR, MASK_REGISTER});
    }
}

void x86_store(Emitter86 *x86, int vector, int lane) {
    encode(x86, STORE, vector, 0, (Operand){IN_LANES, lane});
}

size_t x86_begin_function(Emitter86 *x86, size_t *loop) {
    enum { ALIGNMENT = 32, TRAP = 0xcc };
    static const uint8_t endbr64[] = {0xf3, 0x0f, 0x1e, 0xfa}; // where an indirect call may land
    do
        add_byte(x86, TRAP);
    while (!x86->code.failed && (x86->code.size + sizeof endbr64) % ALIGNMENT != 0);
    buffer_add(&x86->code, endbr64, sizeof endbr64);
    *loop = x86->code.size;
    return *loop - sizeof endbr64;
}

// The fourth argument, in ecx, counts the lanes that are left.
void x86_end_function(Emitter86 *x86, size_t loop, int lanes) {
    static const uint8_t add_rdi[] = {0x48, 0x81, 0xc7}, sub_ecx[] = {0x81, 0xe9},
                         jump_if_greater[] = {0x0f, 0x8f}, ret = 0xc3;
    buffer_add(&x86->code, add_rdi, sizeof add_rdi);
    add_word(x86, lanes * NUMBER_BYTES);
    buffer_add(&x86->code, sub_ecx, sizeof sub_ecx);
    add_word(x86, lanes);
    buffer_add(&x86->code, jump_if_greater, sizeof jump_if_greater);
    add_word(x86, -(int32_t)(x86->code.size + sizeof(int32_t) - loop));
    add_byte(x86, ret);
}
