# An empty argument is passed over, even after a call of the same shape that filled it.
pdf(NULL)
plot(1:2, main = "a")
plot(1:2, main = )
title("a", "b")
title("a", )
cat("drawn\n")
