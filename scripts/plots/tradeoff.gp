# solvers.tsv: see time.gp.
heading = "Cost against speed"
x_label = "mean time, as in the total (log scale)"
y_label = "mean cost above the optimum, %"
set logscale x
log_x = 1
set format x "%.0s %cs"
set yrange [-most_excess / 20 : most_excess * 1.1]
plot for [i=1:count] "solvers.tsv" every ::i-1::i-1 using 4:6 with points \
    pointtype marks[i] pointsize 1.2 linewidth 2 linecolor rgb colours[i] \
    title names[i] at key_x(i), key_y(i)
