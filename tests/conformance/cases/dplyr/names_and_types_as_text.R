# Odd names in deparsed vectors, and the hash in a factor's type.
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
check(r"--(deparse(c("a b"=1)); deparse(list("a b"=quote(`c d`))); deparse(quote(f(`a b`=`c d`)),backtick=FALSE);deparse1(c("a b"=1)); as.character(list(c("a b"=1,c=2))); deparse(expression(`a b`)); deparse(quote(`a b`)); dput(c("1"=1)))--")
check(r"--(names(data.frame(c("1"=1,"2"=2), check.names=FALSE)); names(cbind(data.frame(a=1:2), list(c("1"=1,"2"=2)))))--")
check(r"--(dplyr::group_split(iris[c(1,51),4:5], Species))--")
check(r"--(names(attributes(lubridate::days(1))))--")
check(r"--(dplyr::group_split(data.frame(a=ordered("a"),b=factor("")), a))--")
check(r"--(dplyr::group_split(data.frame(a=factor("é")), a))--")
check(r"--(dplyr::group_split(data.frame(a=factor(c("a",NA),exclude=NULL)), a)[1])--")
check(r"--(dplyr::if_else(TRUE, factor("a"), 1))--")
