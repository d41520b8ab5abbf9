# R's message for each way of misusing [[.
show <- function(text) {
  cat(">", text, "\n")
  tell <- function(condition) cat(class(condition)[2], conditionMessage(condition), "\n")
  muffle <- function(w) { tell(w); invokeRestart("muffleWarning") }
  for (e in parse(text = text)) {
    tryCatch(withCallingHandlers({ v <- withVisible(eval(e, globalenv())); if (v$visible) print(v$value) }, warning = muffle), error = tell)
  }
}
targets <- c("1:3", "1:2", "list(1)", "list(a = list(b = 1), c = 1:2)", "matrix(1:4, 2)")
subscripts <- c("0", "0L", "-1", "-1L", "-3", "NA", "NA_real_", "NULL", "1:2", "c(1, 2, 1)", "c(4, 1)",
                "c(0, 1)", "0.5", "Inf", "-Inf", "list(1)", "-1, 1", "1:2, 1", "3, 1", "1, 1, 1")
for (target in targets) for (subscript in subscripts) {
  show(sprintf("x <- %s; dput(x[[%s]]); dput({ x[[%s]] <- 9L; x })", target, subscript, subscript))
}
