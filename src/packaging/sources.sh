#!/usr/bin/env bash
# Fetches source packages of one Debian release for the cross builds, with their security updates.
# It needs no root, and leaves the system's own list of sources alone. Each package lands in
# FOLDER/NAME, and its archives in FOLDER/NAME.files.
# usage: sources.sh FOLDER RELEASE NAME...
set -euo pipefail
folder=$1 release=$2
shift 2

# The mirror that the system's own apt has for one of Debian's archives.
# usage: system_mirror LABEL VARIABLE
system_mirror() {
    apt-get indextargets --format "\$(REPO_URI)" 'Origin: Debian' "Label: $1" | sed -n 1p | grep . || {
        echo "apt knows no mirror of $1. Run apt-get update, or name one with $2=" >&2
        return 1
    }
}

state=$folder/apt/$release
apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state/cache" -o "APT::Sandbox::User=$(id -un)")

update() {
    local main security
    main=${DEBIAN_MIRROR:-$(system_mirror Debian DEBIAN_MIRROR)}
    security=${DEBIAN_SECURITY_MIRROR:-$(system_mirror Debian-Security DEBIAN_SECURITY_MIRROR)}
    mkdir -p "$state/lists/partial"
    printf 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' \
        "$main" "$release" "$security" "$release-security" >"$state/sources.list"
    tac "$state/sources.list" >"$state/reversed.list"
    # By default an archive that cannot be reached is only a warning, and its fixes would be lacking.
    "${apt[@]}" --error-on=any update
}

# Of a version that both archives list, apt asks the first only, which may have dropped its files.
download() {
    "${apt[@]}" source --only-source --download-only "$1" 2>/dev/null ||
        "${apt[@]}" -o "Dir::Etc::SourceList=$state/reversed.list" source --only-source --download-only "$1"
}

cd "$folder"
is_updated=
for name; do
    [ ! -d "$name" ] || continue
    [ -n "$is_updated" ] || update
    is_updated=yes
    rm -rf "$name.files" "$name.new"
    mkdir "$name.files"
    (cd "$name.files" && download "$name" >/dev/null)
    echo "got  $(basename "$name".files/*.dsc .dsc)"
    # apt has checked the files against the signed index.
    dpkg-source -q --no-check --no-copy -x "$name".files/*.dsc "$name.new" >/dev/null
    mv "$name.new" "$name"
done
