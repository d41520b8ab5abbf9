# One file for each group, read back and bound.
dir <- file.path(tempdir(), "monitors"); dir.create(dir, showWarnings = FALSE)
for (m in 5:7) write.csv(airquality[airquality$Month == m, ], file.path(dir, sprintf("%03d.csv", m)), row.names = F)
files <- list.files(dir, pattern = glob2rx("*.csv"), full.names = TRUE)
basename(files)
file.info(files)$size
all <- do.call(rbind, lapply(files, read.csv)); dim(all)
sapply(setNames(files, tools::file_path_sans_ext(basename(files))), function(f) sum(complete.cases(read.csv(f))))
dir.create(file.path(dir, "old")); file.copy(files[1], file.path(dir, "old"))
list.dirs(dir, full.names = FALSE); list.files(dir, recursive = TRUE)
file.append(files[1], files[2]); length(readLines(files[1]))
readChar(files[1], 20)
file_test("-d", dir); dir.exists(paths = dir)
unlink(dir, recursive = TRUE, force = TRUE); file.exists(files)
