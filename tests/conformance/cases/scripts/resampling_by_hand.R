# The bootstrap, the jackknife, a permutation test and cross-validation, all by hand.
library(MASS)
set.seed(2024)
x <- cats$Bwt; y <- cats$Hwt; n <- length(x); B <- 300
stars <- replicate(B, { i <- sample.int(n, replace = TRUE); cor(x[i], y[i]) })
c(bias = mean(stars) - cor(x, y), se = sd(stars))
quantile(stars, c(0.025, 0.975))
stem(round(stars, 2)[1:60])
jack <- vapply(seq_len(n), function(i) cor(x[-i], y[-i]), numeric(1))
sqrt((n - 1) / n * sum((jack - mean(jack))^2))
obs <- diff(by(y, cats$Sex, median))
perm <- numeric(B)
for (b in seq_len(B)) perm[b] <- diff(tapply(y, sample(cats$Sex), median))
(sum(abs(perm) >= abs(obs)) + 1) / (B + 1)
fit <- lm(Hwt ~ Bwt, cats)
betas <- t(sapply(1:100, function(b) coef(lm(fitted(fit) + sample(resid(fit), replace = TRUE) ~ x))))
cov(betas); vcov(fit)
folds <- split(sample(n), rep(1:5, length = n))
results <- data.frame()
for (f in list(Hwt ~ Bwt, Hwt ~ Bwt * Sex, Hwt ~ poly(Bwt, 3))) {
  mse <- sapply(folds, function(i) mean((y[i] - predict(lm(f, cats[-i, ]), cats[i, ]))^2))
  results <- rbind(results, data.frame(model = deparse(f), mse = mean(mse), se = sd(mse) / sqrt(5)))
}
results[order(results$mse), ]
mean((resid(fit) / (1 - hatvalues(fit)))^2)
cumsum(table(cut(stars, pretty(stars)))) / B
ecdf(stars)(0.8)
hist(stars, plot = FALSE)$counts
nll <- function(p) -sum(dgamma(y, p[1], p[2], log = TRUE))
round(optim(c(10, 1), nll)$par, 2)
fitdistr(y, "normal")
fitdistr(y, "lognormal")$estimate
sims <- mvrnorm(200, colMeans(cats[2:3]), var(cats[2:3]))
colMeans(sims); cov2cor(var(sims))
