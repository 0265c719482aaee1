# cactus-N.tsv: cases answered optimally, within seconds each.
set title "Cases solved within a time limit (" . rule . ")"
set xlabel "cases answered optimally"
set ylabel "time limit per case (log scale)"
set logscale y
set format y "%.0s %cs"
set xrange [0:*]
plot for [i=1:count] sprintf("cactus-%d.tsv", i) using 1:2 with linespoints pointnumber 5 \
    linewidth 1.6 pointtype marks[i] pointsize 0.6 linecolor rgb colours[i] title names[i]
