// A field whose table is made while the scene is read.
#include "unit.h"

#include "scene/document/resolve.h"
#include "scene/document/scene.h"
#include "scene/reader/names.h"
#include "scene/reader/object.h"

#include <string.h>

typedef struct Program {
    const char *names; // a letter for each of its inputs
    Record inputs;
    double after;
} Program;

// Each input is a number whose default is its place, from 1.
static const FieldTable *make_inputs(const void *object, Arena *arena) {
    const char *names = ((const Program *)object)->names;
    const size_t count = strlen(names);
    FieldTable *table = arena_alloc(arena, 1, sizeof *table);
    Field *fields = arena_alloc(arena, count, sizeof *fields);
    for (size_t i = 0; i < count; i++) {
        const char name[] = {'i', 'n', 'p', 'u', 't', '_', names[i], '\0'};
        fields[i] =
            (Field){arena_string(arena, name),  FIELD_NUMBER, i * sizeof(double), "An input.",
                    .initial = {(double)i + 1}, RANGE(0, 10)};
    }
    *table = (FieldTable){"program", .size = count * sizeof(double), fields, (int)count};
    return table;
}

static const Field FIELDS[] = {
    {FIELD(Program, names, TEXT, "Its inputs."), .flags = REQUIRED},
    {FIELD(Program, inputs, RECORD, "Their values."), .make_table = make_inputs},
    {FIELD(Program, after, NUMBER, "Another field."), SIGNED},
    {.name = "params", .kind = FIELD_PARAMS},
};
static const FieldTable PROGRAM_TABLE = {TABLE("file", Program, FIELDS, "A program.")};

typedef struct Reading {
    Reader reader;
    Arena arena;
    arc_error error;
    double inputs[4], after; // at one second
    int count;
} Reading;

static bool read_guarded(Reading *reading, const Place *root) {
    if (setjmp(reading->reader.escape))
        return false;
    const Animated animated = read_animated(&reading->reader, &PROGRAM_TABLE, root);
    Program *program = arena_alloc(&reading->arena, 1, animated.size);
    SourceCache *source_caches =
        arena_alloc(&reading->arena, (size_t)reading->reader.source_count, sizeof *source_caches);
    animated_at(&animated, (Moment){.time = 1, .source_caches = source_caches}, program);
    reading->count = program->inputs.table->count;
    reading->after = program->after;
    memcpy(reading->inputs, LIST_ITEMS(&program->inputs.values, double),
           program->inputs.table->size);
    return true;
}

// `path` may be NULL.
static bool read_program(Reading *reading, const char *json, const char *path, const char *value) {
    *reading = (Reading){.reader = {.error = &reading->error,
                                    .top = &PROGRAM_TABLE,
                                    .look_up = look_up_name,
                                    .arena = &reading->arena}};
    arc_scene *scene = NULL;
    assert_int_equal(arc_scene_parse(json, strlen(json), NULL, &scene, &reading->error), ARC_OK);
    assert_true(!path || arc_scene_set(scene, path, value, &reading->error) == ARC_OK);
    Document document = {&reading->reader.working, .assets = scene->assets};
    const Scope scope = {&document, .root = {.node = &document.root, .scope = &scope}};
    const bool is_read =
        scene_resolve(scene, -1, &document, &reading->error) && read_guarded(reading, &scope.root);
    reader_free(&reading->reader);
    arena_free(&reading->arena);
    arc_scene_free(scene);
    return is_read;
}

static const char MOVING[] =
    "{\"names\": \"abcd\", \"params\": {\"k\": 3}, \"after\": 7, \"inputs\": {"
    "\"input_b\": {\"from\": 0, \"to\": 10, \"duration\": 2}, \"input_c\": \"=k + t\"}}";

TEST(a_record_has_defaults_and_members_that_move) {
    Reading reading;
    assert_true(read_program(&reading, MOVING, NULL, NULL));
    assert_memory_equal(reading.inputs, ((double[]){1, 5, 4, 4}), sizeof reading.inputs);
    assert_true(reading.count == 4 && reading.after == 7);
    assert_true(read_program(&reading, "{\"names\": \"xy\"}", NULL, NULL));
    assert_true(reading.count == 2 && reading.inputs[0] == 1 && reading.inputs[1] == 2);
    assert_true(read_program(&reading, "{\"names\": \"\", \"inputs\": {}}", NULL, NULL));
    assert_int_equal(reading.count, 0);
}

TEST(a_record_takes_overrides) {
    Reading reading;
    assert_true(read_program(&reading, MOVING, "inputs.input_a", "9"));
    assert_memory_equal(reading.inputs, ((double[]){9, 5, 4, 4}), sizeof reading.inputs);
    assert_true(read_program(&reading, MOVING, "params.k", "5"));
    assert_true(reading.inputs[2] == 6);
}

TEST(a_record_refuses_unknown_names_and_values_out_of_range) {
    Reading reading;
    assert_false(
        read_program(&reading, "{\"names\": \"a\", \"inputs\": {\"inptu_a\": 1}}", NULL, NULL));
    assert_string_equal(reading.error.field, "inputs.inptu_a");
    assert_string_equal(reading.error.hint, "did you mean \"input_a\"?");
    assert_int_equal(reading.error.column, 27);
    assert_false(read_program(&reading, MOVING, "inputs.input_d", "11"));
    assert_non_null(strstr(reading.error.message, "11 is outside"));
}
