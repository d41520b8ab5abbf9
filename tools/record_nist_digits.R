# Record GNU R's coefficients on NIST's linear regression sets, for tests/models/test_nist.py.
#   Rscript tools/record_nist_digits.R FOLDER_OF_THE_SETS > tests/models/nist_in_r.csv

folder <- commandArgs(trailingOnly = TRUE)[1]
certified <- read.csv(file.path(folder, "certified.csv"))
cat("set,term,estimate\n")
for (set in unique(certified$set)) {
  formula <- as.formula(certified$formula[certified$set == set][1])
  estimates <- coef(lm(formula, read.csv(file.path(folder, paste0(set, ".csv")))))
  cat(sprintf('%s,"%s",%.17g\n', set, names(estimates), estimates), sep = "")
}
