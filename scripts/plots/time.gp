# solvers.tsv: place, colour, name, mean seconds, percent suboptimal, percent excess, time as text.
set title "Time per solver (" . rule . ")"
set xlabel "mean time per case (log scale)"
set logscale x
set format x "%.0s %cs"
set xrange [least_seconds / 3 : most_seconds * 4]
set yrange [count + 0.6 : 0.4]
set grid noytics
unset key
plot "solvers.tsv" using 4:1:(least_seconds / 3):4:($1 - 0.35):($1 + 0.35):2:ytic(3) \
        with boxxyerror linecolor rgb variable, \
    "" using 4:1:7 with labels left offset 0.5,0
