#include "shader/frontend/intrinsics.h"

#include "base/common.h"

#include <string.h>

static const Operator OPERATORS[] = {
    {"||", NULL, 1, DO_OR, TAKES_BOOLS},           {"^^", NULL, 2, DO_XOR, TAKES_BOOLS},
    {"&&", NULL, 3, DO_AND, TAKES_BOOLS},          {"|", "|=", 4, DO_OR, TAKES_INTEGERS},
    {"^", "^=", 5, DO_XOR, TAKES_INTEGERS},        {"&", "&=", 6, DO_AND, TAKES_INTEGERS},
    {"==", NULL, 7, DO_EQUAL, TAKES_ANY},          {"!=", NULL, 7, DO_UNEQUAL, TAKES_ANY},
    {"<", NULL, 8, DO_LESS, TAKES_SCALARS},        {">", NULL, 8, DO_GREATER, TAKES_SCALARS},
    {"<=", NULL, 8, DO_LESS_EQUAL, TAKES_SCALARS}, {">=", NULL, 8, DO_GREATER_EQUAL, TAKES_SCALARS},
    {"<<", "<<=", 9, DO_SHIFT_LEFT, TAKES_SHIFT},  {">>", ">>=", 9, DO_SHIFT_RIGHT, TAKES_SHIFT},
    {"+", "+=", 10, DO_ADD, TAKES_NUMBERS},        {"-", "-=", 10, DO_SUBTRACT, TAKES_NUMBERS},
    {"*", "*=", 11, DO_MULTIPLY, TAKES_NUMBERS},   {"/", "/=", 11, DO_DIVIDE, TAKES_NUMBERS},
    {"%", "%=", 11, DO_REMAINDER, TAKES_INTEGERS},
};

static const Operator *find_operator(const char *sign, bool assigns) {
    for (int i = 0; i < COUNT_OF(OPERATORS); i++) {
        const char *own = assigns ? OPERATORS[i].assigning_sign : OPERATORS[i].sign;
        if (own && *own == *sign && strcmp(own, sign) == 0)
            return &OPERATORS[i];
    }
    return NULL;
}

const Operator *binary_operator(const char *sign) {
    return find_operator(sign, false);
}

const Operator *assigning_operator(const char *sign) {
    return find_operator(sign, true);
}
