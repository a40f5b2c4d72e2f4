#!/usr/bin/env bash
# What the last release stored and built must work with today's program and library.
# usage: release.sh BUILD VERSION
set -euo pipefail
release=817a43d
build=$(realpath "$1")
version=$2
if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
    echo "The history lacks the release's commit $release: use a full clone, or git fetch --unshallow." >&2
    exit 1
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git archive "$release" | tar -xC "$work"
cd "$work"

"$build/arclight" check scenes --golden golden

ln -s "$build/libarclight.so.$version" libarclight.so.1
cc -Iinclude -o embed docs/examples/embed.c libarclight.so.1
diff <(LD_LIBRARY_PATH=$work ./embed) - <<<"$version: right ff00ff00, left 33000000"
echo "The goldens and the header of $release still work."
