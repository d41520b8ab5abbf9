"""``runmed`` and ``smoothEnds``."""

from typing import Literal

from rformula.runtime.binding import r_function, unsupported_argument
from rformula.statistics.running_medians import medians_across_gaps, smoothed_ends
from rformula.values import Context, Double, RError, to_value


def _odd(ctx: Context, k: int) -> int:
    if k < 0:
        raise RError("'k' must be positive")
    if not k % 2:
        ctx.warn(f"'k' must be odd!  Changing 'k' to {k + 1}")
    return k | 1


@r_function("runmed")
def runmed(
    ctx: Context,
    x: Double,
    k: int,
    endrule: Literal["median", "keep", "constant"] = "median",
    algorithm: Literal["Stuetzle", "Turlach"] | None = None,
    na_action: Literal["+Big_alternate", "-Big_alternate", "na.omit", "fail"] = "+Big_alternate",
) -> Double:
    """The median of each k neighbours."""
    del algorithm  # both give the same medians
    k, values, gaps = _odd(ctx, k), x.data, x.is_na()
    if k > len(x) > 0:
        k = len(x) - 1 + len(x) % 2
        ctx.warn(f"'k' is bigger than 'n'!  Changing 'k' to {k}")
    if na_action == "fail" and gaps.any():
        raise RError('runmed(x, .., na.action="na.fail"): have NAs in x')
    if na_action == "na.omit" and gaps.any():  # R can then give leftovers of its memory
        raise unsupported_argument("runmed", "na.action", na_action)
    if len(x):
        values = medians_across_gaps(values, k, -1 if na_action[0] == "-" else 1)
    if endrule == "constant" and len(x) and (half := k // 2):
        values[:half], values[-half:] = values[half], values[-half - 1]
    values = smoothed_ends(values, k) if endrule == "median" else values
    return Double(values, {"k": to_value(k)})


@r_function("smoothEnds")
def smooth_ends(ctx: Context, y: Double, k: int = 3) -> Double:
    """Smooth the ends that a running median of width k leaves as they were."""
    return Double(smoothed_ends(y.data, _odd(ctx, k)), y.attributes)
