# Comes before each plot. pathrace has set `rule`, `count`, and per solver `names`, `colours` and
# `marks`. The names are placeholders, replaced in the finished SVG: users' text never gets here.
reset
set encoding utf8
set terminal svg size 720,(400 + 10 * count) dynamic noenhanced font "sans-serif,13" background rgb "white"
set datafile separator tab
set border 3 linecolor rgb "#666666"
set tics nomirror out scale 0.6,0.3
set grid linetype 1 linecolor rgb "#e6e6e6"
set key below Left reverse samplen 1.5 width -6 height 1
set micro
set style fill solid noborder
