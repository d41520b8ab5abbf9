# A survey with gaps, cleaned in base R and then classified.
df <- MASS::survey
sapply(df, function(x) sum(is.na(x)))
sapply(df, class)
Mode <- function(x) { u <- unique(na.omit(x)); u[which.max(tabulate(match(x, u)))] }
df <- df[!is.na(df$Sex), ]
df$Height <- ave(df$Height, df$Sex, FUN = function(x) replace(x, is.na(x), mean(x, na.rm = TRUE)))
for (col in names(df)) {
  if (is.numeric(df[[col]])) df[is.na(df[, col]), col] <- median(df[[col]], na.rm = TRUE)
  else df[[col]][is.na(df[[col]])] <- Mode(df[[col]])
}
anyNA(df)
names(df) <- tolower(gsub(".", "_", names(df), fixed = TRUE))
levels(df$smoke) <- list(No = "Never", Yes = c("Occas", "Regul", "Heavy"))
df$agegroup <- cut(df$age, c(-Inf, 18, 21, Inf), labels = c("teen", "young", "older"), right = FALSE)
boxplot.stats(df$pulse)$out
ftable(xtabs(~ sex + smoke + agegroup, df))
chisq.test(df$sex, df$smoke)
aggregate(cbind(height, pulse) ~ sex + exer, df, function(x) round(mean(x), 1))
nums <- unlist(lapply(df, is.numeric))
normalize <- function(x) (x - min(x)) / (max(x) - min(x))
scaled <- as.data.frame(lapply(df[nums], normalize))
summary(scaled)
cors <- cor(scaled); cors[upper.tri(cors, diag = TRUE)] <- NA
subset(na.omit(as.data.frame(as.table(cors))), abs(Freq) > .5)
head(model.matrix(~ exer + smoke - 1, df), 2)
library(caTools); library(class)
set.seed(42)
s <- sample.split(df$sex, .75)
pb <- txtProgressBar(min = 0, max = 9, file = stderr())
error.rate <- NULL
for (k in 1:9) {
  error.rate[k] <- mean(knn(scaled[s, ], scaled[!s, ], df$sex[s], k) != df$sex[!s])
  setTxtProgressBar(pb, k)
}
close(pb)
print(paste("Best k:", which.min(error.rate), "with", round(100 * (1 - min(error.rate)), 1), "%"))
library(e1071)
sapply(df[nums], skewness)
nb <- naiveBayes(sex ~ height + wr_hnd + smoke, df[s, ])
table(predict(nb, df[!s, ]), df$sex[!s], dnn = c("predicted", "actual"))
