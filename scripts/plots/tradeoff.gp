# solvers.tsv: see time.gp.
set title "Cost against speed (" . rule . ")"
set xlabel "mean time per case (log scale)"
set ylabel "mean cost above the optimum, %"
set logscale x
set format x "%.0s %cs"
set xrange [least_seconds / 3 : most_seconds * 4]
set yrange [-most_excess / 20 : most_excess * 1.1]
plot for [i=1:count] "solvers.tsv" every ::i-1::i-1 using 4:6 with points \
    pointtype marks[i] pointsize 1.2 linewidth 2 linecolor rgb colours[i] title names[i]
