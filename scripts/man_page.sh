#!/bin/sh
# Usage: man_page.sh PATHRACE
# Prints the manual page, made from the program's own help so that the two cannot disagree.
set -eu
pathrace=$1

cat <<END
.TH PATHRACE 1 "" "$("$pathrace" --version)"
.SH NAME
pathrace \- check and time shortest-path searches on grids, terrain, hexagons and knight boards
.SH SYNOPSIS
.B pathrace
.I COMMAND
.RI [ OPTION ]...
.SH COMMANDS
END
for command in $("$pathrace" --help | sed -n 's/^  \([a-z]*\) .*/\1/p'); do
    echo ".SS $command"
    "$pathrace" "$command" --help | sed -e 's/-/\\-/g' -e "s/'/\\\\(aq/g" | awk '
        sub(/^Usage: /, "") { print ".B " $0 "\n.br"; next }
        /^[A-Z][A-Za-z ]*:$/ && !/^Example/ { print ".I " $0; next }
        sub(/^Example: */, "") { print ".EX"; example = 1; if (!$0) next }
        /^$/ { print example ? ".EE" : ".PP"; example = 0; next }
        match($0, /^  \\-\\-[^ ]* [^ ]*/) {
            print ".TP\n.B " substr($0, 3, RLENGTH - 2)
            $0 = substr($0, RLENGTH + 1)
        }
        { sub(/^ +/, ""); print }'
done
cat <<'END'
.SH EXIT STATUS
0 if every check passed, 1 if one failed, 2 for bad usage or input, 3 if it could not finish, and
128 plus the signal if it was interrupted.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B TMPDIR
Where a run keeps its cases between its two passes.
.SH SEE ALSO
.BR gnuplot (1),
and the manual in the docs folder of the source, or in /usr/share/doc/pathrace.
END
