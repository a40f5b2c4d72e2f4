#!/usr/bin/env bash
# Compiles every source for both kinds of Mac through macos.mk, with warnings as errors. zig has
# Apple's headers of the C library, and Debian's headers stand in for Homebrew's. Nothing is linked.
# usage: macos.sh BUILD ZIG
set -euo pipefail
build=$1 zig=$2
brew=$(realpath -m "$build/macos/homebrew")
mkdir -p "$brew/include"
for name in civetweb.h csv.h expat.h expat_external.h gif_lib.h jerror.h jmorecfg.h jpeglib.h libdeflate.h unilbrk.h unistring unitypes.h utf8proc.h webp yaml.h zconf.h zlib.h; do
    ln -sfn "/usr/include/$name" "$brew/include/$name"
done
ln -sfn "/usr/include/$(gcc -print-multiarch)/jconfig.h" "$brew/include"
# Apple's make is too old for these.
if grep -nE '^\.ONESHELL|\$\(file |!=|::=|&:|^(private|undefine) ' Makefile src/packaging/*.mk tests/tests.mk tests/ports/ports.mk; then
    exit 1
fi
# Unlike Apple's clang, zig must be told that AVX-512 has vectors of 512 bits.
avx512="$(sed -n 's/^FLAGS_avx512 := //p' Makefile) -mevex512"
# The search for packages is skipped, since zig leaves a file behind when it reads standard input.
for cpu in aarch64 x86_64; do
    ZIG_GLOBAL_CACHE_DIR=$build/macos/zig ZIG_LOCAL_CACHE_DIR=$build/macos/zig \
        "${MAKE:-make}" -s --old-file=packages BUILD="$build/macos/$cpu" CC="$zig cc -target $cpu-macos" CFLAGS='-O1 -Werror' \
        HOMEBREW_PREFIX="$brew" STB=/usr/include/stb FLAGS_avx512="$avx512" \
        DEFAULT_FONT=/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf \
        GODOT_FONT=/usr/share/fonts/truetype/open-sans/OpenSans-Semibold.ttf objects
    echo "$cpu-macos: $(find "$build/macos/$cpu" -name '*.o' | wc -l) objects"
done
