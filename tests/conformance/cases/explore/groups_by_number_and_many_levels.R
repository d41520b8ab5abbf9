# A group given by its column's number, and a factor with too many levels to impute.
check <- function(text) {
  cat("> ", text, "\n", sep = "")
  say <- function(w) {
    cat("warning:", conditionMessage(w), "\n")
    tryInvokeRestart("muffleWarning")
  }
  tryCatch(withCallingHandlers(for (e in parse(text = text)) {
    result <- withVisible(eval(e, globalenv()))
    if (result$visible) print(result$value)
  }, warning = say), error = function(e) cat("error:", conditionMessage(e), "\n"))
}
check(r"--(str(list(a=1:3,b=list(c=1:2)), give.length=FALSE))--")
check(r"--(psych::describeBy(ToothGrowth[1:4,c("len","dose")], group=2))--")
check(r"--(d <- data.frame(x=1:102, f=factor(rep(1:51,2))); d$f[1] <- NA; mice::mice(d, m=1, maxit=1, printFlag=FALSE, seed=1))--")
