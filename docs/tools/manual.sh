#!/bin/sh
# usage: manual.sh ARCLIGHT markdown|man
# Prints docs/cli.md or the man page. Both are the program's own help.
set -eu
arclight=$1 format=$2

# usage: section TITLE [COMMAND]
section() {
    title=$1
    shift
    if [ "$format" = man ]; then
        printf '.SH %s\n.nf\n' "$(echo "$title" | tr '[:lower:]' '[:upper:]')"
        "$arclight" "$@" --help | sed 's/\\/\\e/g; s/-/\\-/g; s/^/\\\&/'
        echo .fi
    else
        printf '\n## %s\n\n~~~text\n%s\n~~~\n' "$title" "$("$arclight" "$@" --help)"
    fi
}

if [ "$format" = man ]; then
    printf '.TH ARCLIGHT 1 "" "%s"\n.SH NAME\n' "$("$arclight" --version)"
    printf '%s\n' 'arclight \- render gauges, lightsabers and shaders for games'
else
    cat <<'END'
# Command line

<!-- Generated from the program's help by `make docs`. -->

Messages, summaries and progress go to standard error. The progress bar and colour appear only on
a terminal, and `NO_COLOR` turns colour off. A flag's value may follow a space or `=`.
END
fi
section Overview
for command in $("$arclight" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    section "$command" "$command"
done
