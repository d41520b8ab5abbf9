rm(list=ls())
library(MASS)
df = survey
dim(df); names(df)
str(df)
colSums(is.na(df))
round(colMeans(is.na(df))*100, 1)
sapply(df, class)
for(i in 1:ncol(df)){
  if(is.numeric(df[,i])){
    df[is.na(df[,i]), i] <- median(df[,i], na.rm = T)
  }
}
getmode <- function(v) { u <- unique(na.omit(v)); u[which.max(tabulate(match(v, u)))] }
df$Smoke[is.na(df$Smoke)] <- getmode(df$Smoke)
df$Smoke <- factor(df$Smoke, levels=c("Never","Occas","Regul","Heavy"), ordered=TRUE)
summary(df)
df$agegrp <- cut(df$Age, breaks=c(-Inf,18,21,30,Inf), right=FALSE)
with(df, table(agegrp, Sex, useNA="ifany"))
addmargins(round(prop.table(table(df$Exer, df$Smoke),1),2))
chisq.test(df$Exer, df$Smoke)$expected
Q <- quantile(df$Pulse, probs=c(.25,.75))
out <- subset(df, Pulse > Q[2]+1.5*IQR(Pulse) | Pulse < Q[1]-1.5*IQR(Pulse), select=c(Sex,Pulse:Exer))
out[order(-out$Pulse, out$Sex),]
boxplot(df$Height ~ df$Sex, plot=F)$stats
aggregate(cbind(Height,Pulse) ~ Sex+Exer, df, function(x) c(m=mean(x), s=sd(x)))
t.test(Height~Sex, data=df, var.equal=T)
sum(duplicated(df[,c("Sex","Age")]))
xtabs(~Sex+W.Hnd+Fold, df)
mapply(function(a,b) paste0(a,": ",b), names(df)[1:3], sapply(df[1:3], function(x) length(unique(x))))
unlist(lapply(Filter(is.factor, df), nlevels))
