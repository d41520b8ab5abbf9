# The less common forms of arguments in car, MASS, boot, leaps, lmtest and sandwich.
for (name in c("car", "MASS", "boot", "leaps", "lmtest", "sandwich")) library(name, character.only = TRUE)
d <- transform(mtcars, cyl = factor(cyl), gear = factor(gear), twice = 2 * wt)
m <- lm(mpg ~ wt + hp + qsec, d)
g <- glm(am ~ wt + hp, binomial, d)

names(avPlots(m, "wt", layout = NA))
head(avPlots(g)$wt, 3)
head(crPlots(lm(mpg ~ wt + poly(hp, 2), d), smooth = list(span = 0.9))[[2]], 3)
print(residualPlots(m, ~ wt, tests = FALSE))
set.seed(1)
qqPlot(m, labels = rownames(d), id.method = "identify")
scatterplot(wt ~ factor(am), data = d)
scatterplotMatrix(~ mpg + wt | am, data = d, diagonal = list(method = "histogram"), smooth = FALSE)
leveneTest(mpg ~ cyl * gear, d)
attributes(linearHypothesis(m, c("wt = 0", "hp = 1")))[c("value", "vcov")]
powerTransform(m, family = "bcPower")$start

counts <- glm.nb(Days ~ Eth + Sex, quine)
dropterm(counts, test = "Chisq")
stepAIC(counts, ~ . + Lrn, steps = 1)$anova
ranks <- polr("gear ~ wt + hp", d, Hess = TRUE)
signif(ranks$Hessian, 5)
dropterm(ranks)
waldtest(ranks, . ~ . - hp)
sapply(anova(update(ranks, . ~ wt), ranks), typeof)
lda(iris[1:4], iris$Species, subset = 20:150)$counts
robust <- rlm(Ozone ~ Wind, airquality, na.action = na.exclude)
predict(robust, type = "response")[4:6]
hatvalues(robust)[4:6]
predict(robust, airquality[1:2, ], se.fit = TRUE, scale = 2)$residual.scale
str(mvrnorm(2, 1:2, diag(2)))

# Predictions that depend on the other rows of the fold.
cv.glm(d, glm(d$mpg ~ d$wt), K = 4)$delta
cv.glm(d, glm(mpg ~ I(wt - mean(wt)), data = d), K = 4)$delta
(function(rows) regsubsets(mpg ~ wt + hp, rows))(d)$call

coeftest(lm(mpg ~ wt + twice, d))
coeftest(lm(cbind(mpg, hp) ~ wt, d))
vcovCL(lm(mpg ~ wt, d), as.matrix(d["carb"]), "HC")
broom::tidy(coeftest(g), exponentiate = TRUE)$estimate
