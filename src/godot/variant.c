#include "godot/variant.h"

#include <string.h>

static const Variant NOTHING = {VARIANT_NULL, .count = 0};

const Variant *entries_find(Entries entries, const char *key) {
    for (int i = entries.count - 1; i >= 0; i--)
        if (strcmp(entries.items[i].key, key) == 0)
            return &entries.items[i].value;
    return &NOTHING;
}

const Variant *dictionary_find(const Variant *dictionary, const char *key) {
    for (int i = dictionary->type == VARIANT_DICTIONARY ? dictionary->count : 0; i > 0; i -= 2)
        if (strcmp(variant_text(&dictionary->items[i - 2]), key) == 0)
            return &dictionary->items[i - 1];
    return &NOTHING;
}

int variant_numbers(const Variant *value, const double **numbers) {
    const bool has_many = value->type == VARIANT_NUMBERS;
    *numbers = has_many ? value->numbers : &value->number;
    return has_many ? value->count : variant_is_number(value);
}

bool variant_is_empty(const Variant *value) {
    if (value->type == VARIANT_TEXT)
        return !*value->text;
    return !variant_is_number(value) && value->type != VARIANT_RESOURCE && value->count == 0;
}
