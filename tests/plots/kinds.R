# One of each kind of plot. Each block that starts with "##" runs by itself.
## scatter
plot(mpg ~ wt, mtcars, main = "Cars", sub = "1974", col = cyl, pch = 19)
abline(lm(mpg ~ wt, mtcars), lty = 2); lines(lowess(mtcars$wt, mtcars$mpg), col = "red"); grid(); rug(mtcars$wt)
legend("topright", c("4", "6", "8"), col = c(4, 6, 8), pch = 19, title = "Cylinders")
## types
par(mfrow = c(3, 3)); for (k in c("p", "l", "b", "c", "o", "h", "s", "S", "n")) plot(women$weight[1:6], type = k, main = k)
## symbols_and_lines
plot(0:25 %% 6, 0:25 %/% 6, pch = 0:25, bg = "gold", cex = 2, ylim = c(0, 8)); abline(h = 5 + 1:6 / 2, lty = 1:6, lwd = 1:2)
## additions
plot.new(); plot.window(c(0, 10), c(0, 10)); axis(1); axis(4, las = 1); axis(3, 1:3 * 3, c("a", "b", "c"), font = 2); box()
rect(1, 1, 3, 3, 10); polygon(c(4, 6, 5), c(1, 1, 3), col = "pink"); arrows(1, 5, 4, 8, 0.1); segments(5, 5, 9, 6, "blue")
text(7, 8, expression(alpha[1] + x^2)); mtext("left", 2, 1); title("Title", xlab = "$x < y$"); points(8, 2, pch = "a")
## log_axes
plot(pressure[-1, ], log = "xy", type = "b")
## dates
plot(as.Date("2020-01-01") + 0:99 * 7, cumsum(sin(1:100)), type = "l", xlab = "week")
## factor
plot(factor(mtcars$cyl))
## factor_boxes
plot(Sepal.Length ~ Species, iris)
## spine
plot(factor(am) ~ wt, mtcars)
## spine_table
spineplot(margin.table(Titanic, c(1, 4)))
## table
plot(table(mtcars$carb))
## frame
plot(iris, col = iris$Species)
## function
plot(dnorm, -3, 3); curve(dt(x, 2), add = TRUE, col = 2)
## hist
hist(faithful$waiting, freq = FALSE); lines(density(faithful$waiting))
## hist_labels
hist(precip, labels = TRUE, col = "wheat")
## hist_dates
hist(as.Date("2020-01-01") + (1:60)^1.3, "months", freq = TRUE)
## density
plot(density(precip))
## ecdf
plot(ecdf(mtcars$mpg))
## stepfun
plot(stepfun(1:3, c(1, 4, 2, 3)), col.points = 2)
## boxplot
boxplot(len ~ supp * dose, ToothGrowth, col = c("gold", "green"), varwidth = TRUE)
## bxp
bxp(boxplot(count ~ spray, InsectSprays, plot = FALSE), horizontal = TRUE)
## barplot
barplot(VADeaths, legend.text = TRUE)
## barplot_beside
barplot(VADeaths, beside = TRUE, horiz = TRUE, las = 1)
## pie
pie(table(mtcars$carb))
## pie_thin_slices
pie(rev(sort(islands))[1:16])
## pairs
pairs(swiss, panel = panel.smooth, main = "Swiss")
## matplot
matplot(iris[1:10, 1:4], type = "b")
## stripchart
stripchart(weight ~ group, PlantGrowth, method = "jitter", vertical = TRUE)
## dotchart
dotchart(VADeaths, gdata = colMeans(VADeaths), gpch = 19)
## mosaic
mosaicplot(Titanic)
## mosaic_shaded
mosaicplot(HairEyeColor, shade = TRUE)
## mosaic_turned
mosaicplot(UCBAdmissions, sort = 3:1, dir = c("h", "v", "v"), color = TRUE, las = 1)
## image_contour
image(volcano); contour(volcano, add = TRUE)
## filled_contour
filled.contour(volcano)
## persp
persp(volcano[1:29 * 3, 1:20 * 3], theta = 30, phi = 25, col = "lightblue", shade = 0.5, expand = 0.5)
## persp_ticks
x <- y <- -5:5; z <- outer(x, y, function(a, b) a^2 - b^2); persp(x, y, z, theta = -40, ticktype = "detailed")
## bubbles
symbols(trees$Height, trees$Volume, circles = trees$Girth, inches = 0.3, bg = "grey")
## coplot
coplot(mpg ~ wt | factor(cyl), mtcars, panel = panel.smooth)
## layout
layout.show(layout(matrix(c(1, 1, 2, 3), 2), widths = 2:1))
## qqnorm
qqnorm(precip); qqline(precip)
## qqplot
qqplot(precip, rivers)
## scatter_smooth
scatter.smooth(cars$speed, cars$dist)
## interaction
with(ToothGrowth, interaction.plot(dose, supp, len))
## tukey
plot(TukeyHSD(aov(weight ~ feed, chickwts)), las = 1)
## lm
par(mfrow = c(2, 3)); plot(lm(mpg ~ wt + hp, mtcars), 1:6)
## lm_one_panel
plot(lm(sr ~ ., LifeCycleSavings), 5)
## glm
par(mfrow = c(2, 2)); plot(glm(am ~ wt, binomial, mtcars))
## aov
par(mfrow = c(2, 2)); plot(aov(breaks ~ wool + tension, warpbreaks))
## termplot
par(mfrow = c(1, 2)); termplot(lm(mpg ~ wt + factor(cyl), mtcars), partial.resid = TRUE, se = TRUE)
## hclust
tree <- hclust(dist(USArrests)); plot(tree); rect.hclust(tree, 3)
## dendrogram
plot(as.dendrogram(hclust(dist(mtcars))), horiz = TRUE)
## heatmap
heatmap(as.matrix(mtcars), scale = "column", main = "Cars")
## screeplot
par(mfrow = 1:2); pc <- prcomp(USArrests, scale. = TRUE); plot(pc); screeplot(pc, type = "lines")
## biplot
biplot(prcomp(USArrests, scale. = TRUE))
## biplot_crowded
biplot(princomp(iris[1:4]))
## ts
plot(AirPassengers)
## ts_panels
plot(EuStockMarkets)
## ts_together
ts.plot(mdeaths, fdeaths, col = 1:2)
## ts_against
plot(mdeaths, fdeaths)
## decompose
plot(decompose(co2))
## stl
plot(stl(nottem, "periodic"))
## acf
par(mfrow = c(2, 2)); acf(lh); pacf(lh); acf(ldeaths, ci.type = "ma"); ccf(mdeaths, fdeaths)
## acf_several
acf(cbind(mdeaths, fdeaths))
## holt_winters
fit <- HoltWinters(co2); plot(fit, predict(fit, 50, prediction.interval = TRUE))
## monthplot
monthplot(AirPassengers)
## lag_plot
lag.plot(nhtemp, 4)
## tsdiag
tsdiag(arima(lh, c(1, 0, 0)))
## forecast
library(forecast); par(mfrow = 2:1); plot(snaive(USAccDeaths)); plot(naive(Nile, 3))
## ets
library(forecast); plot(ets(USAccDeaths, "ANA"))
## tsdisplay
library(forecast); tsdisplay(USAccDeaths)
## seasonplot
library(forecast); seasonplot(AirPassengers, year.labels = TRUE, col = 1:12)
## rpart
library(rpart); fit <- rpart(Kyphosis ~ ., kyphosis); plot(fit); text(fit, use.n = TRUE)
## rpart_crowded
library(rpart); fit <- rpart(mpg ~ ., mtcars, minsplit = 4, cp = 0.002); plot(fit); text(fit, all = TRUE)
## plotcp
library(rpart); plotcp(rpart(mpg ~ ., mtcars, minsplit = 5))
## prp
library(rpart); library(rpart.plot); prp(rpart(mpg ~ ., mtcars, minsplit = 4, cp = 0.002))
## rpart_plot
library(rpart); library(rpart.plot); rpart.plot(rpart(Species ~ ., iris))
## forest
library(randomForest); plot(randomForest(Species ~ ., iris, ntree = 50))
## var_imp_plot
library(randomForest); varImpPlot(randomForest(mpg ~ ., mtcars, ntree = 50, importance = TRUE))
## partial_plot
library(randomForest); fit <- randomForest(Sepal.Length ~ ., iris, ntree = 20); par(mfrow = 1:2)
partialPlot(fit, iris, Petal.Length); partialPlot(fit, iris, Species)
## mds_plot
library(randomForest); MDSplot(randomForest(Species ~ ., iris, ntree = 50, proximity = TRUE), iris$Species)
## svm
library(e1071); plot(svm(Species ~ Petal.Width + Petal.Length, iris), iris, Petal.Width ~ Petal.Length)
## roc
library(pROC); plot(roc(mtcars$am, mtcars$wt, quiet = TRUE), print.auc = TRUE, print.thres = TRUE, auc.polygon = TRUE, grid = TRUE)
## rocr
library(ROCR); plot(performance(prediction(mtcars$mpg, mtcars$am), "tpr", "fpr"), colorize = TRUE)
## train
library(caret); print(plot(train(mpg ~ ., mtcars, method = "knn", trControl = trainControl("cv", 3))))
## var_imp
library(caret); print(plot(varImp(train(mpg ~ ., mtcars, method = "lm", trControl = trainControl("none")))))
## resamples_boxes
library(caret); how <- trainControl("cv", 5)
both <- resamples(list(knn = train(dist ~ ., cars, method = "knn", trControl = how), lm = train(dist ~ ., cars, method = "lm", trControl = how)))
print(bwplot(both)); print(dotplot(both)); print(dotplot(diff(both))); print(splom(both)); print(densityplot(both))
## features
library(caret); for (kind in c("strip", "box", "density", "pairs")) print(featurePlot(iris[1:4], iris$Species, kind))
print(featurePlot(mtcars[3:6], mtcars$mpg, type = c("g", "p", "smooth")))
## corrplot
library(corrplot); corrplot(cor(mtcars), order = "hclust", addrect = 2)
## corrplot_shade
library(corrplot); corrplot(cor(mtcars), "shade", "lower", tl.srt = 45, addCoef.col = "black")
## corrplot_stars
library(corrplot); corrplot(cor(swiss), "color", "upper", p.mat = cor.mtest(swiss)$p, insig = "label_sig", sig.level = c(0.001, 0.01, 0.05))
## corrplot_mixed
library(corrplot); corrplot.mixed(cor(mtcars), upper = "ellipse")
## qq_plot
library(car); par(mfrow = 1:2); qqPlot(precip); qqPlot(lm(mpg ~ wt, mtcars))
## av_plots
library(car); avPlots(lm(mpg ~ wt + hp + qsec, mtcars))
## cr_plots
library(car); crPlots(lm(mpg ~ wt + hp, mtcars))
## scatterplot_matrix
library(car); scatterplotMatrix(trees)
## boxcox
MASS::boxcox(dist ~ speed, data = cars)
## ridge
plot(MASS::lm.ridge(mpg ~ ., mtcars, lambda = 0:20))
## regsubsets
plot(leaps::regsubsets(mpg ~ ., mtcars))
## boot
plot(boot::boot(precip, function(x, rows) mean(x[rows]), 99))
## pairs_panels
psych::pairs.panels(iris[1:4], stars = TRUE, ci = TRUE)
## md_pattern
mice::md.pattern(airquality)
## imputations
library(mice); sets <- mice(airquality[1:4], m = 2, maxit = 3, printFlag = FALSE)
print(plot(sets)); print(densityplot(sets)); print(stripplot(sets)); print(xyplot(sets, Ozone ~ Wind | .imp)); print(bwplot(sets))
## xyplot
library(lattice); print(xyplot(mpg ~ wt | factor(cyl), mtcars, groups = am, type = c("g", "p", "r"), auto.key = TRUE, main = "Cars"))
## xyplot_panel
library(lattice); print(xyplot(len ~ dose | supp, ToothGrowth, panel = function(x, y, ...) { panel.xyplot(x, y, ...); panel.lmline(x, y); panel.abline(h = 20, lty = 2) }))
## lattice_histogram
library(lattice); print(histogram(~ breaks | wool * tension, warpbreaks))
## lattice_density
library(lattice); print(densityplot(~ Sepal.Length, iris, groups = Species, auto.key = list(columns = 3)))
## lattice_boxes
library(lattice); print(bwplot(feed ~ weight, chickwts))
## lattice_strips
library(lattice); print(stripplot(factor(gear) ~ mpg | equal.count(wt, 4), mtcars))
## lattice_dots
library(lattice); print(dotplot(sort(precip)[1:30]))
## lattice_bars
library(lattice); print(barchart(Freq ~ Class | Sex, as.data.frame(margin.table(Titanic, c(1, 2, 4))), groups = Survived, stack = TRUE, auto.key = TRUE))
## levelplot
library(lattice); print(levelplot(cor(mtcars)))
## true_histogram
MASS::truehist(faithful$waiting, h = 5)
## one_discriminant
plot(MASS::lda(am ~ wt + hp, mtcars))
## two_discriminants
plot(MASS::lda(factor(gear) ~ wt + hp, mtcars[c(1, 4, 7, 15, 19, 27, 29, 31), ]))
## influence_circles
car::influencePlot(lm(dist ~ speed, cars), id = list(n = 1))
## residual_panels
car::residualPlots(lm(mpg ~ wt + factor(am), mtcars))
## spread_and_level
car::spreadLevelPlot(lm(mpg ~ wt, mtcars))
## grouped_scatterplot
car::scatterplot(mpg ~ wt | am, data = mtcars)
## inverse_response
car::inverseResponsePlot(lm(dist ~ speed, cars))
## margin
library(randomForest); plot(margin(randomForest(Species ~ ., iris, ntree = 30)))
## tune_rf
library(randomForest); tuneRF(mtcars[-1], mtcars$mpg, ntreeTry = 20, trace = FALSE)
## rsq_meanvar
library(rpart); fit <- rpart(mpg ~ ., mtcars, minsplit = 8); par(mfrow = c(2, 2)); rsq.rpart(fit); meanvar(fit)
## lift_calibration
library(caret); scores <- data.frame(class = factor(mtcars$am), chance = plogis(3 * mtcars$wt - 9))
print(plot(lift(class ~ chance, scores))); print(plot(calibration(class ~ chance, scores, cuts = 5)))
## rfe
library(caret); print(plot(rfe(mtcars[3:7], mtcars$mpg, 1:4, rfeControl = rfeControl(lmFuncs, method = "cv", number = 3)), type = c("g", "o")))
## tune
library(e1071); folds <- tune.control(cross = 3)
plot(tune(svm, dist ~ speed, data = cars, ranges = list(cost = 1:3), tunecontrol = folds))
plot(tune(svm, dist ~ speed, data = cars, ranges = list(cost = 1:3, gamma = 1:2), tunecontrol = folds))
## check_residuals
library(forecast); checkresiduals(naive(Nile), test = FALSE)
## boosted_importance
library(xgboost); fit <- xgb.train(list(nthread = 1), xgb.DMatrix(as.matrix(mtcars[-1]), label = mtcars$mpg, nthread = 1), 3)
xgb.plot.importance(xgb.importance(model = fit))
