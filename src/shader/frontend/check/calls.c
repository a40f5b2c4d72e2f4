#include "shader/frontend/check/calls.h"

#include "shader/frontend/check/access.h"
#include "shader/frontend/check/conversions.h"
#include "shader/frontend/check/library.h"
#include "shader/frontend/check/scopes.h"

// ---- Declarations ----

static bool have_same_parameters(Signature a, Signature b) {
    for (int i = 0; a.count == b.count && i < a.count; i++)
        if (!types_equal(a.parameters[i].type, b.parameters[i].type))
            return false;
    return a.count == b.count;
}

static void check_agreement(Checker *checker, const Token *name, Signature a, Signature b) {
    bool agree = types_equal(a.result, b.result);
    for (int i = 0; i < a.count; i++)
        agree &= a.parameters[i].comes_in == b.parameters[i].comes_in &&
                 a.parameters[i].goes_out == b.parameters[i].goes_out &&
                 a.parameters[i].is_const == b.parameters[i].is_const;
    if (!agree)
        REFUSE(checker, name, "make them alike, or give this one another name",
               "an earlier %.100s() takes the same types, but has another result or qualifiers",
               name->text);
}

static ShaderStage stage_named(const Language *language, const Token *name) {
    int stage = 0;
    while (stage < NO_STAGE &&
           !(language->entries[stage] && token_is(name, language->entries[stage])))
        stage++;
    return (ShaderStage)stage;
}

Function *declare_function(Checker *checker, const Token *name, Signature signature) {
    const ShaderStage stage = stage_named(checker->language, name);
    if (stage != NO_STAGE && (signature.count > 0 || signature.result != &VOID_TYPE))
        REFUSE(checker, name, work_format(checker->compilation, "write void %s()", name->text),
               "%s() has neither parameters nor a result", name->text);
    if (library_has(checker->language, name->text))
        REQUIRE(checker, has_loose_function_names, name,
                work_format(checker->compilation, "a function named like the built-in %s()",
                            name->text),
                "give it another name, or remove it");
    Symbol *symbol = find_symbol(checker, name->text);
    if (!symbol || !symbol->function || symbol->depth != checker->scope_depth)
        symbol = declare(checker, name, false);
    void **overloads = slot_for_name(checker->compilation, &checker->functions, name->text);
    symbol->function = *overloads;
    for (Function *earlier = symbol->function; earlier; earlier = earlier->overload) {
        checker_spend(checker, name, 1 + signature.count);
        if (!have_same_parameters(earlier->signature, signature))
            continue;
        // Such as one for halves and one for floats, which are the same here. The first stays.
        if (earlier->is_defined && (signature.names_halves || earlier->signature.names_halves)) {
            Function *twin = work_alloc(checker->compilation, 1, sizeof *twin);
            *twin = (Function){name, signature, .stage = stage};
            return twin;
        }
        check_agreement(checker, name, earlier->signature, signature);
        earlier->signature.semantic =
            signature.semantic ? signature.semantic : earlier->signature.semantic;
        return earlier;
    }
    if (symbol->function)
        REQUIRE(checker, has_overloads, name, "two functions of one name", "give it another name");
    Function *function = work_alloc(checker->compilation, 1, sizeof *function);
    *function = (Function){name, signature, stage, .overload = symbol->function};
    return *overloads = symbol->function = function;
}

// ---- Choosing ----

// One of the shader's functions, or else a built-in one.
typedef struct Candidate {
    Signature signature;
    const Function *function;
    Intrinsic intrinsic;
} Candidate;

typedef ARRAY_OF(Candidate) Candidates;

static bool fits(const Checker *checker, const Expr *argument, Parameter parameter,
                 bool takes_literals) {
    if (parameter.goes_out && checker->language->conversions == CONVERT_FREELY)
        return parameter.type->size == argument->type->size &&
               widens(checker, parameter.type, argument->type);
    if (parameter.goes_out)
        return parameter.comes_in ? types_equal(parameter.type, argument->type)
                                  : widens(checker, parameter.type, argument->type);
    return widens(checker, argument->type, parameter.type) ||
           (takes_literals && is_literal_for(argument, parameter.type));
}

// The first argument that does not fit, or their count.
static int first_misfit(const Checker *checker, const Candidate *candidate, Exprs arguments,
                        bool takes_literals) {
    int i = 0;
    while (i < arguments.count &&
           fits(checker, arguments.items[i], candidate->signature.parameters[i], takes_literals))
        i++;
    return i;
}

// Whether the first takes some argument as it is, which the second converts.
static bool gains_on(const Candidate *a, const Candidate *b, Exprs arguments) {
    for (int i = 0; i < arguments.count; i++)
        if (types_equal(arguments.items[i]->type, a->signature.parameters[i].type) &&
            !types_equal(arguments.items[i]->type, b->signature.parameters[i].type))
            return true;
    return false;
}

static const Candidate *choose_cheapest(Checker *checker, Candidates candidates, Exprs arguments) {
    const Candidate *best = NULL;
    int64_t least = INT64_MAX;
    for (int i = 0; i < candidates.count; i++) {
        const Candidate *next = &candidates.items[i];
        int64_t cost = 0;
        for (int k = 0; k < arguments.count; k++)
            cost += conversion_cost(arguments.items[k]->type, next->signature.parameters[k].type);
        if (cost <= least && first_misfit(checker, next, arguments, false) == arguments.count) {
            best = next;
            least = cost;
        }
    }
    return best;
}

// Godot takes the first that fits, and GLSL the one that converts least. NULL if none fits.
static const Candidate *choose(Checker *checker, const Token *name, Candidates candidates,
                               Exprs arguments, bool takes_literals) {
    if (checker->language->conversions == CONVERT_FREELY)
        return choose_cheapest(checker, candidates, arguments);
    const bool takes_first = checker->language->conversions == CONVERT_LITERAL_ARGUMENTS;
    const Candidate *best = NULL;
    for (int i = 0; i < candidates.count && !(best && takes_first); i++) {
        const Candidate *next = &candidates.items[i];
        if (first_misfit(checker, next, arguments, takes_literals) == arguments.count &&
            (!best || (gains_on(next, best, arguments) && !gains_on(best, next, arguments))))
            best = next;
    }
    for (int i = 0; best && best->function && i < candidates.count; i++) {
        const Candidate *other = &candidates.items[i];
        if (other != best && other->function &&
            first_misfit(checker, other, arguments, false) == arguments.count &&
            (gains_on(other, best, arguments) || !gains_on(best, other, arguments)))
            REFUSE(checker, name, "convert the arguments",
                   "two functions fit %.100s(%s) equally well", name->text,
                   types_text(checker, arguments.items, arguments.count));
    }
    return best;
}

// On Shadertoy a channel's type follows what is plugged into it. Here they are all flat.
static void refuse_solid_read(Checker *checker, const Candidate *candidate, Exprs arguments) {
    const Expr *flat = NULL;
    for (int i = 0; i < arguments.count; i++) {
        const Parameter parameter = candidate->signature.parameters[i];
        if (fits(checker, arguments.items[i], parameter, true))
            continue;
        if (arguments.items[i]->type != &SAMPLER_TYPE || parameter.type->kind != TYPE_SAMPLER)
            return;
        flat = flat ? flat : arguments.items[i];
    }
    if (flat)
        REFUSE(
            checker, flat->token,
            "read a flat picture by two coordinates, such as a panorama by longitude and latitude",
            "%.100s is read as a cube map or a volume, which arclight does not draw",
            flat->token->text);
}

static _Noreturn void refuse_call(Checker *checker, const Token *name, const Function *own,
                                  Candidates candidates, Exprs arguments, bool takes_literals) {
    const char *remedy =
        own ? work_format(checker->compilation, "see its parameters on %s",
                          line_text(checker, own->name, name))
            : work_format(checker->compilation, "it has %s", library_usage(checker, name->text));
    for (int i = candidates.count - 1; i >= 0; i--) {
        const Candidate *near = &candidates.items[i];
        refuse_solid_read(checker, near, arguments);
        const int misfit = first_misfit(checker, near, arguments, takes_literals);
        const Expr *argument = arguments.items[misfit];
        const ShaderType *type = near->signature.parameters[misfit].type;
        if (!type->has_sampler && (i == 0 || near->function))
            remedy =
                work_format(checker->compilation, "for argument %d, %s", misfit + 1,
                            near->signature.parameters[misfit].goes_out
                                ? work_format(checker->compilation, "pass a variable of type %s",
                                              type_text(checker, type))
                                : conversion_remedy(checker, argument, type));
    }
    REFUSE(checker, name, remedy, "there is no function %.100s(%s)", name->text,
           types_text(checker, arguments.items, arguments.count));
}

// ---- Passing ----

static void bind_sampler(Checker *checker, const Token *at, Variable *parameter,
                         const char *binding) {
    if (parameter->binding && strcmp(parameter->binding, binding) != 0)
        REFUSE(checker, at, "give those samplers the same hints, or write a function for each",
               "%s does not pass samplers that are read in different ways for the parameter "
               "\"%.100s\"",
               checker->language->name, parameter->name->text);
    const bool is_new = !parameter->binding;
    parameter->binding = binding;
    for (int i = 0; is_new && i < parameter->passed_to.count; i++)
        bind_sampler(checker, at, parameter->passed_to.items[i], binding);
}

static void pass_sampler(Checker *checker, const Expr *argument, Variable *parameter) {
    Variable *source = root_variable(argument);
    if (source && source->is_parameter)
        PUSH(checker->compilation, source->passed_to, parameter);
    else if (source)
        bind_sampler(checker, argument->token, parameter, source->binding);
}

static Expr call_own(Checker *checker, const Token *name, const Function *function,
                     Exprs arguments) {
    if (function == checker->function)
        REFUSE(checker, name, "use a loop", "a shader's functions cannot call themselves");
    if (function->stage != NO_STAGE && !checker->is_own)
        REFUSE(checker, name, "move what they share into another function", "%s() cannot be called",
               name->text);
    Variable **kept = work_alloc(checker->compilation, (size_t)arguments.count, sizeof *kept);
    for (int i = 0; i < arguments.count; i++) {
        const Parameter parameter = function->signature.parameters[i];
        const Variable *named = arguments.items[i]->named;
        if (parameter.is_const && named && named->storage != STORAGE_LOCAL &&
            !is_writable(checker, named))
            REQUIRE(checker, has_loose_const_parameters, arguments.items[i]->token,
                    "a uniform or a global constant for a const parameter",
                    "remove the parameter's const");
        if (!parameter.comes_in)
            kept[i] = new_variable(checker, name, parameter.type);
        if (parameter.type->has_sampler && checker->language->binds_samplers)
            pass_sampler(checker, arguments.items[i], function->locals.items[i]);
    }
    return (Expr){EXPR_CALL, VARYING, .function = function, .kept = kept, .has_effects = true};
}

void note_fragment_only(Checker *checker, const Token *use) {
    if (current_stage(checker) == STAGE_VERTEX)
        REFUSE(checker, use, "move it to fragment(), or to a function that vertex() does not call",
               token_is(use, "discard") ? "vertex() cannot %s"
                                        : "vertex() has no derivatives, such as %s()",
               use->text);
    if (checker->function && !checker->function->fragment_only)
        checker->function->fragment_only = use;
}

static void check_set(const Checker *checker, const Token *call, const Variable *varying) {
    if (varying && varying->owner != STAGE_VERTEX)
        REFUSE(checker, call, "first assign to all of the varying in vertex()",
               "%s does not let vertex() call %.100s() while the varying \"%.100s\" is unset",
               checker->language->name, call->text, varying->name->text);
}

static void check_stage(Checker *checker, const Token *name, const Candidate *called) {
    Function *caller = checker->function;
    const Function *callee = called->function;
    if (!caller || checker->is_own)
        return;
    if (callee ? callee->fragment_only != NULL : is_derivative(called->intrinsic))
        note_fragment_only(checker, callee ? callee->fragment_only : name);
    const Variable *callees = callee ? callee->first_varying : NULL;
    if (caller->stage != STAGE_VERTEX) {
        caller->first_varying = caller->first_varying ? caller->first_varying : callees;
    } else if (checker->language->sets_varyings_first) {
        check_set(checker, name, caller->first_varying);
        check_set(checker, name, callees);
    }
}

static void check_channel(Checker *checker, const Candidate *called, Exprs arguments) {
    if (called->intrinsic != DO_GATHER || !is_scalar(arguments.items[arguments.count - 1]->type))
        return;
    const Expr *channel = arguments.items[arguments.count - 1];
    if (channel->kind != EXPR_CONSTANT || *channel->numbers < 0 || *channel->numbers > 3)
        REFUSE(checker, channel->token, "write 0, 1, 2 or 3",
               "a gathered channel is a constant from 0 to 3");
}

// The variable that hides it, if any, is refused.
static const Function *own_function(Checker *checker, const Token *name, bool is_built_in) {
    const Symbol *symbol = find_symbol(checker, name->text);
    const Variable *variable = symbol ? symbol->variable : NULL;
    if (variable && (!is_built_in || checker->language->hides_globals ||
                     (symbol->depth > 0 && !variable->is_parameter)))
        REFUSE(checker, name, "give the variable another name, or look for a missing operator",
               "\"%.100s\" is a variable here, so it cannot be called", name->text);
    return symbol && (!is_built_in || checker->language->hides_globals) ? symbol->function : NULL;
}

static bool takes_count(Signature signature, int count) {
    return signature.count == count ||
           (signature.count > count && signature.parameters[count].fallback);
}

// The list is the checker's, and serves until the next call.
static Candidates list_candidates(Checker *checker, const Token *name, const Function *own,
                                  const LibraryForm *forms, int form_count, int count) {
    Candidates candidates = {checker->candidates, 0, checker->candidate_room};
    for (const Function *next = own; next; next = next->overload) {
        checker_spend(checker, name, 1 + count);
        if (takes_count(next->signature, count))
            PUSH(checker->compilation, candidates,
                 ((Candidate){next->signature, .function = next}));
    }
    for (int i = 0; i < form_count; i++)
        PUSH(checker->compilation, candidates,
             ((Candidate){{forms[i].result, forms[i].parameters, .count = count},
                          .intrinsic = forms[i].intrinsic}));
    checker->candidates = candidates.items;
    checker->candidate_room = candidates.room;
    return candidates;
}

static const Expr *make_call(Checker *checker, const Token *name, const Candidate *chosen,
                             Exprs arguments) {
    check_stage(checker, name, chosen);
    check_channel(checker, chosen, arguments);
    for (int i = arguments.count; i < chosen->signature.count; i++)
        PUSH(checker->compilation, arguments, chosen->signature.parameters[i].fallback);
    Expr call = {EXPR_INTRINSIC, FOLDED, .intrinsic = chosen->intrinsic};
    for (int i = 0; i < arguments.count; i++) {
        const Parameter parameter = chosen->signature.parameters[i];
        const Expr **argument = &arguments.items[i];
        if (parameter.goes_out)
            check_writable(checker, *argument, true);
        else if (checker->language->conversions == CONVERT_FREELY)
            *argument = check_cast(checker, name, *argument, parameter.type);
        else
            *argument = convert(checker, *argument, number_kind(parameter.type));
        call.out_count += parameter.goes_out;
        call.has_effects |= parameter.goes_out || parameter.type->has_sampler;
    }
    call = chosen->function ? call_own(checker, name, chosen->function, arguments) : call;
    call.type = chosen->signature.result;
    call.token = name;
    call.operands = arguments.items;
    call.count = arguments.count;
    call.is_call = true;
    return new_expr(checker, call);
}

const Expr *try_call(Checker *checker, const Token *name, const Function *overloads,
                     Exprs arguments) {
    const Candidate *chosen =
        choose(checker, name, list_candidates(checker, name, overloads, NULL, 0, arguments.count),
               arguments, false);
    return chosen ? make_call(checker, name, chosen, arguments) : NULL;
}

const Expr *check_call(Checker *checker, const Token *name, Exprs arguments) {
    LibraryForm forms[MAX_LIBRARY_FORMS];
    const int form_count = library_forms(checker->language, name->text, arguments, forms);
    const bool is_built_in = form_count > 0 || library_has(checker->language, name->text);
    const Function *own = own_function(checker, name, is_built_in);
    if (!own && !is_built_in)
        refuse_unknown(checker, name, library_names(checker));
    const Candidates candidates =
        list_candidates(checker, name, own, forms, form_count, arguments.count);
    const bool takes_literals =
        checker->language->conversions == CONVERT_LITERAL_ARGUMENTS && !(own && own->overload);
    const Candidate *chosen = choose(checker, name, candidates, arguments, takes_literals);
    if (!chosen)
        refuse_call(checker, name, own, candidates, arguments, takes_literals);
    return make_call(checker, name, chosen, arguments);
}
