#!/bin/sh
# Usage: dependencies.sh check|install GROUP...
# Looks for the things themselves, not for packages, so a copy from any source counts.
set -eu

# Each line: how to look for it, what to look for, and its package for apt, dnf, apk and Homebrew.
# A dash stands where there is none to install. With one package, it is conda-forge's.
needs() {
    case $1 in
    build) echo 'compiler cc gcc gcc gcc -
        header stdio.h libc6-dev glibc-devel musl-dev -
        header cjson/cJSON.h libcjson-dev cjson-devel cjson-dev cjson
        header csv.h libcsv-dev libcsv-devel - libcsv
        header muParserDLL.h libmuparser-dev muParser-devel muparser-dev muparser
        header png.h libpng-dev libpng-devel libpng-dev libpng
        header expat.h libexpat1-dev expat-devel expat-dev expat
        header zlib.h zlib1g-dev zlib-devel zlib-dev zlib
        header zstd.h libzstd-dev libzstd-devel zstd-dev zstd
        header pcre2.h libpcre2-dev pcre2-devel pcre2-dev pcre2
        header yaml.h libyaml-dev libyaml-devel yaml-dev libyaml' ;;
    plots) echo 'program gnuplot gnuplot-nox gnuplot-minimal gnuplot gnuplot' ;;
    test) echo 'header cmocka.h libcmocka-dev libcmocka-devel cmocka-dev cmocka
        program bash bash bash bash bash
        program python3 python3 python3 python3 python
        pytest collect-only python3-pytest python3-pytest py3-pytest pytest
        pytest numprocesses python3-pytest-xdist python3-pytest-xdist py3-pytest-xdist optional
        program node nodejs nodejs nodejs node
        program parallel parallel parallel parallel parallel
        program pkg-config pkg-config pkgconf-pkg-config pkgconf pkgconf
        program c++ g++ gcc-c++ g++ -' ;;
    pages) echo 'program chromium chromium - - -
        program chromedriver chromium-driver - - -
        program firefox-esr firefox-esr - - -
        program geckodriver geckodriver
        module selenium python3-selenium - - -
        apart gnuplot-6 gnuplot=6' ;;
    peers) echo 'program c++ g++ gcc-c++ g++ -
        program python3 python3 python3 python3 python
        program /usr/bin/time time time - -
        header boost/graph/astar_search.hpp libboost-graph-dev boost-devel boost-dev boost' ;;
    fuzz) echo 'program clang clang clang clang -
        runtime fuzzer libclang-rt-dev compiler-rt compiler-rt -' ;;
    lint) echo 'program clang-format clang-format - - -
        program clang-tidy clang-tidy - - -
        program cppcheck cppcheck - - -
        program shellcheck shellcheck - - -
        program black black - - -
        program pyflakes3 pyflakes3 - - -
        program mypy mypy - - -
        module selenium python3-selenium - - -
        program biome biome=2.4.10
        program actionlint actionlint' ;;
    portability) echo 'program zig zig=0.15' ;;
    package) echo 'program dpkg-shlibdeps dpkg-dev - - -' ;;
    package-tests) echo 'program lintian lintian - - -
        program zsh zsh zsh zsh zsh
        program javac default-jdk-headless - - -
        module numpy python3-numpy - - -' ;;
    *) echo "dependencies.sh: no group '$1'" >&2 && exit 2 ;;
    esac
}

present() {
    # shellcheck disable=SC2086 # CC and CPPFLAGS may hold several words
    case $1 in
    compiler) ${CC:-cc} --version ;;
    program) command -v "$2" ;;
    apart) test -d "$TOOLS-$2/bin" ;;
    pytest) "$(command -v pytest-3 || echo pytest)" --help | grep -e "--$2" ;;
    module) /usr/bin/python3 -c "import $2" ;;
    header) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$2" | ${CC:-cc} ${CPPFLAGS:-} -E - ;;
    runtime) ls "$(clang -print-resource-dir)"/lib/*/libclang_rt."$2"* ;;
    esac >/dev/null 2>&1
}

as_root=
[ "$(id -u)" -eq 0 ] || as_root='sudo '
# `column` is that of the packages in the table.
if command -v apt-get >/dev/null; then
    column=3 installer="${as_root}apt-get install --no-install-recommends"
elif command -v dnf >/dev/null; then
    column=4 installer="${as_root}dnf install"
elif command -v apk >/dev/null; then
    column=5 installer="${as_root}apk add"
elif command -v brew >/dev/null || [ "$(uname -s)" = Darwin ]; then
    column=6 installer='brew install'
else
    column=3 installer=
fi

# shellcheck disable=SC2086 # each holds several words
install_packages() {
    echo "Installing $*"
    case $column in
    3) # One unreachable source should not stop an install that the others can serve.
        $as_root apt-get update -qq || true
        $as_root env DEBIAN_FRONTEND=noninteractive ${installer#sudo } -y -qq "$@" ;;
    4) $installer -y "$@" ;;
    *) $installer "$@" ;;
    esac
}

# Into a folder of ours, so that nothing of the system's is replaced.
install_tool() {
    echo "Installing $3"
    folder=$TOOLS
    [ "$1" != apart ] || folder=$TOOLS-$2
    [ -d "$folder/conda-meta" ] && verb=install || verb=create
    micromamba "$verb" -y -q -p "$folder" --override-channels -c conda-forge "$3" </dev/null
}

list_missing() {
    echo "$wanted" | while read -r kind name packages; do
        present "$kind" "$name" || echo "$kind $name $packages"
    done | awk -v column="$column" 'NF && $column != "optional"' | sort -r -u
}

packages_of() {
    echo "$1" | awk -v column="$column" 'NF > 3 && $column != "-" { print $column }' | sort -u | xargs
}

action=$1
shift
wanted=$(for group; do needs "$group"; done)
missing=$(list_missing)
if [ "$action" = install ] && [ -n "$missing" ]; then
    packages=$(packages_of "$missing")
    # shellcheck disable=SC2086 # one word per package
    [ -z "$packages" ] || [ -z "$installer" ] || install_packages $packages
    echo "$missing" | awk 'NF == 3' | while read -r kind name package; do
        ! command -v micromamba >/dev/null || install_tool "$kind" "$name" "$package"
    done
    missing=$(list_missing)
fi
[ -n "$missing" ] || exit 0

exec >&2
packages=$(packages_of "$missing")
if [ -n "$packages" ] && [ -n "$installer" ]; then
    printf 'Missing: %s. Install with:\n    %s %s\n' "$packages" "$installer" "$packages"
elif [ -n "$packages" ]; then
    echo "Missing: what Debian calls $packages."
fi
echo "$missing" | awk -v column="$column" -v groups="$*" '
    NF == 3 { print "Missing: " $3 ", from conda-forge. With micromamba on PATH, run: make deps GROUPS=\047" groups "\047" }
    NF > 3 && $column == "-" { print "Missing: " $2 ", which Debian has in " $3 ". No package for it is known here; docs/installing.md says what to do." }'
exit 1
