#include "shader/frontend/check/scopes.h"

#include "base/limit.h"
#include "base/suggest.h"

void open_scope(Checker *checker) {
    checker->scope_depth++;
}

void close_scope(Checker *checker) {
    for (; checker->newest && checker->newest->depth == checker->scope_depth;
         checker->newest = checker->newest->earlier)
        *slot_for_name(checker->compilation, &checker->names, checker->newest->name->text) =
            checker->newest->hidden;
    checker->scope_depth--;
}

Symbol *find_symbol(const Checker *checker, const char *name) {
    return find_by_name(checker->names, name);
}

// A local may have the name of what only other stages have.
static void check_hiding(const Checker *checker, const Token *name, const Symbol *hidden,
                         bool is_local) {
    const char *const remedy = "give it another name";
    const Language *language = checker->language;
    if (hidden && (hidden->is_counter || checker->is_in_for_head) &&
        language->counters_outlive_loops)
        return;
    if (hidden && hidden->depth == checker->scope_depth)
        REFUSE(checker, name, "give one of them another name",
               "\"%.100s\" is declared a second time, after %s", name->text,
               line_text(checker, hidden->name, name));
    if (hidden && hidden->variable &&
        !(hidden->depth == 0 ? language->hides_globals : language->hides_locals))
        REFUSE(checker, name, remedy, "%s does not let this \"%.100s\" hide that of %s",
               language->name, name->text, line_text(checker, hidden->name, name));
    const BuiltIn *known = language->hides_globals ? NULL : find_built_in(language, name->text);
    if (known && known->readers & (is_local ? current_place(checker) : ANYWHERE))
        REFUSE(checker, name, "remove it, or give it another name", "%s has %s built in",
               language->name, name->text);
}

Symbol *declare(Checker *checker, const Token *name, bool is_local) {
    void **slot = slot_for_name(checker->compilation, &checker->names, name->text);
    check_hiding(checker, name, *slot, is_local);
    Symbol *symbol = work_alloc(checker->compilation, 1, sizeof *symbol);
    *symbol = (Symbol){name, checker->scope_depth, *slot, .earlier = checker->newest,
                       .is_counter = checker->is_in_for_head};
    return *slot = checker->newest = symbol;
}

static Variable *add_variable(Checker *checker, Variables *list, Variable variable) {
    if (variable.type->kind == TYPE_VOID)
        REFUSE(checker, variable.name, "give it a type", "\"%.100s\" cannot be void",
               variable.name->text);
    if (is_unsized(variable.type))
        REFUSE(checker, variable.name, "give it a size, or an initial value",
               "the array \"%.100s\" has no size", variable.name->text);
    variable.owner = NO_STAGE;
    Variable *own = work_alloc(checker->compilation, 1, sizeof *own);
    *own = variable;
    return PUSH(checker->compilation, *list, own);
}

Variable *new_variable(Checker *checker, const Token *name, const ShaderType *type) {
    Variables *list = checker->function ? &checker->function->locals : &checker->unit->globals;
    return add_variable(checker, list,
                        (Variable){name, type, checker->function ? STORAGE_LOCAL : STORAGE_GLOBAL,
                                   .slot = list->count});
}

static const ShaderType *undrawn_sampler(const ShaderType *type) {
    type = array_element(type);
    const ShaderType *found = type->kind == TYPE_SAMPLER && type != &SAMPLER_TYPE ? type : NULL;
    for (int i = 0; type->kind == TYPE_STRUCT && type->has_sampler && !found && i < type->count;
         i++)
        found = undrawn_sampler(type->members[i]);
    return found;
}

Variable *new_uniform(Checker *checker, const Token *name, const ShaderType *type) {
    Unit *unit = checker->unit;
    if (undrawn_sampler(type))
        REFUSE(checker, name, "use sampler2D", "arclight does not draw %s",
               undrawn_sampler(type)->name);
    const int first = unit->number_count;
    if ((unit->number_count += type->size) > MAX_SHADER_REGISTERS)
        REFUSE(checker, name, "use smaller arrays", "the uniforms are over the limit of %d numbers",
               MAX_SHADER_REGISTERS);
    return *slot_for_name(checker->compilation, &unit->uniforms_by_name, name->text) =
               add_variable(checker, &unit->uniforms,
                            (Variable){name, type, STORAGE_HOST, .slot = first, .is_input = true});
}

// Such as "vertex() and fragment()".
static const char *stages_text(const Checker *checker, unsigned places) {
    const char *text = "";
    for (int stage = 0; stage < NO_STAGE; stage++)
        if (places >> stage & 1)
            text = work_format(checker->compilation, "%s%s%s()", text,
                               !*text                                      ? ""
                               : (places & (IN_HELPERS - 1)) >> stage == 1 ? " and "
                                                                           : ", ",
                               checker->language->entries[stage]);
    return *text && !(places & IN_HELPERS) ? text : "functions";
}

static void refuse_built_in(const Checker *checker, const Token *name) {
    const Language *language = checker->language;
    const BuiltIn *known = find_built_in(language, name->text);
    if (known && known->role == BUILT_IN_MISSING)
        REFUSE(checker, name, known->value, "%s has no %s", language->name, name->text);
    if (known)
        REFUSE(checker, name,
               current_place(checker) == IN_HELPERS ? "pass it in as an argument"
               : current_place(checker) == OUTSIDE_FUNCTIONS
                   ? "work this out in a function"
                   : "move this there; a varying passes a value from vertex() to fragment()",
               "%s has %s only in %s", language->name, name->text,
               stages_text(checker, known->readers));
    if (strncmp(name->text, "gl_", strlen("gl_")) == 0 && find_built_in(language, "gl_FragCoord"))
        REFUSE(checker, name, "use uniforms, and gl_FragCoord",
               "arclight does not provide \"%.100s\"", name->text);
    for (const Language *other = LANGUAGES; other < LANGUAGES + COUNT_OF(LANGUAGES); other++)
        if ((known = find_built_in(other, name->text)) && known->readers &&
            known->role != BUILT_IN_MISSING)
            REFUSE(checker, name,
                   known->role == BUILT_IN_CONSTANT
                       ? "define it above this line"
                       : "use this dialect's name for it, or set the layer's \"dialect\"",
                   "%s is %s's, and %s does not have it", name->text, other->name, language->name);
}

void refuse_unknown(const Checker *checker, const Token *name, const char *const *called) {
    Suggestion suggestion = {.word = name->text};
    for (const Symbol *symbol = checker->newest; symbol; symbol = symbol->earlier)
        if (!symbol->variable == (called != NULL))
            suggestion_offer(&suggestion, symbol->name->text);
    for (int i = 0; called && called[i]; i++)
        suggestion_offer(&suggestion, called[i]);
    if (checker->language->explain_unknown)
        checker->language->explain_unknown(checker->compilation, name, suggestion.best != NULL);
    if (called)
        REFUSE(checker, name,
               suggestion.best ? suggestion_text(&suggestion) : "define it above this line",
               "there is no function \"%.100s\"", name->text);
    refuse_built_in(checker, name);
    for (const BuiltIn *known = checker->language->built_ins; known->name; known++)
        if (known->dialects >> checker->language->dialect & 1 &&
            known->readers & current_place(checker))
            suggestion_offer(&suggestion, known->name);
    REFUSE(checker, name,
           suggestion.best ? suggestion_text(&suggestion) : "declare it above this line",
           "\"%.100s\" is undeclared", name->text);
}
