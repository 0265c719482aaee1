# Comes before each plot. pathrace has set `rule`, `count`, and per solver `names`, `colours` and
# `marks`. The names are placeholders, replaced in the finished SVG; for `pdf` they are read from a
# table. So users' text never stands in a script.
reset
set encoding utf8
set datafile separator tab
if (pdf) {
    set datafile commentschars ""
    stats "solvers.tsv" using (names[int($1)] = strcol(3), $1) nooutput
    set terminal pdfcairo size 6in,(3.3 + 0.09 * count)in noenhanced font "sans-serif,12"
} else {
    set terminal svg size 720,(400 + 10 * count) dynamic noenhanced font "sans-serif,13" background rgb "white"
}
set border 3 linecolor rgb "#666666"
set tics nomirror out scale 0.6,0.3
set grid linetype 1 linecolor rgb "#e6e6e6"
# gnuplot gives text a quarter more room than it takes, which adds up over a long name.
longest = 0
do for [i = 1:count] { longest = strlen(names[i]) > longest ? strlen(names[i]) : longest }
set key below Left reverse samplen 1.5 width (1 - longest / 4) height 1
set micro
set style fill solid noborder
