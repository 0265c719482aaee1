#!/bin/sh
# Usage: dependencies.sh check|install GROUP...
# Looks for the things themselves, not for packages, so a copy from any source counts.
set -eu

# Each line: the Debian package, how to look for it, and what to look for.
needs() {
    case $1 in
    build) echo 'gcc compiler -
        libc6-dev header stdio.h
        libcjson-dev header cjson/cJSON.h
        libcsv-dev header csv.h
        libmuparser-dev header muParserDLL.h
        libpng-dev header png.h' ;;
    plots) echo 'gnuplot-nox program gnuplot' ;;
    test) echo 'libcmocka-dev header cmocka.h
        python3 program python3
        python3-pytest program pytest-3
        python3-pytest-xdist pytest numprocesses
        nodejs program node
        parallel program parallel
        pkg-config program pkg-config
        g++ program c++' ;;
    peers) echo 'g++ program c++
        python3 program python3
        time program /usr/bin/time
        libboost-graph-dev header boost/graph/astar_search.hpp' ;;
    fuzz) echo 'clang program clang
        libclang-rt-dev runtime fuzzer' ;;
    lint) echo 'clang-format program clang-format
        clang-tidy program clang-tidy
        cppcheck program cppcheck
        shellcheck program shellcheck
        black program black
        pyflakes3 program pyflakes3
        mypy program mypy' ;;
    package) echo 'dpkg-dev program dpkg-shlibdeps' ;;
    *) echo "dependencies.sh: no group '$1'" >&2 && exit 2 ;;
    esac
}

present() {
    # shellcheck disable=SC2086 # CC and CPPFLAGS may hold several words
    case $1 in
    compiler) ${CC:-cc} --version ;;
    program) command -v "$2" ;;
    pytest) pytest-3 --help | grep -e "--$2" ;;
    header) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$2" | ${CC:-cc} ${CPPFLAGS:-} -E - ;;
    runtime) ls "$(clang -print-resource-dir)"/lib/*/libclang_rt."$2"* ;;
    esac >/dev/null 2>&1
}

action=$1
shift
wanted=$(for group; do needs "$group"; done)
missing=$(echo "$wanted" | while read -r package kind name; do
    present "$kind" "$name" || echo "$package"
done | sort -u | xargs)
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" -eq 0 ] || as_root='sudo '
if [ "$action" = check ] || ! command -v apt-get >/dev/null; then
    echo "Missing: $missing. On Debian or Ubuntu, install with:" >&2
    echo "    ${as_root}apt-get install --no-install-recommends $missing" >&2
    exit 1
fi
echo "Installing $missing"
# One unreachable source should not stop an install that the others can serve.
$as_root apt-get update -qq || true
# shellcheck disable=SC2086 # one word per package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
