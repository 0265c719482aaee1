# outlays.tsv: each solver's most bytes and mean seconds. front.tsv: those on the Pareto front.
set title "Query time against memory (" . rule . ")"
set xlabel "most memory prepared for a board (log scale; none at the far left)"
set ylabel "mean time per case (log scale)"
set logscale xy
set format x "%.0s %cB"
set format y "%.0s %cs"
set xrange [no_bytes / 1.5 : most_bytes * 3]
set yrange [least_seconds / 3 : most_seconds * 3]
plot "front.tsv" using 1:2 with steps dashtype 2 linecolor rgb "#888888" title "Pareto front", \
    "" using 1:2 with points pointtype 6 pointsize 2.2 linecolor rgb "#888888" notitle, \
    for [i=1:count] "outlays.tsv" every ::i-1::i-1 using 1:2 with points \
    pointtype marks[i] pointsize 1.2 linewidth 2 linecolor rgb colours[i] title names[i]
