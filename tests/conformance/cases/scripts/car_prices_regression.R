# Homework 3: what drives the price of a car?
library(MASS); library(car)
attach(Cars93)
cor(Price, Horsepower)
tapply(Price, list(Origin, AirBags), mean)
detach(Cars93)
cars <- Cars93[, c("Price","Type","MPG.city","Horsepower","Weight","Origin","Luggage.room")]
num <- sapply(cars, is.numeric)
round(cor(cars[,num], use="complete.obs"), 2)
cars$Type <- relevel(cars$Type, ref = "Small")
m1 <- lm(log(Price) ~ ., data = cars)
summary(m1)
vif(m1)
m2 <- update(m1, . ~ . - Luggage.room + I(Horsepower^2))
c(AIC(m2), BIC(m2))
confint(m2, level=.9)
cd <- cooks.distance(m2)
Cars93[which(cd > 4/nrow(cars)), 1:3]
head(sort(abs(rstudent(m2)), decreasing = TRUE), 3)
shapiro.test(resid(m2))
ncvTest(m2)
outlierTest(m2)
par(mfrow=c(2,2)); plot(m2); par(mfrow=c(1,1))
new <- data.frame(Type="Large", MPG.city=18, Horsepower=c(150,200), Weight=3800, Origin="USA")
exp(predict(m2, new, interval="prediction"))
cat("R2 =", summary(m2)$adj.r.squared, "\n")
f <- summary(m2)$fstatistic
pf(f[1], f[2], f[3], lower.tail=FALSE)
for (v in c("MPG.city","Horsepower","Weight")) {
  fit <- lm(as.formula(paste("Price ~", v)), cars)
  print(paste(v, "->", signif(coef(summary(fit))[2,4], 3)))
}
TukeyHSD(aov(Price ~ DriveTrain, Cars93))
model.tables(aov(Price ~ Origin, Cars93), "means")
