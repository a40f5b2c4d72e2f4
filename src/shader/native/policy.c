#include "shader/native/policy.h"

#include "base/parallel.h"
#include "base/system/system.h"

#include <stdlib.h>
#include <string.h>

static NativePolicy chosen_policy;

static void choose_policy(void) {
    const char *wish = getenv("ARCLIGHT_JIT");
    const uint8_t probe = 0;
    const void *code =
        wish && strcmp(wish, "never") == 0 ? NULL : os_make_code(&probe, sizeof probe);
    chosen_policy = !code                                 ? NATIVE_NEVER
                    : wish && strcmp(wish, "always") == 0 ? NATIVE_ALWAYS
                                                          : NATIVE_WHEN_IT_PAYS;
    if (code)
        os_free_code(code, sizeof probe);
}

static bool has_back_end(Isa isa) {
    return strcmp(isa_name(isa), "avx512") == 0 || strcmp(isa_name(isa), "avx2") == 0;
}

NativePolicy native_policy(Isa isa) {
    static Once once;
    if (!has_back_end(isa))
        return NATIVE_NEVER;
    run_once(&once, choose_policy);
    return chosen_policy;
}

const char *arc_shader_machine(void) {
    return native_policy(isa_best()) == NATIVE_NEVER ? "interpreter" : "native code";
}
