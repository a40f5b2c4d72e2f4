// Numbers inside text, in any locale.
#pragma once

// Reads one without a sign, such as 12, .5 or 1e-3. Returns its end, or NULL if there is none.
const char *parse_decimal(const char *text, double *number);
