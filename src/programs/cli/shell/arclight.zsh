#compdef arclight
# Zsh completion for arclight. It reads the program's own help, so it cannot fall behind.

local -a choices
if (( CURRENT == 2 )); then
    choices=("${(@f)$($words[1] --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\)  *\(.*\)/\1:\2/p')}")
    _describe command choices
elif [[ $words[CURRENT] == -* ]]; then
    choices=("${(@f)$($words[1] $words[2] --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\) [^ ]*  *\(.*\)/\2:\3/p')}")
    _describe option choices
else
    case $words[2]:$words[CURRENT-1] in
    init:init) compadd ring sweep bar saber saber_set hud pixel_saber pixel_hud; _files -g '*.(gdshader|shader|frag|glsl|hlsl|fx|mat|tscn|tres)' ;;
    init:--dialect) compadd godot3 godot4 glsl hlsl unity ;;
    render:--format) compadd png apng gif webp raw ;;
    atlas:--format) compadd json godot3 godot4 libgdx css unity ;;
    *:--compression) compadd fast default small ;;
    *:--isa) compadd $($words[1] info | sed -n 's/^isa: //p') ;;
    *) _files ;;
    esac
fi
