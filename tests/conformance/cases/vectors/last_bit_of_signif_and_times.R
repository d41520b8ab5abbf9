# signif and the times of a series, to the last bit.
show <- function(x) cat(sprintf("%.17g", x), fill = 100)
set.seed(1)
show(signif(runif(20) * 10^runif(20, -300, 300), 1:20))
show(tsp(tail(EuStockMarkets, 2)))
show(tsp(head(EuStockMarkets, 77)))
show(tsp(diff(co2, 5)))
