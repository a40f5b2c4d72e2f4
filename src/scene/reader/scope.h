// Finding the params and the other nodes of a place's scope.
#pragma once

#include "scene/reader/reader.h"

// The value that the component's layer gives it, or else the file's own. NULL if not declared.
const Place *find_param(Reader *reader, const Place *user, const char *name);
// Follows "=name" from param to param. Any other place is returned as it is.
const Place *follow_aliases(Reader *reader, const Place *place);
// The same, for a path or a choice, which no later value of the param can change.
const Place *resolve_text(Reader *reader, const Place *place);
// Marks a param so, and those that it leads to.
void fix_param(Reader *reader, const Place *param);
const char *without_params_prefix(const char *name);

// An item or member of `holder`, as `user` sees it: of a repeat around both, the same copy.
const Place *place_seen_from(Reader *reader, const Place *user, const Place *holder, int index);
