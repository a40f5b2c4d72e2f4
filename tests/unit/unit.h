// TEST(name) defines a test and adds it to the one cmocka run.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail // the library has its own

#include <math.h>

void add_test(const char *name, CMUnitTestFunction function);

#define TEST(name)                                                                                 \
    static void name(void);                                                                        \
    static void name##_run(void **state) {                                                         \
        (void)state;                                                                               \
        name();                                                                                    \
    }                                                                                              \
    __attribute__((constructor)) static void name##_add(void) {                                    \
        add_test(#name, name##_run);                                                               \
    }                                                                                              \
    static void name(void)

#define EXPECT(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            print_error(__VA_ARGS__);                                                              \
            print_error("\n");                                                                     \
            _fail(__FILE__, __LINE__);                                                             \
        }                                                                                          \
    } while (0)

#define EXPECT_NEAR(got, want, tolerance)                                                          \
    EXPECT(fabs((double)(got) - (double)(want)) <= (tolerance), "%s is %.10g, not %.10g", #got,    \
           (double)(got), (double)(want))
