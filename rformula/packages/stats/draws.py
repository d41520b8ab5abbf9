"""Random draws."""

from rformula.runtime.binding import r_function
from rformula.values import Context, Double, Vector, as_double
from rformula.values.recycling import recycle

_ZERO, _ONE = Double.of([0]), Double.of([1])


@r_function("runif")
def runif(ctx: Context, n: Vector, min: Double = _ZERO, max: Double = _ONE) -> Double:
    count = len(n) if len(n) != 1 else int(as_double(n).data[0])
    low, high = recycle(min.data, count), recycle(max.data, count)
    return Double(low + (high - low) * ctx.random.uniforms(count))


@r_function("rnorm")
def rnorm(ctx: Context, n: Vector, mean: Double = _ZERO, sd: Double = _ONE) -> Double:
    count = len(n) if len(n) != 1 else int(as_double(n).data[0])
    return Double(recycle(mean.data, count) + recycle(sd.data, count) * ctx.random.normals(count))
