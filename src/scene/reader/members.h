// Checking an object's members against its table, before their values are read.
#pragma once

#include "scene/reader/reader.h"

// The table that its "type" names, if `table` has kinds. `index` is which.
const FieldTable *read_kind(Reader *reader, const FieldTable *table, const Place *place,
                            int *index);
// Refuses a member that the table lacks. `has_type` allows "type".
void check_keys_known(Reader *reader, const FieldTable *table, bool has_type, const Place *place);
// The member that gives a field; its node is NULL if none does. Of two exclusive ones, an override
// beats the scene's own. Refuses the lack of a field that is required, or that another requires.
Place find_member(Reader *reader, const FieldTable *table, const Field *field, const Place *object);
// An override cannot change one part of a vector or list that the scene leaves out.
void check_whole_given(Reader *reader, const Field *field, const Place *place);
// Its length, and that its ids differ.
void check_list(Reader *reader, const Field *field, const Place *place);
// The table, this one or one inside it, that has a field of that name, or NULL.
const FieldTable *find_owner(const FieldTable *table, const char *name);
