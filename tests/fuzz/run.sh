#!/usr/bin/env bash
# usage: run.sh FUZZER TARGET [LIBFUZZER FLAGS...]
# Runs one target from a fresh corpus: the example scenes, and a few lines in its own syntax.
set -euo pipefail
fuzzer=$1 target=$2
work=$fuzzer-$target
rm -rf "$work"
mkdir -p "$work/corpus"

case $target in
scene) for file in scenes/*.json src/programs/cli/templates/*.json tests/fuzz/*.json; do cp "$file" "$work/corpus/${file//\//_}"; done ;;
set) seeds=('hp.amount=0.5' $'left.p0=[0,0,3]\nleft.p1=[9,9]' 'layers.1.rect=[0,0,1e6,1e-9]' $'duel.trail=0.1\nleft.rotation={"from":[0,0,0],"to":[0,0,0,0]}' 'hp.size={"follow":"amount","duration":1}'
    $'duel.clash={"distance":9}\nleft.crackle=1\nduel.solid_shadows=1' $'anchor=left.tip\nleft.taper=1e-4\nleft.flash=9'
    $'params.k=3\nrow.skew=[40,-60]' $'part.params.level==up * i\npart.fit=contain' $'panel.slice_mode=tile\npanel.scale=1e-3' $'row.shadow.blur=30\nrow.invert_mask=true' 'include=../tests/support/component.json' 'params.v={"follow":"=[up,t]","duration":1}') ;;
expression) seeds=('mix(#f80, [v, k, 1], up).a' 'k > 1 && !frame ? pow(-k, 3) : sin(1e9 * t) % 0' 'vec4(random(v, k)) / hp.amount' 'layers.3.shadow.offset.yx * smoothstep(0, width, pi)') ;;
color) seeds=('#12345678' 'RebeccaPurple' 'cubic-bezier(.1,-2,0.5,3)' '0,5:9:2,12:') ;;
pattern) seeds=('out/{scene}_{variant}/%04d.png' '{variant}/' 'a.{frame}.raw' '-') ;;
path) seeds=('M2 2 H20 V9 L5 14z m1,1 h3v3l-.5.5Z' 'M0 9C9-9 30 30 9 2s4 4 1e1 0Q1 1 5 5t9 0T2 2' 'M4 8a5 3 30 109 1A1e6 1e-9 0 0 1 4 8.1' 'M{k} 0L{k * 9:.1f} 9 -1e6 1e6zM5 5h0') ;;
text) seeds=('{k:+08,.2f} / {{100}}' $'{name}\r\n{k > 0 ? t : 1e15:.0%}' '=name' 'שָׁלוֹם (12) لا é fi' 'tnum, -liga "kern" off salt[1:2]={frame}, ss01 1') ;;
table) seeds=($'time,x,y,c\n0,1.5,-2,red\n0.05,1e3,50%,#123' $'\xef\xbb\xbfTake\r\n\r\nFrame;X;Y;C\r\n1;"0,5";\xe2\x88\x922;1,234\r\n2;;;TRUE' $'x\ty\tc\tnote\n1\t2\t3\t"a ""b""\nc"\n') ;;
font) PYTHONPATH=tests/helpers "${PYTHON:-/usr/bin/python3}" -B tests/fuzz/font_seeds.py "$work/corpus" ;;
picture) PYTHONPATH=tests/helpers "${PYTHON:-/usr/bin/python3}" -B tests/fuzz/picture_seeds.py "$work/corpus" ;;
hlsl) cp tests/shaders/hlsl/*.{fx,shader} tests/support/random.shader scenes/unity/Assets/UI/*.shader "$work/corpus" ;;
mat) cp scenes/unity/Assets/UI/*.mat "$work/corpus" && cp -R scenes/unity/* "$work" ;;
svg) cp scenes/godot/art/*.svg tests/support/godot/*.svg "$work/corpus" ;;
tscn) (cd "$work" && PYTHONPATH=$OLDPWD/tests:$OLDPWD/tests/helpers "${PYTHON:-/usr/bin/python3}" -B "$OLDPWD/tests/fuzz/tscn_seeds.py") ;;
shader) cp tests/shaders/g*/*.{shader,gdshader,frag} tests/support/random.{gdshader,frag} tests/fuzz/*.frag \
        tests/shaders/variety.* "$work/corpus"
    cp tests/shaders/*/*.gdshaderinc "$work" ;;
esac
for i in "${!seeds[@]}"; do printf '%s' "${seeds[i]}" >"$work/corpus/$i"; done

# Every quoted word of the field tables, and some awkward numbers.
scene_words() {
    grep -rhoE 'FIELD\([A-Za-z]+, [a-z_0-9]+' src | sed 's/.*, \(.*\)/"\1"/'
    grep -rhoE '"[a-z_]+"' src/scene src/draw/layers src/draw/kernel src/draw/compile
    printf '"%s"\n' 1e6 -1e6 1e-30 1e300 '{scene}' '{variant}' '{frame}'
}
# Every word that the compiler quotes, and every word of the seeds.
shader_words() {
    { grep -rhoE '"[^"]+"' src/shader && cat "$work"/corpus/*; } | grep -oE '#?[A-Za-z_][A-Za-z_0-9]{1,40}' | sed 's/.*/"&"/'
    printf '"%s"\n' 1e38 2147483647 -1 0u '[9999]' '##' 'if (UV.x > 0.5) ' 'while (true) ' 'break;' 'continue;' 'return;'
}
# Every word that a folder quotes, and some awkward numbers.
quoted_words() {
    grep -rhoE '"[^"]+"|PROPERTY\([A-Za-z]+, [a-z_]+' "$@" | grep -oE '[A-Za-z_][A-Za-z_0-9/-]{2,40}' | sed 's/.*/"&"/'
    printf '"%s"\n' 1e6 -1e6 1e-30 1e300 inf nan 2147483647 -1 '50%'
}
case $target in
shader | hlsl) shader_words ;;
mat) quoted_words src/unity ;;
tscn) quoted_words src/godot src/draw/layers/godot ;;
svg) quoted_words src/picture/svg ;;
*) scene_words ;;
esac | sort -u >"$work/words"

FUZZ_WORK=$(realpath "$work") FUZZ_TARGET=$target "$fuzzer" "$work/corpus" -dict="$work/words" -max_len=4096 -timeout=60 \
    -artifact_prefix="$work/" "${@:3}" 2>"$work/log" || {
    tail -n 60 "$work/log"
    exit 1
}
echo "$target: $(tail -n 1 "$work/log")"
