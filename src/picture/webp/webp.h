#pragma once

#include <stdbool.h>

bool is_animated_webp(const char *path);
