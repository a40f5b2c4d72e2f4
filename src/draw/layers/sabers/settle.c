#include "draw/layers/sabers/settle.h"

#include "base/suggest.h"
#include "draw/layers/sabers/fit.h"
#include "draw/layers/sabers/ignition.h"

static bool link_parent(Sabers *sabers, int index, arc_error *error) {
    Blade *blade = (Blade *)blade_at(sabers, index);
    blade->parent_index = find_parent(sabers, index);
    if (blade->parent_index == NO_PARENT) {
        Suggestion suggestion = {.word = blade->parent};
        for (int i = 0; i < sabers->blades.count; i++)
            if (blade_at(sabers, i)->id && i != index)
                suggestion_offer(&suggestion, blade_at(sabers, i)->id);
        fail(error, ARC_BAD_INPUT, NULL,
             "the parent of blade %d, \"%.100s\", is no other blade here", index, blade->parent);
        return hint(error, "%s",
                    *suggestion.known ? suggestion_text(&suggestion) : "give that blade an \"id\"");
    }
    const Blade *parent = blade_at(sabers, blade->parent_index);
    if (parent->parent) {
        fail(error, ARC_BAD_INPUT, NULL, "the parent of blade %d has a parent itself", index);
        return hint(error, "make one blade the parent of all the others of its saber");
    }
    if (blade->position.weight != 0) {
        fail(error, ARC_BAD_INPUT, NULL, "blade %d has a parent, but a position in pixels", index);
        return hint(error, "write [x, y, z], in metres from the parent's base");
    }
    inherit_button(blade, parent);
    return true;
}

bool sabers_settle(const Animated *layer, const Timeline *timeline, Layer *stored, Layer *scratch,
                   Arena *arena, arc_error *error) {
    (void)scratch;
    (void)arena;
    Sabers *sabers = (Sabers *)stored;
    if (has_clashes(sabers) && sabers->blades.count > MAX_CLASHING_BLADES) {
        fail(error, ARC_BAD_INPUT, NULL, "%d blades are over the limit of %d for \"clash\"",
             sabers->blades.count, MAX_CLASHING_BLADES);
        return hint(error, "put those that do not meet in another layer");
    }
    for (int i = 0; i < sabers->blades.count; i++)
        if (blade_at(sabers, i)->parent && !link_parent(sabers, i, error))
            return false;
    sabers->window = NO_EXTENT;
    return sabers->camera.fit == FIT_NOTHING || fit_window(layer, timeline, &sabers->window, error);
}

Extent *sabers_shared_extent(Layer *stored) {
    Sabers *sabers = (Sabers *)stored;
    return sabers->camera.fit == FIT_VARIANTS ? &sabers->window : NULL;
}
