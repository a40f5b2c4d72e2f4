#!/bin/sh
# Runs a Windows program, in a Wine of this checkout's own.
# It needs Wine's preloader: without it the heap now and then lands on an address that Windows
# reserves, and Wine exits with 1.
# usage: wine.sh BUILD PROGRAM [ARGUMENT...]
export WINEPREFIX="$1/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# Wine reads names and arguments by the locale.
export LC_ALL=C.UTF-8
shift
mkdir -p "$WINEPREFIX"
# The first program starts Wine's services, which would keep its pipes open. They stay for a minute.
if wineserver -p60 </dev/null >/dev/null 2>&1; then
    wineboot </dev/null >/dev/null 2>&1
fi
exec wine "$@"
