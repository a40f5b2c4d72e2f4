#include "base/limit.h"
#include "draw/layers/shader/state.h"

#include <float.h>

// In Godot's order. Its two triangles share the first corner and the third.
static const float CORNER_PLACES[CORNERS][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};

// The vertex stage's outputs.
typedef struct Corners {
    const Program *program;
    const uint32_t *registers;
    Vec2 places[CORNERS]; // from the first
} Corners;

void raise_endless_loop(const ShaderState *state, const ProgramLoop *loop) {
    arc_error error;
    listing_fail(
        &state->shader->listing, loop->line, ARC_BAD_INPUT,
        "this loop runs past the limit of " LIMIT_TEXT(MAX_SHADER_STEPS) " steps for a pixel",
        "check that it ends for every pixel and every value of the uniforms", &error);
    fault_raise(state->fault, &error);
}

static uint32_t output_bits(const Corners *corners, int output, int corner) {
    return corners->registers[corners->program->outputs[output] + (uint32_t)corner];
}

static double output_number(const Corners *corners, int output, int corner) {
    const uint32_t bits = output_bits(corners, output, corner);
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return (double)number;
}

static void put_number(uint32_t *to, double number) {
    const float rounded = (float)clamp(number, -(double)FLT_MAX, (double)FLT_MAX);
    memcpy(to, &rounded, sizeof rounded);
}

static bool run_vertex(const ShaderState *state, const Uniforms *given, Arena *arena,
                       Corners *corners) {
    static RunProgram *const machines[] = KERNEL_TABLE(run_program);
    const Program *program = &state->shader->vertex;
    Uniforms uniforms;
    uint32_t *registers = arena_alloc(arena, program_memory(program), sizeof *registers);
    if (!registers || !program_uniforms(program, given, arena, &uniforms))
        return false;
    for (int corner = 0; corner < CORNERS; corner++) {
        put_number(&registers[INPUT_X * BATCH + corner], (double)CORNER_PLACES[corner][0]);
        put_number(&registers[INPUT_Y * BATCH + corner], (double)CORNER_PLACES[corner][1]);
        registers[INPUT_IS_NEEDED * BATCH + corner] = UINT32_MAX;
    }
    const ProgramLoop *endless = machines[isa_best()](program, NULL, &uniforms, CORNERS, registers);
    if (endless)
        raise_endless_loop(state, endless);
    *corners = (Corners){program, .registers = registers};
    return true;
}

// Varyings are linear over a face only if its corners are equally far away.
static void refuse_perspective(const ShaderState *state, const Corners *corners) {
    const int output = FIRST_VARYING + state->shader->clip_w;
    for (int i = 0; state->shader->clip_w >= 0 && i < CORNERS; i++) {
        const double w = output_number(corners, output, i),
                     first = output_number(corners, output, 0), unseen = 1e-4;
        if (first > 0 ? fabs(w - first) <= unseen * first : !(w > 0))
            continue;
        arc_error error;
        listing_fail(&state->shader->listing, 0, ARC_BAD_INPUT,
                     "arclight does not draw perspective, but the w of the vertex program's "
                     "position differs from corner to corner",
                     "leave its w at 1", &error);
        fault_raise(state->fault, &error);
    }
}

// As on a GPU, a centre that lies on a side belongs to the face to its right, or else below it.
static HalfPlane side_between(Vec2 from, Vec2 to, double turn) {
    const double x = turn * (from.y - to.y), y = turn * (to.x - from.x);
    return (HalfPlane){(float)x, (float)y, (float)(turn * (from.x * to.y - from.y * to.x)),
                       x > 0 || (x == 0 && y > 0) ? -FLT_MIN : 0};
}

static void put_outline(Face *face, const Corners *corners, const int *around, int count,
                        double area) {
    face->side_count = count;
    for (int i = 0; i < count; i++) {
        face->corners[i] = corners->places[around[i]];
        face->sides[i] = side_between(face->corners[i], corners->places[around[(i + 1) % count]],
                                      area > 0 ? 1 : -1);
    }
}

// `around` lists its corners from the first. The second and the last of them span it.
static bool add_face(ShaderState *state, const Corners *corners, const int *around, int count,
                     const Uniforms *given, Arena *arena) {
    const Shader *shader = state->shader;
    const int second = around[1], last = around[count - 1];
    const Vec2 a = corners->places[second], b = corners->places[last];
    const double area = a.x * b.y - a.y * b.x;
    if (area == 0 || state->cull == (area > 0 ? CULL_FRONT : CULL_BACK))
        return true;
    Face *face = &state->faces[state->face_count++];
    put_outline(face, corners, around, count, area);
    uint32_t *next = given->numbers + shader->first_plane;
    *next++ = output_bits(corners, CORNER_X, 0);
    *next++ = output_bits(corners, CORNER_Y, 0);
    for (int output = FIRST_VARYING; output < FIRST_VARYING + shader->varying_count;
         output++, next += PLANE_NUMBERS) {
        const bool is_flat = shader->is_flat[output - FIRST_VARYING];
        next[0] = output_bits(corners, output,
                              is_flat && shader->conventions.takes_flat_from_last ? last : 0);
        const double first = output_number(corners, output, 0),
                     to_a = output_number(corners, output, second) - first,
                     to_b = output_number(corners, output, last) - first;
        put_number(&next[1], is_flat ? 0 : (to_a * b.y - to_b * a.y) / area);
        put_number(&next[2], is_flat ? 0 : (to_b * a.x - to_a * b.x) / area);
    }
    return program_uniforms(&shader->fragment, given, arena, &face->uniforms);
}

// How the outline turns at a corner: the sign tells the way.
static double turn_at(const Corners *corners, int corner) {
    const Vec2 at = corners->places[corner], a = corners->places[(corner + 1) % CORNERS],
               b = corners->places[(corner + CORNERS - 1) % CORNERS];
    return (a.x - at.x) * (b.y - at.y) - (a.y - at.y) * (b.x - at.x);
}

// Two triangles with the same planes give the pixels of one face, which is quicker.
static bool are_one_face(const ShaderState *state, const Corners *corners) {
    const Shader *shader = state->shader;
    bool are_one = state->face_count == MAX_FACES;
    for (int i = 0; i < CORNERS; i++)
        are_one &= turn_at(corners, i) * turn_at(corners, 0) > 0;
    for (int i = shader->first_plane; are_one && i < shader->fragment.host_count; i++) {
        const uint32_t *a = state->faces[0].uniforms.numbers, *b = state->faces[1].uniforms.numbers;
        are_one = a[i] == b[i] || (is_zero_slope(shader, a, i) && is_zero_slope(shader, b, i));
    }
    return are_one;
}

bool make_faces(const Uniforms *given, const LayerContext *context, ShaderState *state) {
    const double farthest = 1e15; // its square is still a float
    Corners corners;
    if (!run_vertex(state, given, context->arena, &corners))
        return false;
    if (!state->fault->is_raised)
        refuse_perspective(state, &corners);
    if (state->shader->clip_w >= 0 &&
        !(output_number(&corners, FIRST_VARYING + state->shader->clip_w, 0) > 0))
        return true; // it lies behind the camera

    const Vec2 origin = {output_number(&corners, CORNER_X, 0),
                         output_number(&corners, CORNER_Y, 0)};
    Vec2 low = origin, high = origin;
    for (int i = 0; i < CORNERS; i++) {
        const Vec2 at = {output_number(&corners, CORNER_X, i),
                         output_number(&corners, CORNER_Y, i)};
        if (state->fault->is_raised || !(fabs(at.x) < farthest && fabs(at.y) < farthest))
            return true;
        corners.places[i] = (Vec2){at.x - origin.x, at.y - origin.y};
        low = (Vec2){min_double(low.x, at.x), min_double(low.y, at.y)};
        high = (Vec2){max_double(high.x, at.x), max_double(high.y, at.y)};
    }
    state->origin_x = (float)origin.x;
    state->origin_y = (float)origin.y;
    state->bounds = pixels_within(context->window, (Extent){low, high});
    state->blocks = box_cells(state->bounds, BLOCK, BLOCK);
    static const int all[] = {0, 1, 2, 3};
    if (!state->shader->has_vertex)
        return add_face(state, &corners, all, CORNERS, given, context->arena);
    if (!add_face(state, &corners, all, 3, given, context->arena) ||
        !add_face(state, &corners, (const int[]){0, 2, 3}, 3, given, context->arena))
        return false;
    if (are_one_face(state, &corners)) {
        put_outline(state->faces, &corners, all, CORNERS, turn_at(&corners, 0));
        state->face_count = 1;
    }
    return true;
}
