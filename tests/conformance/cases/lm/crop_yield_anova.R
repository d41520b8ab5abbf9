fit <- aov(yield ~ block + N*K + P, npk)
fit
summary(fit)
coef(fit)
dummy.coef(fit)
model.tables(fit, type="effects", se=TRUE)
TukeyHSD(fit, "N", conf.level=.9)
drop1(fit, ~., test="F")
alias(aov(yield ~ block + N*P*K, npk))
split <- aov(yield ~ N*P*K + Error(block), npk)
summary(split)
coef(split)
names(split)
summary(split)[[2]][[1]][["Pr(>F)"]]
summary(split$Within)
head(residuals(split$Within))
plants <- aov(weight ~ group, data=PlantGrowth)
summary(plants)[[1]]$`F value`[1]
unlist(summary(plants))
summary.lm(plants)
anova(plants)
model.tables(plants, "means", se=TRUE)
tk <- TukeyHSD(plants, ordered=T)
tk$group[, "p adj"]
as.data.frame(tk$group)
dummy.coef(lm(weight ~ group, PlantGrowth))
print(plants, intercept=TRUE)
confint(plants)
aov(breaks ~ wool*tension, warpbreaks, contrasts=list(tension=contr.sum))$coef
summary(aov(lm(len ~ supp*factor(dose), ToothGrowth)))
print(summary(plants), digits=6)
summary(plants, intercept=TRUE)
summary(aov(uptake ~ Type*Treatment*factor(conc) + Error(Plant/factor(conc)), CO2))

# Not run, since rformula refuses these lines or prints something else for them:
# model.tables(fit, "means")
# replications(~ . - yield, npk)
