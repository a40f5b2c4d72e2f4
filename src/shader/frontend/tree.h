// A shader once it is parsed and checked. Every name is resolved, every expression has its type,
// each conversion is written out, and constants are folded. Nothing in it is of one dialect.
#pragma once

#include "shader/frontend/intrinsics.h"
#include "shader/frontend/language.h"
#include "shader/types.h"

typedef enum Storage {
    STORAGE_LOCAL,  // `slot` counts among the locals of its function
    STORAGE_GLOBAL, // among the globals
    STORAGE_HOST,   // among the host's numbers, as for a uniform
    STORAGE_PIXEL,  // the input of a stage: a pixel's centre, or a corner from 0,0 to 1,1
} Storage;

typedef struct Variable {
    const Token *name;
    const ShaderType *type;
    Storage storage;
    int slot;
    const struct Expr *initial; // of a global, a uniform or a constant; or NULL
    const BuiltIn *built_in;    // or NULL
    bool is_const;
    bool is_input; // read-only, but not the same for all pixels or frames
    bool is_parameter, is_varying, is_flat;
    const char *semantic; // of a member
    const char *undrawn;  // its type, if reading it is refused
    ShaderStage owner;    // the stage that sets a varying
    Hints hints;          // of a uniform
    // Where the language binds samplers: a text that is equal for those that are read alike, and
    // the parameters that a parameter is passed on to.
    const char *binding;
    ARRAY_OF(struct Variable *) passed_to;
} Variable;

typedef ARRAY_OF(Variable *) Variables;

static inline bool is_interpolated(const Variable *varying) {
    return !varying->is_flat && number_kind(varying->type) == TYPE_FLOAT;
}

typedef enum ExprKind {
    EXPR_CONSTANT,
    EXPR_VARIABLE,
    EXPR_MEMBER,    // of its operand, from `offset` on
    EXPR_INDEX,     // of the first operand, by the second
    EXPR_SWIZZLE,   // `picks` of its operand's numbers
    EXPR_CONSTRUCT, // the numbers of its operands in a row, or `picks` of those
    EXPR_INTRINSIC, // whose last `out_count` operands are set to further results
    EXPR_CALL,
    EXPR_ASSIGN,   // to the first operand: the second, or what an `intrinsic` makes of both
    EXPR_CHOICE,   // ?:
    EXPR_SEQUENCE, // two operands, with the value of the second
} ExprKind;

typedef struct Expr {
    ExprKind kind;
    Constness constness;
    const ShaderType *type;
    const Token *token;
    const struct Expr *const *operands;
    int count, depth;
    union {
        const double *numbers;
        Variable *variable;
        int offset;
        int settled; // of && and ||: the operand that has the value of the condition; else 0
        const uint8_t *picks; // NULL for all in order
        struct {
            Intrinsic intrinsic;
            int out_count;
        };
        struct {
            const struct Function *function;
            // For each `out` parameter, what it had after this call's last run, and starts with.
            Variable *const *kept;
        };
    };
    const Variable *named; // that it is, or is an item of, even if it is folded; or NULL
    bool has_effects;      // it sets a variable, calls a function or reads a texture
    bool converts; // of a construction: each number to the kind of its place, and a lone one to all
    bool gives_old_value; // of an assignment, as x++ does
    bool is_call;         // as it was written, even if it is folded
} Expr;

typedef ARRAY_OF(const Expr *) Exprs;

static inline bool is_part(const Expr *expr) {
    return expr->kind == EXPR_MEMBER || expr->kind == EXPR_INDEX || expr->kind == EXPR_SWIZZLE;
}

typedef enum StmtKind {
    STMT_EXPR,
    STMT_BLOCK,
    STMT_IF,
    STMT_LOOP,
    STMT_SWITCH, // whose body has only cases
    STMT_CASE,   // without an expression for `default`
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_DISCARD,
} StmtKind;

// What it does not have is NULL.
typedef struct Stmt {
    StmtKind kind;
    int line;
    struct Stmt *next;
    const Expr *expr, *step; // the first is a value or a condition
    const struct Stmt *body, *otherwise;
    bool tests_last; // as do … while
} Stmt;

// Opens the semantic of what is not interpolated.
#define FLAT_MARK "="

typedef struct Parameter {
    const ShaderType *type;
    bool comes_in, goes_out, is_const;
    const char *semantic; // in capitals, and with its number; or NULL
    const Expr *fallback; // its default argument, or NULL
} Parameter;

typedef struct Signature {
    const ShaderType *result;
    const Parameter *parameters;
    int count;
    const char *semantic; // of the result
    bool names_halves;    // or another type that is a float here
} Signature;

typedef struct Function {
    const Token *name;
    Signature signature;
    ShaderStage stage;
    Variables locals; // its parameters come first
    const Stmt *body;
    bool is_defined, has_return;
    // The first of each in it, or else in what it calls; or NULL.
    const Token *fragment_only; // a derivative or a discard
    const Variable *first_varying;
    struct Function *overload; // an earlier one of the same name
} Function;

// How HLSL reads a texture. One that is named after a texture reads as that is read.
typedef struct SamplerState {
    const Token *name;
    Hints hints;
} SamplerState;

// A shader, or one of its passes. Each of those has the uniforms of the one before, and may add
// more.
typedef struct Unit {
    const Language *language;
    struct Unit *next_pass;
    Setting settings[SETTING_COUNT];
    Trie *uniforms_by_name, *library; // the second has the functions that have been made for it
    ARRAY_OF(SamplerState) states;
    const Variable *clip_w; // a varying that must be the same at all corners, or NULL
    Variables globals;      // in the order in which they get their initial values
    Variables uniforms;     // that the shader declares, or names
    int number_count;       // of the host's, so far
    Trie *built_ins;        // the Variables that have been made of them, by name
    int64_t work;           // of checking
    bool is_for_meshes;
    // Each gives its stage's result: a corner's place in output pixels, or a colour.
    const Function *stages[STAGE_FRAGMENT + 1];
    RenderMode mode;
    ShaderTraits traits;
    bool has_vertex, is_shadertoy;
} Unit;

// Which of the `total` numbers of its operands a construction's or a swizzle's number is.
static inline int constructed_from(const Expr *expr, int number, int total) {
    return expr->picks ? expr->picks[number] : min_int(number, total - 1);
}

static inline const TypeKind *kinds_of(Compilation *compilation, const ShaderType *type) {
    TypeKind *kinds = work_alloc(compilation, (size_t)type->size, sizeof *kinds);
    put_kinds(type, kinds);
    return kinds;
}

// Of the numbers of all its operands, in a row.
static inline const TypeKind *operand_kinds(Compilation *compilation, const Expr *expr) {
    size_t total = 0;
    for (int i = 0; i < expr->count; i++)
        total += (size_t)expr->operands[i]->type->size;
    TypeKind *kinds = work_alloc(compilation, total, sizeof *kinds), *next = kinds;
    for (int i = 0; i < expr->count; next += expr->operands[i++]->type->size)
        put_kinds(expr->operands[i]->type, next);
    return kinds;
}

// Which of the host's numbers each of a variable's is. A scene gives every matrix by columns.
static inline void host_numbers(const Unit *unit, const Variable *variable, int *numbers) {
    for (int i = 0; i < variable->type->size; i++)
        numbers[i] = variable->slot + i;
    if (unit->language->has_row_matrices && variable->slot >= HOST_COUNT)
        put_column_order(variable->type, variable->slot, numbers);
}
