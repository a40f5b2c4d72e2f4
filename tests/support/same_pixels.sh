#!/usr/bin/env bash
# Renders the same random scenes with every compiler, system, instruction set and thread count at hand,
# and fails at the first seed whose pixels differ. FIRST and SEEDS choose the scenes.
set -euo pipefail
build=$1 first=${FIRST:-0} seeds=${SEEDS:-150}
reference=$build/same_pixels.reference hashes=$build/same_pixels.hashes
mkdir -p "$build"
rm -f "$reference" "$reference.pictures"

# usage: compare NAME CC CFLAGS [EMULATOR]
compare() {
    local folder=$build/$1
    [ "$1" != default ] || folder=$build
    local program=("${@:4}" "$folder/same_pixels") isas threads=8 count=$seeds
    [ $# -eq 3 ] || count=$(((seeds + 2) / 3)) # emulation is slow
    "${MAKE:-make}" -s BUILD="$folder" CC="$2" CFLAGS="$3" "$folder/same_pixels"
    "${program[@]}" --file tests/support/pictures/all.json >"$hashes"
    [ -f "$reference.pictures" ] || cp "$hashes" "$reference.pictures"
    printf '%-14s JPEG and WebP, hash %s\n' "$1" "$(cat "$hashes")"
    cmp "$reference.pictures" "$hashes"
    isas=$("${program[@]}" --isas)
    for isa in $isas; do
        "${program[@]}" "$isa" "$threads" "$first" "$count" >"$hashes"
        [ -f "$reference" ] || cp "$hashes" "$reference"
        printf '%-14s %-7s threads %s, scenes %s, hash %s\n' "$1" "$isa" "$threads" "$count" \
            "$(cksum <"$hashes")"
        if ! head -n "$count" "$reference" | cmp -s - "$hashes"; then
            seed=$(awk 'NR == FNR { want[$1] = $0; next } want[$1] != $0 { print $1; exit }' "$reference" "$hashes")
            echo "Seed $seed differs. Replay it with FIRST=$seed SEEDS=1 make test-same-pixels," >&2
            echo "and see the scene with $build/same_pixels --show $seed [tree]" >&2
            exit 1
        fi
        threads=$((9 - threads))
    done
}

# The interpreter gives the reference, and then shaders are native code wherever they can be.
ARCLIGHT_JIT=never compare default "${CC:-cc}" "${CFLAGS:--O3}"
export ARCLIGHT_JIT=always
compare clang clang '-O3 -Werror'
# What a packager might pass: it must not switch on fused multiply-adds or fast math.
compare gcc-native gcc '-Ofast -march=native -ffp-contract=fast'
if [ "$(uname -m)" = x86_64 ]; then
    compare aarch64-gcc aarch64-linux-gnu-gcc '-O3 -Werror' qemu-aarch64
    compare aarch64-clang 'clang --target=aarch64-linux-gnu' '-O3 -Werror' qemu-aarch64
    compare windows x86_64-w64-mingw32-gcc-posix '-O3 -Werror'
    compare wasm emcc '-O3 -Werror'
fi
echo "The same pixels in all of these."
