// The interval arithmetic of shaders. On constants, a graph works it out at once. Seeded.
#include "unit.h"

#include "shader/graph/ranges.h"
#include "support/random.h"
#include "support/random_scene.h"

#include <float.h>
#include <string.h>

static uint32_t bits_of(float number) {
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static float float_of(uint32_t bits) {
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static float random_number(Random *random) {
    static const float special[] = {0,      1,    0.5f, 3.14159265f, 1e-42f,  1e-25f,   125.5f,
                                    127.5f, 1e5f, 3e9f, 1e25f,       FLT_MAX, INFINITY, NAN};
    const float size = one_in(random, 3) ? special[roll(random, COUNT_OF(special))]
                                         : (float)roll(random, 1 << 20) / (1 << 18);
    return one_in(random, 2) ? -size : size;
}

typedef struct Span {
    float low, high;
} Span;

static bool is_finite(Span span) {
    return isfinite(span.low) && isfinite(span.high);
}

// Narrow ones show whether the margins hold.
static Span random_span(Random *random) {
    const float first = random_number(random);
    const float second = one_in(random, 4)   ? first
                         : one_in(random, 2) ? float_of(bits_of(first) + (1U << roll(random, 22)))
                                             : random_number(random);
    return second < first ? (Span){second, first} : (Span){first, second};
}

static float number_in(Random *random, Span span) {
    if (!is_finite(span))
        return random_number(random);
    if (span.low <= 0 && span.high >= 0 && one_in(random, 4))
        return one_in(random, 2) ? 0.0f : -0.0f;
    const double share = clamp(roll(random, 1400) / 1000.0 - 0.2, 0, 1);
    return (float)((double)span.low * (1 - share) + (double)span.high * share);
}

static bool compares(Opcode opcode) {
    return OPCODES[opcode].range_rule == RANGE_ENDS;
}

// Returns whether anything was claimed.
static bool check_claim(Graph *graph, Random *random, Opcode opcode) {
    const int count = OPCODES[opcode].arity;
    const bool is_square = count > 1 && one_in(random, 8);
    Span spans[3] = {0};
    Range ranges[3] = {0};
    for (int i = 0; i < count; i++) {
        spans[i] = i == 1 && is_square ? spans[0] : random_span(random);
        // Bounds that are one term get rules of their own.
        const Term high = {OP_CONSTANT, .extra = bits_of(spans[i].high), .is_uniform = true};
        ranges[i].low = of_float(graph, spans[i].low);
        ranges[i].high = one_in(random, 2) ? graph_add(graph, high) : graph_append(graph, high);
    }
    const Bits known =
        compares(opcode) ? bits_after(graph, opcode, ranges[0], ranges[1]) : (Bits){0};
    const Range range =
        compares(opcode) ? range_unbounded(graph) : range_after(graph, opcode, ranges, is_square);
    const Span claim = {constant_float(graph, range.low), constant_float(graph, range.high)};
    for (int trial = 0; trial < 12; trial++) {
        float x[3];
        for (int i = 0; i < 3; i++)
            x[i] = i == 1 && is_square               ? x[0]
                   : ranges[i].low == ranges[i].high ? spans[i].low
                                                     : number_in(random, spans[i]);
        const uint32_t bits = calculate_scalar(opcode, bits_of(x[0]), bits_of(x[1]), bits_of(x[2]));
        EXPECT((known.is_known == NEVER || term_at(graph, known.bits)->extra == bits) &&
                   (!is_finite(claim) ||
                    (float_of(bits) >= claim.low && float_of(bits) <= claim.high)),
               "%s of %.9g (%.9g to %.9g), %.9g (%.9g to %.9g) and %.9g (%.9g to %.9g) is "
               "%.9g, not %.9g to %.9g",
               OPCODES[opcode].name, (double)x[0], (double)spans[0].low, (double)spans[0].high,
               (double)x[1], (double)spans[1].low, (double)spans[1].high, (double)x[2],
               (double)spans[2].low, (double)spans[2].high, (double)float_of(bits),
               (double)claim.low, (double)claim.high);
    }
    return known.is_known != NEVER || is_finite(claim);
}

TEST(a_range_holds_all_that_the_machine_gives) {
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        if (!is_arithmetic(opcode) ||
            (OPCODES[opcode].range_rule != RANGE_INTERVAL && !compares(opcode)))
            continue;
        uint64_t claims = 0;
        const uint64_t rounds = 20 * seed_count();
        for (uint64_t seed = 0; seed < rounds; seed++) {
            Compilation compilation = {.kept = &(Arena){0}};
            Graph graph = {.is_strict = true};
            graph_start(&graph, &compilation);
            claims += check_claim(&graph, &(Random){.state = splitmix64(seed)}, opcode);
            arena_free(&compilation.work);
        }
        EXPECT(claims > rounds / 5, "%s seldom claims anything", OPCODES[opcode].name);
    }
}
