// The three lists in which a Unity texture's .meta names its sprites. Each starts after its key.
#pragma once

#include "jobs/atlas/atlas.h"
#include "jobs/atlas/metadata/earlier_file.h"
#include "unity/yaml.h"

// Keeps each sprite's nine-slice borders, which the user sets in Unity.
void unity_read_borders(const Yaml *sprites, EarlierFile *file);
void unity_add_sprites(const Atlas *atlas, int page, const Map *borders, Buffer *out);
void unity_add_names_by_id(const Atlas *atlas, int page, Buffer *out);
void unity_add_ids_by_name(const Atlas *atlas, int page, Buffer *out);
// 32 hex digits that depend on the name alone.
void unity_add_guid(const char *name, Buffer *out);
