"""Variable projection (Golub and Pereyra 1973), which is ``nls(algorithm = "plinear")``.

The model is ``A(theta) @ b``. For any theta the best b is a least-squares solution, so the search
is over theta alone, and b needs no starting values.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from rformula.models.linear.least_squares import least_squares
from rformula.models.nls.gauss_newton import (
    GaussNewton,
    NlsControl,
    Outcome,
    State,
    Trace,
    require_finite,
    slopes,
)
from rformula.values import Array, RError


def fit_partly_linear(
    columns: Callable[[Array], Array],
    y: Array,
    root_weights: Array,
    start: Array,
    control: NlsControl,
    trace: Trace | None = None,
) -> Outcome:
    """``columns`` gives A. The outcome's parameters are theta and then b."""
    target = y * root_weights

    def design(theta: Array) -> Array:
        require_finite(matrix := columns(theta))
        return matrix * root_weights[:, None]

    def projected(theta: Array) -> tuple[Array, Array]:
        matrix = design(theta)
        inverse = np.linalg.pinv(matrix)
        b = inverse @ target
        rest = target - matrix @ b
        gradient = [
            change @ b + inverse.T @ (change.T @ rest) - matrix @ (inverse @ (change @ b))
            for change in slopes(design, theta, matrix, control)
        ]
        return matrix @ b, np.transpose(gradient)

    def completed(theta: Array) -> Array:
        solution = least_squares(design(theta), target)
        if solution.rank < solution.width:
            raise RError("singular matrix 'a' in solve")
        return np.append(theta, solution.coefficients)

    def whole(parameters: Array) -> tuple[Array, None]:
        return columns(parameters[: len(start)]) @ parameters[len(start) :], None

    def show(state: State, offset: float) -> None:
        if trace:
            trace(state._replace(parameters=completed(state.parameters)), offset * scale)

    # Here R's criterion compares mean squares, where its default one compares sums.
    count = len(completed(start))
    scale = np.sqrt(max(len(y) - count, 1) / count)
    search = GaussNewton(
        projected, target, np.ones(len(y)), replace(control, tol=control.tol / scale)
    )
    found = search.run(start, trace=show)
    state = GaussNewton(whole, y, root_weights, control).state_at(completed(found.state.parameters))
    return found._replace(state=state, solution=state.linearised(), offset=found.offset * scale)
