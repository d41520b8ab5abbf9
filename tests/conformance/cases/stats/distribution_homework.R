pnorm(c(a = 60, b = 80), 70, 8); qnorm(.975, lower.tail = F); diff(pnorm(c(-1, 1)))
dbinom(0:4, 4, 1 / 3); 1 - pbinom(7, 20, .25); qbinom(c(0, .5, 1), 10, 0); qbinom(c(0, 1), 10, 1)
ppois(2, 3.5, lower = FALSE); qt(.025, c(5, 30, Inf)); qchisq(.95, 1:3); qf(.95, 3, 20)
phyper(2, 10, 40, 8); phyper(5, 6e11, 4e11, 10); phyper(5e5, 5e11, 5e11, 1e6); qhyper(.3, 6e11, 4e11, 100)
phyper(c(0, 100, 480, 900), 5000, 5000, 1000, log.p = TRUE); phyper(c(100, 520, 990), 5000, 5000, 1000, FALSE, TRUE)
phyper(59, 150, 150, 60, lower.tail = FALSE); phyper(0:5, 5, 3, 6)
qf(c(1e-150, 1e-210, 1e-300), 3, 10, lower.tail = FALSE); qf(1e-250, 10, 7, lower.tail = FALSE)
qbeta(1e-250, 5, 1.5); qt(1e-250, c(3, 10)); qgamma(1e-250, 2, lower.tail = FALSE)
qt(c(.975, .9, 1e-5), c(2.5, 7, 13)) * 1e4
pt(2, 10, ncp = 1); ptukey(3.5, 3, 12); qtukey(.95, 4, 20)
outer(c(.9, .95), c(5, 10), qt)
e <- ecdf(faithful$eruptions); e(c(2, 4)); e; quantile(e, .3)
density(faithful$waiting, bw = "SJ")
density(airquality$Ozone, na.rm = TRUE, adjust = 2, main = "x")$bw
