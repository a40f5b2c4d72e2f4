#include "draw/layers/shader/render_state.h"

#include "shader/numbers.h"

static bool read_settings(const Shader *pass, const uint32_t *numbers, uint8_t *values,
                          arc_error *error) {
    static const struct {
        const char *noun;
        int count;
    } kinds[SETTING_COUNT] = {{"blend factor", BLEND_FACTOR_COUNT},
                              {"blend factor", BLEND_FACTOR_COUNT},
                              {"blend operation", BLEND_OP_COUNT},
                              {"colour mask", ALL_CHANNELS + 1},
                              {"culling", CULL_COUNT}};
    for (int i = 0; i < SETTING_COUNT; i++) {
        const Setting setting = pass->settings[i];
        const double value = setting.number
                                 ? trunc(number_from_bits(TYPE_FLOAT, numbers[setting.number]))
                                 : setting.value;
        if (!(value >= 0 && value < kinds[i].count)) {
            arc_error words;
            fail(&words, ARC_BAD_INPUT, NULL,
                 "arclight does not draw the %s %g, which a property gives here", kinds[i].noun,
                 value);
            hint(&words, "give it a value from 0 to %d", kinds[i].count - 1);
            listing_fail(&pass->listing, setting.line, ARC_BAD_INPUT, words.message, words.hint,
                         error);
            return false;
        }
        values[i] = (uint8_t)value;
    }
    return true;
}

// Whether a source of all zeros leaves the screen as it is.
static bool keeps_screen_under_zeros(BlendEquation equation) {
    return equation.operation == JOIN_MAX ||
           ((equation.operation == JOIN_ADD || equation.operation == JOIN_REV_SUB) &&
            (equation.target == BY_ONE || equation.target == BY_ONE_MINUS_SRC_ALPHA ||
             equation.target == BY_ONE_MINUS_SRC_COLOR));
}

bool render_state_of(const Shader *pass, const uint32_t *numbers, RenderState *state,
                     arc_error *error) {
    uint8_t values[SETTING_COUNT];
    if (!read_settings(pass, numbers, values, error))
        return false;
    BlendEquation equation = {values[SOURCE_FACTOR], values[TARGET_FACTOR], values[OPERATION],
                              values[COLOR_MASK]};
    // The shader's kernel can weigh its result by alpha itself.
    const bool is_straight =
                   equation.source == BY_SRC_ALPHA && equation.operation == JOIN_ADD &&
                   (equation.target == BY_ONE || equation.target == BY_ONE_MINUS_SRC_ALPHA),
               is_plain = equation.operation == JOIN_ADD && (equation.channels | 1) == ALL_CHANNELS;
    equation.source = is_straight ? BY_ONE : equation.source;
    Compositing compositing = {BLEND_BY_EQUATION,
                               is_straight ? ALPHA_STRAIGHT : ALPHA_PREMULTIPLIED};
    if (is_plain && is_straight && equation.target == BY_ONE_MINUS_SRC_ALPHA)
        compositing.blend = BLEND_NORMAL;
    else if (is_plain && equation.source == BY_ONE && equation.target == BY_ZERO)
        compositing = (Compositing){BLEND_NORMAL, ALPHA_IGNORED};
    *state =
        (RenderState){compositing, equation,
                      compositing.blend == BLEND_BY_EQUATION && !keeps_screen_under_zeros(equation),
                      values[CULLING]};
    return true;
}
