library(MASS); library(ISLR); library(car)
fit=lm(medv~ptratio,data=Boston)
names(fit)
predict(fit,data.frame(ptratio=(c(14,17,20))), interval="prediction")
plot(predict(fit), rstudent(fit))
which.max(hatvalues(fit))
fit=lm(medv~.,data=Boston)
summary(fit)$sigma
fit1=update(fit, ~.-indus)
fit1$call
summary(lm(medv~log(dis),data=Boston))$fstat
fit=lm(Sales~.+Income:US+Price:Urban,data=Carseats)
contrasts(Carseats$ShelveLoc)
round(vif(fit), 2)
summary(lm(mpg~.-name,data=Auto))$coef[1:3,]
anova(lm(mpg~cylinders*displacement+displacement*weight, data=Auto[,1:8]))
set.seed(1); x=rnorm(100); y=2*x+rnorm(100)
summary(lm(y~x+0))
summary(lm(I(2*x)~x+0))$coef[,1]
tryCatch(lm(crim~poly(chas,3), Boston), error = function(e) cat(conditionMessage(e), "\n"))
gfit=glm(Direction~Lag3+Lag5,data=Smarket,family=binomial,subset=Year<2004)
predict(gfit,newdata=data.frame(Lag3=c(0.4,-1),Lag5=c(1.1,-0.8)),type="response")
train=(Smarket$Year<2004)
lda.fit=lda(Direction~Lag3+Lag5,data=Smarket,subset=train)
plot(lda.fit)
names(predict(lda.fit, Smarket[!train,]))
qda(Direction~Lag3+Lag5,data=Smarket,subset=train)
lda(Direction~Lag5:Lag3,data=Weekly,family="binomial")$means
summary(lda.fit)
summary(glm(Direction ~ Lag5, Weekly, family=binomial))
glm(default ~ balance, Default, family=binomial)
summary(glm(Purchase ~ ., data=Caravan[1:1200, c(1:12, 86)], family=binomial))$iter
