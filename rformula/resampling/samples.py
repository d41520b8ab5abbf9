"""Samples that are made to order: a simulated problem, and rows unlike those at hand."""

from collections.abc import Callable

import numpy as np

from rformula.values import Array
from rformula.values.random.stream import RandomStream


def two_class_sample(
    random: RandomStream, pair: Array, intercept: float, linear_count: int, noise_count: int
) -> tuple[dict[str, Array], Array]:
    """Blocks of predictors, a row for each, and where the second class is. ``pair`` interacts."""
    (a, b), n = pair, pair.shape[1]
    linear = random.normals(n * linear_count).reshape(linear_count, n)
    curved = random.uniforms(3 * n).reshape(3, n)
    curved[0] = 2 * curved[0] - 1
    noise = random.normals(n * noise_count).reshape(noise_count, n)
    odds = intercept - 4 * a + 4 * b + 2 * a * b + curved[0] ** 3
    odds += 2 * np.exp(-6 * (curved[0] - 0.3) ** 2) + 2 * np.sin(np.pi * curved[1] * curved[2])
    # In caret the slopes start one column late, so the first linear predictor has no effect.
    slopes = np.linspace(10, 1, linear_count) / 4 * (-1.0) ** np.arange(1, linear_count + 1)
    odds += slopes @ np.vstack([linear, curved[:1]])[1:]
    blocks = {"TwoFactor": pair, "Linear": linear, "Nonlinear": curved, "Noise": noise}
    return blocks, 1 / (1 + np.exp(-odds)) > random.uniforms(n)


def dissimilar_rows(
    start: Array, pool: Array, count: int, score: Callable[[Array], Array]
) -> list[int]:
    """``score`` judges each row of the pool by its column of distances to the rows at hand."""
    distances, taken = [np.linalg.norm(pool - row, axis=1) for row in start], list[int]()
    for _ in range(count):
        scores = np.array(score(np.array(distances)))
        scores[taken] = -np.inf
        taken.append(int(scores.argmax()))
        distances.append(np.linalg.norm(pool - pool[taken[-1]], axis=1))
    return taken
