library(caret)
dput(caretTheme())
trellis.par.set(caretTheme())
print(is.null(trellis.par.set(theme = caretTheme(), warn = FALSE)))
