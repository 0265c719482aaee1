#!/bin/sh
# Usage: debian_package.sh FOLDER VERSION
# Packs what is installed in FOLDER/debian/pathrace, and leaves the package beside FOLDER.
set -eu
umask 022
root=$1/debian/pathrace
mkdir -p "$root/DEBIAN" "$root/usr/share/doc/pathrace"
cp -r README.md docs examples datasets "$root/usr/share/doc/pathrace"
cd "$1"
root=debian/pathrace
strip --strip-unneeded $root/usr/bin/pathrace $root/usr/lib/libpathrace.so.1
gzip -9n $root/usr/share/man/man1/pathrace.1

# dpkg-shlibdeps insists on this file, but needs nothing from it.
: >debian/control
libraries=$(dpkg-shlibdeps -O $root/usr/bin/pathrace | sed 's/^shlibs:Depends=//')
echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
cat >$root/DEBIAN/control <<END
Package: pathrace
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: ${MAINTAINER:-The pathrace project}
Section: science
Priority: optional
Depends: ${libraries:?}, gnuplot-nox | gnuplot
Description: check and time shortest-path searches on boards
 Races A* heuristics and users' own solvers against ground truth on knight
 boards and grid maps, and finds the smallest board on which they fail.
END
dpkg-deb --root-owner-group --build $root ..
