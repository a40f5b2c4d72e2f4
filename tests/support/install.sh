#!/usr/bin/env bash
# Installs the last commit as its users would, from a clone and from the package, and uses it
# outside the checkout. Installing the package needs root or sudo; it is removed again.
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
same() { [ "$1" = "$2" ] || { echo "expected \"$2\", got \"$1\"" >&2 && exit 1; }; }

git clone -q . "$work/clone"
unset MAKEFLAGS BUILD
export CFLAGS=-O1 # speed is not judged here
make -s -C "$work/clone" -j"$(nproc)" install PREFIX="$work/prefix"
make -s -C "$work/clone" dist deb
version=$("$work/prefix/bin/arclight" --version | cut -d' ' -f2)
tar -tzf "$work/clone/build/arclight-$version.tar.gz" "arclight-$version/Makefile"

# The demo's page has an animation of every clip.
make -s -C "$work/clone" demo 2>/dev/null | tail -n 1 | grep -q out/index.html
(
    cd "$work/clone/out"
    clips=$("$work/prefix/bin/arclight" validate ../scenes --recursive 2>&1 | grep -o '[0-9]* clips')
    same "$(sed -n 's/^<img src="\([^"]*\)".*/\1/p' index.html | xargs grep -l acTL | wc -l) clips" "$clips"
)

# usage: use PREFIX
use() {
    local flags static symbols example=$work/clone/docs/examples/embed.c
    cd "$(mktemp -d -p "$work")"
    "$1/bin/arclight" init ring >ring.json
    "$1/bin/arclight" render ring.json -o out/
    test -s out/ring_0100.png
    grep -q Bitstream "$1/share/doc/arclight/notices/fonts-dejavu-core"
    "$1/bin/arclight" schema | cmp - "$1/share/arclight/scene.schema.json"
    same "$(MANPATH=$1/share/man MANWIDTH=120 man --warnings arclight 2>&1 | grep -c -e '--golden DIR' -e warning)" 1

    read -ra flags < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs arclight)
    read -ra static < <(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs --static arclight)
    cc -Wall -Wextra -Wpedantic -Werror -o shared "$example" "${flags[@]}"
    c++ -Wall -Wextra -Wpedantic -Werror -o c++ -x c++ "$example" "${flags[@]}"
    cc -o static "$example" "${static[@]/#-larclight/-l:libarclight.a}"
    for program in shared c++ static; do
        same "$(LD_LIBRARY_PATH=$1/lib "./$program")" "$version: right ff00ff00, left 33000000"
    done
    # The change covers the blocks from the start of the fill, at 8, to its old end, at 96.
    cc -Wall -Wextra -Wpedantic -Werror -o live "${example%/*}/live.c" "${flags[@]}"
    same "$(LD_LIBRARY_PATH=$1/lib ./live)" "hp 0.75: 256 columns copied, 72 filled
hp 0.625: 88 columns copied, 60 filled
hp 0.625: 0 columns copied, 60 filled"
    same "$(objdump -p shared | grep -c 'NEEDED *libarclight.so.1$')" 1
    symbols=$(nm -D --defined-only "$1/lib/libarclight.so" && nm -g --defined-only "$1/lib/libarclight.a")
    same "$(awk 'NF == 3 && $3 !~ /^arc_/ { print $3 }' <<<"$symbols")" ''

    same "$(bash -c 'source "$1/share/bash-completion/completions/arclight"; COMP_WORDS=(arclight check --gol)
        COMP_CWORD=2; _arclight "$1/bin/arclight"; echo "${COMPREPLY[*]}"' - "$1")" --golden
    same "$(cat "$1/share/bash-completion/completions/arclight" "$1"/share/zsh/*/_arclight |
        grep -c 'init:--dialect.*godot3 godot4 glsl hlsl unity')" 2
    same "$(zsh -fc '_describe() { print -l -- ${choices%%:*} }; words=($1/bin/arclight check --); CURRENT=3
        source $1/share/zsh/*/_arclight([1])' - "$1" | grep -cx -e --golden -e --update)" 2
}

use "$work/prefix"
make -s -C "$work/clone" uninstall PREFIX="$work/prefix"
same "$(find "$work/prefix" ! -type d)" ''

as_root dpkg -i "$work"/clone/build/arclight_*.deb
trap 'as_root dpkg -r arclight; rm -rf "$work"' EXIT
use /usr
echo "Installed and used from a clone and from the package."
