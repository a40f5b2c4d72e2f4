// Reading a scene's layers into a tree: groups, masks, the copies of a repeat, and components.
#pragma once

#include "draw/compile/clip.h"
#include "scene/reader/reader.h"

// What is kept of a node until the clip's length is known.
typedef struct LayerOrigin {
    const Place *place;
    double last_key; // when its last key, or one that it depends on, is
} LayerOrigin;

// Zero it, then set the reader.
typedef struct TreeReader {
    Reader *reader;
    Buffer nodes, origins; // LayerNode, and a LayerOrigin for each
    Trie *originals;       // the first copy of each layer, by its position
    Trie *documents;       // of components, by file and variant
    Trie *checked;         // the layers whose components' params have been read
    int layers_read;
    int part_count;
    Playback playback; // the longest of any layer
    Buffer *warnings;  // the clip's
} TreeReader;

// Adds the layers of a file whose top level has been read.
void read_tree(TreeReader *tree, const Scope *scope, const Settings *settings);
void tree_reader_free(TreeReader *tree);
