"""The two traces behind loess's residual degrees of freedom, from the smoother's own trace.

Cleveland and Grosse (1991) approximate each as n - trace * exp(c1 z^c2 (1 - z)^c3 g(z)). The
constants and the curve g here are a regression on 1,267 fits by R, which they give to 7 digits.
"""

import numpy as np

from rformula.values import Array

_CONSTANTS = np.array([  # by predictors, degree and trace: log(c1), c2, c3
    [[[-1.2823622, 0.380266, 0.5886043], [-1.3247443, 0.2254512, 0.2914126]],
     [[-1.8941421, 0.3091323, 0.4401023], [-1.6411855, 0.2822574, 0.2369957]]],
    [[[-0.9213167, 0.3346498, 0.6271053], [-0.686252, 0.251723, 0.389897]],
     [[-1.2931929, 0.3580278, 0.5555741], [-1.0075317, 0.2981154, 0.3623232]]],
    [[[-0.7149194, 0.3484836, 0.6687687], [-0.3428962, 0.2969113, 0.474013]],
     [[-0.9921016, 0.4171278, 0.6293196], [-0.6651101, 0.3501989, 0.4371032]]],
    [[[-0.5247808, 0.4076457, 0.7207693], [-0.1029629, 0.3629838, 0.5348889]],
     [[-0.8292033, 0.469907, 0.6674802], [-0.4251784, 0.4291632, 0.493037]]],
])  # fmt: skip
_LOG_CURVE = (  # knots, values and slopes
    (0, 0.1204, 0.2017, 0.2815, 0.3705, 0.4536, 0.5591, 0.7132, 0.8751, 1),
    (0, 0.1646914, 0.0950364, 0.0369584, 0.0151664, 0.0047144, 0.0104974, 0.0482484, 0.1090564,
     0.0618177),
    (4.1917791, -0.7978, -0.7286, -0.4457, -0.3495, 0.032813, 0.1611, 0.335, -0.041032, -0.7421848),
)  # fmt: skip


def residual_traces(trace: float, count: int, predictors: int, terms: int) -> Array:
    """A local model with this many terms is placed between the linear and the quadratic one."""
    from scipy.interpolate import CubicHermiteSpline

    sizes = np.array([predictors + 1, (predictors + 1) * (predictors + 2) / 2])
    floor = np.sqrt(sizes / count)
    z = np.clip((np.sqrt(sizes / trace) - floor) / (1 - floor), 0, 1)[:, None]
    scale, left, right = _CONSTANTS[predictors - 1].transpose(2, 0, 1)
    exponents = np.exp(scale + CubicHermiteSpline(*_LOG_CURVE)(z)) * z**left * (1 - z) ** right
    linear, quadratic = count - trace * np.exp(exponents)
    return np.asarray(linear + (terms - sizes[0]) / (sizes[1] - sizes[0]) * (quadratic - linear))
