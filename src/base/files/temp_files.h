// The files that base/files/output.c has created and not yet named. They are listed for the whole
// process, so that a program which must end at once can still leave none behind.
#pragma once

#include "base/system/system.h"

// As os_create, os_rename and os_remove.
int temp_create(const char *path, const char *like);
bool temp_rename(const char *from, const char *to);
bool temp_remove(const char *path);

// What lies between these two is done either wholly or not at all when the process ends. They nest.
void temp_begin_step(void);
void temp_end_step(void);

// Removes them all, and halts for good any thread that begins a step. It returns false, and is to
// be called again, while one is still within a step. A signal's handler may call it.
bool temp_abandon_all(void);
