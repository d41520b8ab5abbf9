fft(1:4)
round(Mod(fft(c(a = 2, b = 7, c = 1, d = 8, e = 3))), 8)
round(Re(fft(fft(matrix(1:6, 2)), inverse = TRUE)) / 6, 8)
mvfft(matrix(c(1, 5, 2, 9), 2))
for (type in c("open", "filter")) print(round(convolve(c(1, 4, 2, 8), c(1, 0.5), type = type), 8))
round(convolve(1:3, c(0, 1, 0.5)), 8)
round(convolve(1:3, c(0, 1, 0.5), conj = FALSE), 8)
loadings <- prcomp(mtcars[1:6], scale. = TRUE)$rotation[, 1:3]
varimax(loadings)
varimax(loadings, normalize = FALSE)$rotmat
promax(loadings)
