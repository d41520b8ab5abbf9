"""The regression problems of Friedman (1991)."""

import numpy as np

from rformula.runtime.binding import r_function
from rformula.values import Array, Context, RError


def _inputs(ctx: Context, rows: int, columns: int) -> Array:
    if rows < 0:
        raise RError("invalid arguments")
    return ctx.random.uniforms(rows * columns).reshape(columns, rows)


def _problem(ctx: Context, inputs: Array, means: Array, sd: float) -> dict[str, Array]:
    return {"x": inputs.T, "y": means + sd * ctx.random.normals(len(means)) if sd > 0 else means}


def _circuit(ctx: Context, rows: int) -> tuple[Array, Array]:
    """Resistance, angular frequency, inductance and capacitance, and then the reactance."""
    low, high = np.array([[0, 40 * np.pi, 0, 1], [100, 560 * np.pi, 1, 11]])[:, :, None]
    x = low + (high - low) * _inputs(ctx, rows, 4)
    return x, x[1] * x[2] - 1 / (x[1] * x[3])


@r_function("mlbench.friedman1")
def friedman1(ctx: Context, n: int, sd: float = 1) -> dict[str, Array]:
    """Ten uniform inputs, of which five shape the response."""
    x = _inputs(ctx, n, 10)
    means = 10 * np.sin(np.pi * x[0] * x[1]) + 20 * (x[2] - 0.5) ** 2 + 10 * x[3] + 5 * x[4]
    return _problem(ctx, x, means, sd)


@r_function("mlbench.friedman2")
def friedman2(ctx: Context, n: int, sd: float = 125) -> dict[str, Array]:
    """The impedance of a circuit."""
    x, reactance = _circuit(ctx, n)
    return _problem(ctx, x, np.sqrt(x[0] ** 2 + reactance**2), sd)


@r_function("mlbench.friedman3")
def friedman3(ctx: Context, n: int, sd: float = 0.1) -> dict[str, Array]:
    """The phase shift of a circuit."""
    x, reactance = _circuit(ctx, n)
    return _problem(ctx, x, np.arctan(reactance / x[0]), sd)
