# shellcheck shell=bash
# Bash completion for arclight. It reads the program's own help, so it cannot fall behind.

_arclight() {
    local word=${COMP_WORDS[COMP_CWORD]} choices=
    if ((COMP_CWORD == 1)); then
        choices=$("$1" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
    elif [[ $word == -* ]]; then
        choices="--help $("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p')"
    else
        case ${COMP_WORDS[1]}:$3 in
        init:init) choices='ring sweep bar saber saber_set hud pixel_saber pixel_hud' ;; # or else files, by -o default
        init:--dialect) choices='godot3 godot4 glsl hlsl unity' ;;
        render:--format) choices='png apng gif webp raw' ;;
        atlas:--format) choices='json godot3 godot4 libgdx css unity' ;;
        *:--compression) choices='fast default small' ;;
        *:--isa) choices=$("$1" info | sed -n 's/^isa: //p') ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _arclight arclight
