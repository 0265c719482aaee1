# solvers.tsv: see time.gp.
heading = "Share of answers that are not right"
x_label = "% of cases: too long, or (hatched) invalid or missing"
y_label = ""
has_bars = 1
set xrange [0:118]
set xtics 0,20,100
plot "solvers.tsv" using 5:1:8:5:($1 + 0.05):($1 + 0.42):2 with boxxyerror linecolor rgb variable, \
    "" using ($8 > 0 ? $8 : NaN):1:(0):8:($1 + 0.05):($1 + 0.42) with boxxyerror \
linecolor rgb "#d00000" fillstyle pattern 2 border, \
    "" using (0):($1 - 0.2):3 with labels left, \
    "" using 5:($1 + 0.25):9 with labels left offset 0.5,0
