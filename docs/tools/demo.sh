#!/bin/sh
# usage: demo.sh ARCLIGHT FOLDER
# Writes FOLDER/index.html, with every clip of scenes/ as an animation in FOLDER/motion.
set -eu
arclight=$1 out=$2
mark='<title>arclight examples</title>'
if [ -e "$out/index.html" ] && ! grep -qF "$mark" "$out/index.html"; then
    echo "$out/index.html is another page: move it away" >&2
    exit 1
fi

as_text() { printf '%s' "$1" | sed 's/&/\&amp;/g; s/</\&lt;/g; s/"/\&quot;/g'; }
as_address() { as_text "$1" | sed 's/%/%25/g; s/#/%23/g; s/?/%3F/g'; }

# usage: show SCENE
show() {
    folder=motion/${1#scenes/}
    # A clip that plays once would have ended before anyone scrolls to it.
    if grep -q '"loop"' "$1"; then set -- "$1"; else set -- "$1" --set animation.loop=true; fi
    "$arclight" render "$@" --quiet --format apng --compression fast -o "$out/$folder/" >&2
    printf '<section><h2>%s</h2>\n' "$(as_text "$1")"
    for file in "$out/$folder"/*; do
        name=${file##*/}
        printf '<img src="%s" alt="%s" loading="lazy">\n' "$(as_address "$folder/$name")" "$(as_text "$name")"
    done
    echo '</section>'
}

page=$(
    cat <<END
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
$mark
<style>
body { display: flex; flex-wrap: wrap; gap: 12px; margin: 12px; font: 14px system-ui; color: #e6e8ee; background: #15161b }
header { width: 100% }
section { flex: auto; min-width: 0; padding: 12px; text-align: center; background: #23262f }
h2 { margin: 0 0 8px; font: 13px monospace }
img { max-width: 100%; vertical-align: middle }
</style>
<header><h1>arclight examples</h1>To change one as it plays, run <code>arclight preview scenes/ --recursive</code>.</header>
END
    grep -rl --include='*.json' '"layers"' scenes | sort | while IFS= read -r scene; do show "$scene"; done
)
printf '%s\n' "$page" >"$out/index.html"
