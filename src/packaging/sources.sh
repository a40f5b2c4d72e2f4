#!/usr/bin/env bash
# Fetches Debian's source packages for the cross builds. It needs no root, and leaves the system's
# own list of sources alone. Each package lands in FOLDER/NAME, and its archives in FOLDER/NAME.files.
# usage: sources.sh FOLDER NAME...
set -euo pipefail
folder=$1
shift
mirror=${DEBIAN_MIRROR:-http://deb.debian.org/debian}
# libraries.mk names the files of this release's versions.
release=bookworm

mkdir -p "$folder/apt/lists/partial"
cd "$folder"
echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main" >apt/sources.list
apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt/cache" -o "APT::Sandbox::User=$(id -un)")
is_updated=
for name; do
    [ ! -d "$name" ] || continue
    [ -n "$is_updated" ] || "${apt[@]}" update
    is_updated=yes
    echo "fetch $name"
    rm -rf "$name.files" "$name.new"
    mkdir "$name.files"
    (cd "$name.files" && "${apt[@]}" source --only-source --download-only "$name" >/dev/null)
    # apt has checked the files against the signed index.
    dpkg-source -q --no-check --no-copy -x "$name".files/*.dsc "$name.new" >/dev/null
    mv "$name.new" "$name"
done
