# Names that results keep or lose, NA as a level, and arguments that choose nothing.
library(MASS)
x <- c(a = 1, b = 2, c = 4, d = 7)
confint(lm(mpg ~ wt, mtcars), NULL)
formula(NULL)
lsfit(1:4, x)$qr$qt
lsfit(1:4, cbind(u = x, v = x^2))$qr$qt
lm.wfit(cbind(1, 1:4), c(1, 3, 2, 5), x)$residuals
contr.poly(4, scores = x)
predict(poly(1:10, 2), x)
poly(x, rev(x), degree = 1, raw = TRUE)[, 1]
psi.hampel(x)
psi.huber(x, deriv = 1)
alias(mpg ~ wt + I(2 * wt) - 1, mtcars)
as.data.frame(broom::augment(kmeans(cbind(x), c(1, 7)), cbind(x)))

f <- addNA(factor(c("a", NA, "b")))
contr.treatment(levels(f))
colnames(contr.sdif(levels(f)))
colnames(model.matrix(~ C(f, contr.treatment, base = 1)))

counts <- glm.nb(Days ~ Sex + Age, quine)
drop1(counts, test = "Rao")[["Rao score"]]
tryCatch(anova(counts, update(counts, . ~ Sex), test = "LRT"), warning = conditionMessage)
predict(polr(Sat ~ Infl, housing, Freq), as.matrix(housing[1:2, ]), "probs")
deriv3(~ x * y + z^2, c("x", "y", "z"))[[1]]

manova(cbind(mpg, hp) ~ wt, mtcars[1, ])
chosen <- step(lm(mpg ~ wt + qsec + gear, mtcars), scope = NULL)
psi.huber(c(1, NA), deriv = 1)
names(car::powerTransform(cbind(cars$dist))$lambda)
aov(cbind(mpg, hp) ~ 1, mtcars)
