shown <- capture.output({
pb <- txtProgressBar(0, 4, style = 3); for (i in 1:4) setTxtProgressBar(pb, i); getTxtProgressBar(pb); close(pb)
pb <- txtProgressBar(0, 4, width = 8); for (i in c(1,2,2,1,9,4)) print(setTxtProgressBar(pb, i)); close(pb)
pb <- txtProgressBar(1, 4, style = 2, char = "<>", width=6); for (i in c(1:4,2)) setTxtProgressBar(pb, i); close(pb)
pb <- txtProgressBar(0, 4, char="ab"); setTxtProgressBar(pb, 4); close(pb); close(pb); class(pb)
pb <- txtProgressBar(1, 4, char="ab", style=3, width=5); setTxtProgressBar(pb, 2); close(pb)
})
gsub("\r", "<", shown)
area <- function(x) UseMethod("area"); area.square <- function(x) 1; area.default <- function(x) 2; print.square <- function(x) 1
methods(area); methods("area"); methods(class = "square"); methods(class = "circle"); getS3method("area", "square")(1); getS3method("area", "circle", TRUE)
tryCatch(getS3method("area", "circle"), error = conditionMessage); "print.lm" %in% methods(print); "t.test" %in% methods(t)
