import pytest

from rformula.values import RError, UnsupportedError


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("ts(NULL)", "one or more observations"),
        ("x <- numeric(0); window(x, 1, 2) <- 0", "one or more observations"),
        ("window(Nile, 2000)", "'start' cannot be after 'end'"),
        ("x <- Nile; x[101] <- 1", "only replacement of elements"),
        ("cbind(UKgas, nottem)", "same frequency"),
        ("aggregate(UKgas, 3)", "cannot change frequency from 4 to 3"),
        ("decompose(Nile)", "less than 2 periods"),
        ("acf(presidents)", "missing values"),
        ("stats::filter(Nile, NULL)", "missing values in 'filter'"),
        ("forecast::ses(Nile, alpha = 2)", "Parameters out of range"),
        ("forecast::hw(Nile)", "frequency greater than 1"),
        ("forecast::hw(UKgas - 500, seasonal = 'm')", "negative or zero values"),
        ("arima(Nile, c(1, 0))", "length 3"),
        ("arima(Nile, xreg = cbind(1:100, 2 * 1:100))", "non-finite value"),
        ("forecast::accuracy(HoltWinters(UKgas))", "No accuracy method"),
        ("ts(array(1:8, c(2, 2, 2)))", "invalid time series"),
        ("forecast::auto.arima(lh, d = Inf)", "Not enough data"),
        ("forecast::forecast(forecast::Arima(lh, xreg = 1:48))", "No regressors"),
        ("cbind(mdeaths, y ~ x)", "not of the correct length"),
        ("cutree(list(merge = cbind(-1, 7), height = 1), 1)", "invalid 'tree'"),
        ("smooth.spline(cars, spar = 1e12)", "too small or too large"),
        ("mice::mice(1:3)", "matrix or data frame"),
    ],
)
def test_bad_input_gets_a_clear_error(run_r, code, message):
    with pytest.raises(RError, match=message):
        run_r(code)


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("forecast::holt(Nile, exponential = TRUE)", "exponential"),
        ("forecast::nsdiffs(UKgas, test = 'ocsb')", "ocsb"),
        ("mice::mice(airquality, ridge = 0.1)", "ridge"),
        ("optim(1:2, sum, method = 'CG')", "CG"),
        ("forecast::ets(Nile, 'MMN')", "multiplicative trend"),
        ("mice::mice(airquality, method = 'rf')", '"rf"'),
        ("broom::tidy(ecdf(1:3))", "ecdf"),
        ("arima(Nile, c(500, 0, 0))", "at most 400"),
        ("forecast::tsclean(mdeaths)", "outliers of a seasonal series"),
        ("forecast::na.interp(presidents)", "gaps of a seasonal series"),
        ("forecast::stlf(presidents)", "gaps of a seasonal series"),
        ("mice::mice(mice::nhanes2, method = 'norm')", "Type mismatch"),
        ("mice::mice(airquality[1:2], method = c(Solar.R = '', Ozone = 'pmm'))", "order"),
        ("ar(cbind(mdeaths, fdeaths))", "one series at a time"),
        ("ar(presidents, na.action = na.pass)", "missing values"),
        ("diffinv(diag(2))", "matrix"),
        ("monthplot(UKgas, base = median)", "base"),
        ("tseries::adf.test(Nile, k = 2.5)", "k = 2.5"),
        ("forecast::forecast(forecast::tslm(UKgas ~ forecast::fourier(UKgas, 1)))", "fourier"),
        ("bartlett.test(list(lm(dist ~ 1, cars), lm(speed ~ 1, cars)))", "fitted models"),
        ("factanal(mtcars, 2, rotation = varimax)", "rotation"),
        ("cophenetic(as.dendrogram(hclust(dist(1:3))))", "hclust"),
        ("integrate(function(x) x * mean(x), 0, 1)", "its own point"),
        ("anova(loess(dist ~ speed, cars))", "loess"),
        ("smooth.spline(cars, cv = NA)", "cv"),
        ("dnbinom(1, Inf, mu = 2)", "size"),
        ("psych::skew(iris)", "only numbers"),
        ("psych::KMO(cov(attitude))", "covariances"),
        ("forecast::hw(presidents)", "series with gaps"),
        ("forecast::holt(replace(airmiles, 2, NA))", "series with gaps"),
        ("forecast::ets(Nile, 'ANN', beta = 0.1)", "beta"),
        ("uniroot(function(x) sqrt(x) + 1, 0:1, extendInt = 'yes')", "undefined"),
        ("tseries::jarque.bera.test(factor(lh))", "not a factor"),
        ("forecast::accuracy(1:3, factor(4:6))", "not a factor"),
        ("predict(arima(lh, xreg = 1:48), newxreg = factor(49))", "not a factor"),
        ("ksmooth(factor(4:6), 1:3)", "not a factor"),
        ("forecast::accuracy(forecast::naive(Nile), cars$misspelt)", "NULL"),
        ("tseries::kpss.test(presidents)", "NAs"),
        ("ARMAacf(c(0.5, NA))", "missing values"),
        ("runmed(c(9, NA, 4, 3), 3, na.action = 'na.omit')", "na.omit"),
        ("acf(1)", "two values"),
        ("forecast::mstl(1:30)", "time series"),
        ("forecast::monthdays(cbind(mdeaths, fdeaths))", "one series"),
        ("ts.union(Nile, NULL, dframe = TRUE)", "dframe"),
        ("convolve(1:4, 1, type = 'filter')", "weights"),
        ("psych::describeBy(iris$Species, iris$Sepal.Width > 3)", "factor"),
        ("forecast::holt(0:20)", "first forecast is 0"),
        ("leaps::regsubsets(mpg ~ ., mtcars)$rss", "forward or backward"),
    ],
)
def test_what_is_lacking_is_refused_by_name(run_r, code, named):
    with pytest.raises(UnsupportedError, match=named):
        run_r(code)


def test_counts_of_a_search_that_is_not_rs_are_missing(run_r):
    counts = """
        bowl <- function(p) sum((p - 2:3)^2)
        found <- nlminb(c(1, 1), bowl)
        cat(found$iterations, found$evaluations, nlm(bowl, c(1, 1))$iterations)
    """
    assert run_r(counts) == "NA NA NA NA"


def test_a_huge_density_grid_is_refused(run_r):
    with pytest.raises(RError, match="'n' is too large"):
        run_r("MASS::kde2d(cars$speed, cars$dist, n = 40000)")


def test_mice_gets_through_collinear_factors(run_r):
    checks = """
        data(Soybean, package = "mlbench")
        Soybean <- Soybean[c(1, 24:36)]
        imputed <- mice::mice(Soybean, m = 1, maxit = 1, method = "pmm", printFlag = FALSE, seed = 5)
        filled <- complete(imputed)
        c(anyNA(filled), any(as.matrix(filled) != as.matrix(Soybean), na.rm = TRUE))
    """
    assert run_r(checks) == "[1] FALSE FALSE\n"


def test_a_series_plot_has_time_on_its_axis(run_r):
    low, high = map(float, run_r('plot(Nile); cat(par("usr")[1:2])').split())
    assert (low, high) == pytest.approx((1871 - 0.04 * 99, 1970 + 0.04 * 99))


@pytest.mark.parametrize(
    ("code", "panels"),
    [
        ("plot(decompose(UKgas))", 4),
        ("plot(EuStockMarkets)", 4),
        ("plot(EuStockMarkets, plot.type = 'single')", 1),
        ("acf(cbind(mdeaths, fdeaths))", 4),
        ("plot(forecast::naive(Nile))", 1),
        ("plot(HoltWinters(Nile, beta = FALSE, gamma = FALSE))", 1),
        ("monthplot(UKgas)", 1),
        ("forecast::tsdisplay(Nile)", 3),
        ("psych::pairs.panels(trees)", 9),
        ("x <- mice::md.pattern(airquality)", 1),
        ("plot(mice::mice(airquality, printFlag = FALSE))", 5),  # one holds the titles
    ],
)
def test_plot_fills_one_page_and_prints_nothing(run_r, plots, code, panels):
    assert run_r(code) == ""
    [page] = plots.pages
    assert len([panel for panel in page.panels if panel.shapes]) == panels


@pytest.mark.parametrize(
    "code",
    [
        "autoplot(UKgas) + autolayer(naive(UKgas), series = 'naive')",
        "autoplot(decompose(UKgas))",
        "ggPacf(Nile)",
        "ggseasonplot(UKgas)",
        "ggsubseriesplot(UKgas)",
        "gglagplot(Nile)",
    ],
)
def test_forecast_figures_are_ggplots(run_r, code):
    assert run_r(f"inherits({code} + ggtitle('t'), 'ggplot')") == "[1] TRUE\n"


@pytest.mark.parametrize(
    ("code", "note"),
    [
        ("print(prcomp(cars), digts = 3)", "'digts'"),
        ("aggregate(UKgas, 1, mean, narm = TRUE)", "'narm'"),
    ],
)
def test_a_stray_argument_gets_a_note(run_r, interpreter, code, note):
    run_r(code)
    assert note in "".join(interpreter.console.errors)


def test_a_robust_stl_that_may_differ_from_r_says_so(interpreter):
    interpreter.run("fit <- stl(UKgas, 7, robust = TRUE)")
    assert "robust STL" in "".join(interpreter.console.errors)
