# Records the names of the functions in R's own version of each of our packages.
#   python tools/list_functions.py --names | Rscript tools/record_exports.R > rformula/runtime/r_exports.txt
# What a package merely passes on from another, as dplyr does `%>%`, is left out.
ours <- read.delim(file("stdin"), header = FALSE, quote = "", na.strings = "", col.names = c("package", "name", "kind"))
methods <- NULL
for (package in unique(ours$package)) {
  if (!suppressWarnings(suppressMessages(requireNamespace(package, quietly = TRUE)))) next
  space <- asNamespace(package)
  is_own <- function(name) {
    found <- get0(name, space)
    is.function(found) && (package == "base" || identical(topenv(environment(found) %||% baseenv()), space))
  }
  cat(package, sort(Filter(is_own, getNamespaceExports(package)), method = "radix"))
  cat("\n")
  registered <- if (package == "base") .S3_methods_table else getNamespaceInfo(space, "S3methods")
  generics <- as.character(registered[, 1])
  is_ours <- generics %in% ours$name[ours$kind == "dispatches"] & !generics %in% c("print", "format")
  methods <- c(methods, paste0(generics, ".", registered[, 2])[is_ours])
}

# The methods that we lack of our generics, but for two that never fail for want of one.
cat(".methods", sort(setdiff(methods[!grepl(" ", methods)], ours$name), method = "radix"))
cat("\n")

# Two more rows give the types of R's primitives.
types <- vapply(as.list(baseenv(), all.names = TRUE), typeof, "")
for (type in c("builtin", "special")) {
  cat(paste0(".", type), sort(names(types)[types == type], method = "radix"))
  cat("\n")
}
