// What GNU objdump reads in the instructions that we emit. It needs no CPU that runs them.
#include "unit.h"

#include "base/common.h"
#include "shader/native/x86.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#if defined(__x86_64__) && defined(__linux__)

// In AVX2; in AVX-512, if that differs; and what follows the operands.
static const char *const MNEMONICS[INSTRUCTION_COUNT][3] = {
    [X86_MOVE] = {"vmovups"},
    [X86_ADD] = {"vaddps"},
    [X86_SUBTRACT] = {"vsubps"},
    [X86_MULTIPLY] = {"vmulps"},
    [X86_DIVIDE] = {"vdivps"},
    [X86_MIN] = {"vminps"},
    [X86_MAX] = {"vmaxps"},
    [X86_SQRT] = {"vsqrtps"},
    [X86_ROUND] = {"vroundps", "vrndscaleps", ",0x8"},
    [X86_FLOOR] = {"vroundps", "vrndscaleps", ",0x9"},
    [X86_TRUNCATE] = {"vcvttps2dq"},
    [X86_FROM_INT] = {"vcvtdq2ps"},
    [X86_AND] = {"vpand", "vpandd"},
    [X86_OR] = {"vpor", "vpord"},
    [X86_XOR] = {"vpxor", "vpxord"},
    [X86_INT_ADD] = {"vpaddd"},
    [X86_INT_SUBTRACT] = {"vpsubd"},
    [X86_INT_MULTIPLY] = {"vpmulld"},
    [X86_SHIFT_LEFT] = {"vpsllvd"},
    [X86_SHIFT_RIGHT] = {"vpsrlvd"},
    [X86_SHIFT_SIGNED] = {"vpsravd"},
    [X86_EQUAL] = {"vcmpeqps"},
    [X86_LESS] = {"vcmplt_oqps"},
    [X86_LESS_EQUAL] = {"vcmple_oqps"},
    [X86_GREATER] = {"vcmpgt_oqps"},
    [X86_GREATER_EQUAL] = {"vcmpge_oqps"},
    [X86_ARE_NUMBERS] = {"vcmpordps"},
    [X86_INT_EQUAL] = {"vpcmpeqd"},
    [X86_INT_GREATER] = {"vpcmpgtd"}};

// Code, and the text that it should give.
typedef struct Listing86 {
    Emitter86 x86;
    Buffer text;
    char letter; // of its vectors
} Listing86;

static void add_operand(Listing86 *listing, Operand operand) {
    static const char *const bases[] = {[IN_LANES] = "rdi", "rsi", "rdx"};
    if (operand.location == IN_VECTOR)
        buffer_printf(&listing->text, "%cmm%d", listing->letter, operand.index);
    else
        buffer_printf(&listing->text, "[%s+0x%x]", bases[operand.location], 4 * operand.index);
}

static void add_instruction(Listing86 *listing, Instruction86 instruction, int result, int first,
                            Operand last) {
    const bool is_wide = listing->x86.is_wide, is_binary = instruction_arity(instruction) == 2,
               is_one_number = last.location > IN_LANES,
               gives_mask = is_wide && instruction >= X86_EQUAL;
    const char *const *names = MNEMONICS[instruction];
    Buffer *text = &listing->text;
    x86_compute(&listing->x86, instruction, result,
                (Operand[]){is_binary ? (Operand){IN_VECTOR, first} : last, last});
    if (is_one_number && (!is_wide || instruction == X86_MOVE)) {
        const int spread = instruction == X86_MOVE ? result : x86_vector_count(&listing->x86);
        buffer_printf(text, "vbroadcastss %cmm%d,", listing->letter, spread);
        add_operand(listing, last);
        buffer_add_text(text, "\n");
        last = (Operand){IN_VECTOR, spread};
    }
    if (instruction == X86_MOVE && last.location == IN_VECTOR && last.index == result)
        return;
    buffer_printf(text, "%s ", names[is_wide && names[1]]);
    if (gives_mask)
        buffer_add_text(text, "k1,");
    else
        buffer_printf(text, "%cmm%d,", listing->letter, result);
    if (is_binary)
        buffer_printf(text, "%cmm%d,", listing->letter, first);
    buffer_add_text(text, last.location > IN_LANES ? "DWORD BCST " : "");
    add_operand(listing, last);
    buffer_printf(text, "%s\n", names[2] ? names[2] : "");
    if (gives_mask)
        buffer_printf(text, "vpmovm2d zmm%d,k1\n", result);
}

static void add_selects(Listing86 *listing) {
    static const int results[] = {1, 10, 14, 3};
    for (int i = 0; i < COUNT_OF(results); i++)
        x86_compute(&listing->x86, X86_SELECT, results[i],
                    (Operand[]){{IN_VECTOR, 1}, {IN_VECTOR, 10}, {IN_VECTOR, 14}});
    for (int i = 0; !listing->x86.is_wide && i < COUNT_OF(results); i++)
        buffer_printf(&listing->text, "vblendvps ymm%d,ymm14,ymm10,ymm1\n", results[i]);
    if (listing->x86.is_wide)
        buffer_add_text(&listing->text, "vpternlogd zmm1,zmm10,zmm14,0xca\n"
                                        "vpternlogd zmm10,zmm1,zmm14,0xe2\n"
                                        "vpternlogd zmm14,zmm1,zmm10,0xb8\n"
                                        "vmovups zmm3,zmm1\nvpternlogd zmm3,zmm10,zmm14,0xca\n");
}

// Returns where it starts.
static size_t add_function(Listing86 *listing) {
    // On both sides of what a short displacement holds.
    static const int places[] = {0, 16, 31, 32, 127, 128, 2032, 2048, 1 << 20};
    size_t loop = 0;
    const size_t start = x86_begin_function(&listing->x86, &loop);
    buffer_add_text(&listing->text, "endbr64\n");
    const int count = x86_vector_count(&listing->x86);
    for (int vector = 0; vector < count; vector++) {
        const int place = places[vector % COUNT_OF(places)];
        for (Instruction86 instruction = 0; instruction < INSTRUCTION_COUNT; instruction++)
            for (Location at = 0; instruction != X86_SELECT && at <= IN_CONSTANTS; at++)
                add_instruction(listing, instruction, vector, (7 * vector + 3) % count,
                                (Operand){at, at == IN_VECTOR ? (11 * vector + 5) % count : place});
        x86_store(&listing->x86, vector, place);
        buffer_printf(&listing->text, "vmovups [rdi+0x%x],%cmm%d\n", 4 * place, listing->letter,
                      vector);
    }
    add_selects(listing);
    x86_end_function(&listing->x86, loop, 64);
    buffer_printf(&listing->text, "add rdi,0x100\nsub ecx,0x40\njg 0x%zx\nret\n", loop);
    return start;
}

static void expect_listing(const Listing86 *listing, size_t start) {
    char path[] = "/tmp/arclight-code-XXXXXX", command[512], line[256];
    const int file = mkstemp(path);
    assert_int_equal(write(file, listing->x86.code.data, listing->x86.code.size),
                     listing->x86.code.size);
    close(file);
    snprintf(command, sizeof command,
             "objdump -D -b binary -m i386:x86-64 -M intel --no-show-raw-insn --start-address=%zu "
             "%s | cut -sf2 | sed -E 's/[A-Z]+ PTR //; s/ +/ /g; s/ $//'",
             start, path);
    FILE *output = popen(command, "r"); // NOLINT(cert-env33-c)
    assert_non_null(output);
    const char *wanted = buffer_text(&listing->text);
    for (; fgets(line, sizeof line, output); wanted += strlen(line))
        EXPECT(strncmp(line, wanted, strlen(line)) == 0, "%sis not\n%.50s", line, wanted);
    pclose(output);
    remove(path);
    assert_string_equal(wanted, "");
}

TEST(a_disassembler_reads_the_instructions_that_were_meant) {
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        Listing86 listing = {{.is_wide = is_wide}, .letter = is_wide ? 'z' : 'y'};
        expect_listing(&listing, add_function(&listing));
        buffer_free(&listing.x86.code);
        buffer_free(&listing.text);
    }
}

#endif
