#include "base/simd/isa.h"

#include "base/letter_case.h"
#include "base/suggest.h"

#define QUOTE(unused, isa) #isa,
static const char *const NAMES[] = {EACH_ISA(QUOTE, )};

bool isa_runs_here(Isa isa) {
#if defined(__x86_64__)
    if (isa == ISA_avx512)
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (isa == ISA_avx2)
        return __builtin_cpu_supports("avx2");
#endif
    return isa < ISA_COUNT;
}

Isa isa_best(void) {
    Isa isa = 0;
    while (!isa_runs_here(isa))
        isa++;
    return isa;
}

const char *isa_name(Isa isa) {
    return NAMES[isa];
}

bool isa_choose(const char *name, Isa *isa, arc_error *error) {
    Suggestion others = {.word = ""};
    for (*isa = 0; *isa < ISA_COUNT; (*isa)++) {
        if (!isa_runs_here(*isa))
            continue;
        if (!name || equal_in_any_case(name, "auto") || equal_in_any_case(name, NAMES[*isa]))
            return true;
        suggestion_offer(&others, NAMES[*isa]);
    }
    fail(error, ARC_BAD_INPUT, NULL, "this CPU does not run the instruction set \"%s\"", name);
    return hint(error, "%s", suggestion_text(&others));
}

const char *arc_isa_name(int index) {
    for (Isa isa = 0; isa < ISA_COUNT; isa++)
        if (isa_runs_here(isa) && index-- == 0)
            return NAMES[isa];
    return NULL;
}
