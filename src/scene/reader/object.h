// Reading whole objects, with the objects and lists in them.
#pragma once

#include "scene/reader/reader.h"

Animated read_animated(Reader *reader, const FieldTable *table, const Place *place);
// A field with the limit and the default that its `ceiling` gives it in one object.
Field field_under_ceiling(Reader *reader, const FieldTable *table, Field field,
                          const Place *object);
// The table of a field's members or items in one object, or NULL if it has none.
const FieldTable *table_within(Reader *reader, const FieldTable *table, const Field *field,
                               const Place *object);
