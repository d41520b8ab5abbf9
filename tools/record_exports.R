# Records the names of the functions in R's own version of each of our packages.
#   python tools/list_functions.py --names | Rscript tools/record_exports.R > rformula/runtime/r_exports.txt
# What a package merely passes on from another, as dplyr does `%>%`, is left out.
for (package in unique(sub("\t.*", "", readLines("stdin")))) {
  if (!suppressWarnings(suppressMessages(requireNamespace(package, quietly = TRUE)))) next
  space <- asNamespace(package)
  is_own <- function(name) {
    found <- get0(name, space)
    is.function(found) && (package == "base" || identical(topenv(environment(found) %||% baseenv()), space))
  }
  cat(package, sort(Filter(is_own, getNamespaceExports(package)), method = "radix"))
  cat("\n")
}

# Two more rows give the types of R's primitives.
types <- vapply(as.list(baseenv(), all.names = TRUE), typeof, "")
for (type in c("builtin", "special")) {
  cat(paste0(".", type), sort(names(types)[types == type], method = "radix"))
  cat("\n")
}
