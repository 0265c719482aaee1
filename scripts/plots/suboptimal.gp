# solvers.tsv: see time.gp.
set title "Share of suboptimal answers (" . rule . ")"
set xlabel "paths longer than the optimum, % of paths found"
set xrange [0:112]
set xtics 0,20,100
set yrange [count + 0.6 : 0.4]
set grid noytics
unset key
plot "solvers.tsv" using 5:1:(0):5:($1 - 0.35):($1 + 0.35):2:ytic(3) \
        with boxxyerror linecolor rgb variable, \
    "" using 5:1:(sprintf("%.3g%%", $5)) with labels left offset 0.5,0
