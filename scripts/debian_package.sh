#!/bin/sh
# Usage: debian_package.sh FOLDER VERSION
# Packs what is installed in FOLDER/debian/pathrace, and leaves the package beside FOLDER.
set -eu
umask 022
root=$1/debian/pathrace
mkdir -p "$root/DEBIAN" "$root/usr/share/doc/pathrace"
tar -cf - --exclude=__pycache__ README.md docs examples datasets |
    tar -xf - -C "$root/usr/share/doc/pathrace"
chmod -R go-w "$root"
cd "$1"
root=debian/pathrace
strip --strip-unneeded $root/usr/bin/pathrace $root/usr/lib/libpathrace.so.1
strip --strip-debug $root/usr/lib/libpathrace.a
# Debian wants an address, and the project has none; this one is reserved for that case.
maintainer=${MAINTAINER:-The pathrace project <pathrace@example.invalid>}
cat >$root/usr/share/doc/pathrace/changelog <<END
pathrace ($2) unstable; urgency=medium

  * Version $2, which the manual in this folder describes.

 -- $maintainer  $(date -R -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END
gzip -9n $root/usr/share/man/man1/pathrace.1 $root/usr/share/doc/pathrace/changelog

# dpkg-shlibdeps insists on this file, but needs nothing from it.
: >debian/control
libraries=$(dpkg-shlibdeps -O $root/usr/bin/pathrace | sed 's/^shlibs:Depends=//')
echo "libpathrace 1 pathrace (>= $2)" >$root/DEBIAN/shlibs
(cd $root && find usr -type f -exec md5sum {} + | sort -k2 >DEBIAN/md5sums)
echo 'activate-noawait ldconfig' >$root/DEBIAN/triggers
cat >$root/DEBIAN/control <<END
Package: pathrace
Version: $2
Architecture: $(dpkg --print-architecture)
Maintainer: $maintainer
Installed-Size: $(du -sk $root/usr | cut -f1)
Section: science
Priority: optional
Depends: ${libraries:?}, gnuplot-nox | gnuplot
Description: check and time shortest-path searches on boards
 Races A* heuristics and users' own solvers against ground truth on knight
 boards and grid maps, and finds the smallest board on which they fail.
END
dpkg-deb --root-owner-group --build $root ..
