# Each measure of Metrics, and series that are matched by time.
a <- c(1, 2, 4, 0)
p <- c(1.5, 2, 3, 1)
for (n in c("sse", "mse", "rmse", "mae", "mdae", "mape", "smape", "bias", "percent_bias", "msle",
    "rmsle", "rse", "rrse", "rae", "se", "ae", "ape", "sle", "mase", "ce")) print(do.call(`::`,
    list("Metrics", n))(a, p))
a <- c(1, 0, 1, 1, 0)
p <- c(1, 1, 0, 1, 0)
Metrics::precision(a, p)
Metrics::recall(a, p)
Metrics::fbeta_score(a, p, 2)
Metrics::ll(a, p)
Metrics::auc(a, p)
Metrics::rmse(mdeaths, lag(fdeaths))
Metrics::accuracy(iris$Species, rev(iris$Species))
Metrics::mape(Nile, Nile + 1)
Metrics::rmse(a, NULL)
