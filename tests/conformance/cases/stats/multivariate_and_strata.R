pc <- princomp(USArrests); pc; summary(pc, loadings = TRUE); predict(pc, USArrests[1:2, 4:1])
princomp(~ Murder + Rape, USArrests, cor = TRUE)
head(cmdscale(eurodist), 3); head(cmdscale(dist(USArrests), 3), 2); head(cmdscale(dist(women$height), 1), 2)
fit <- manova(cbind(mpg, hp, wt) ~ factor(cyl) + am, mtcars)
for (test in c("Pillai", "Wilks", "Hotelling-Lawley", "Roy")) print(summary(fit, test = test))
summary.aov(fit)
mantelhaen.test(UCBAdmissions, correct = FALSE, alternative = "less")
mantelhaen.test(HairEyeColor)
mantelhaen.test(mtcars$am, mtcars$vs, mtcars$wt > 3.3)
MASS::lm.ridge(Employed ~ GNP + Year, longley, lambda = 0.5)
set.seed(1)
car::durbinWatsonTest(lm(dist ~ speed, cars))
car::durbinWatsonTest(lm(mpg ~ wt, mtcars), max.lag = 2, alternative = "positive", reps = 200)
name <- c("Ann", "Bo")
stringr::str_glue("{name} has {nchar(name) * k} {{points}}", " {NA} {paste('}', 1)}", k = 1 / 3)
stringr::str_glue("
  one {name[1]}
    two
  ")
stringr::str_glue("a{character()}"); stringr::str_glue("{name}!")[2]
