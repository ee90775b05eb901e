"""Tests that stay honest on a series whose neighbours are alike, up to a random walk."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from scipy import special

from .measure import Floats

_BLOCK = 32_768
_CARRY_OVER = (0.0, 0.25, 0.5, 0.7, 0.85, 0.95)
# The variance of the noise laid over a random walk, in steps. Averaging a walk over each period takes some away.
_BLURS = (0, -1 / 6, 3)
# Before the data is seen: each carry-over, and then each walk.
_BELIEF = np.array([0.3, 0.08, 0.06, 0.05, 0.05, 0.06, 0.2, 0.2, 0.03])


def p_of_t(t: float, freedom: float) -> float:
    """The two-sided p-value of Student's t."""
    return float(2 * special.stdtr(freedom, -abs(t))) if freedom > 0 and not np.isnan(t) else 1.0


def p_of_correlation(r: float, freedom: float) -> float:
    return p_of_t(r * np.sqrt(max(freedom, 0) / max(1 - r * r, 1e-12)), freedom)


def in_blocks(*columns: np.ndarray, among: np.ndarray | None = None) -> Iterator[list[np.ndarray]]:
    """The rows with no blank, of all or those marked, a few at a time, so that no column is copied whole."""
    for start in range(0, len(columns[0]), _BLOCK):
        parts = [column[start : start + _BLOCK] for column in columns]
        wanted = np.ones(len(parts[0]), dtype=bool) if among is None else among[start : start + _BLOCK]
        for part in parts:
            wanted = wanted & ~np.isnan(part) if part.dtype.kind == "f" else wanted
        yield parts if wanted.all() else [part[wanted] for part in parts]


def correlation(x: Floats, y: Floats) -> float:
    """Pearson's r, or 0 if either is constant."""
    if len(x) < 3:
        return 0.0
    middle_x, middle_y = x.mean(dtype=float), y.mean(dtype=float)
    centred = ((some_x - middle_x, some_y - middle_y) for some_x, some_y in in_blocks(x, y))
    xx, yy, xy = sum((np.array([dx @ dx, dy @ dy, dx @ dy]) for dx, dy in centred), np.zeros(3))
    return float(xy / np.sqrt(xx * yy)) if xx * yy > 0 else 0.0


def carry_over(values: Floats) -> float:
    """How alike neighbours are: near 0 for noise, near 1 for a series that drifts."""
    return correlation(values[:-1], values[1:])


def p_beyond_drift(values: Floats, known: Floats, tested: Floats, *, hidden_walk: bool = True) -> float:
    """The p-value that the columns `tested` add nothing to the columns `known`, in explaining a series.

    A series that wanders shows trends and steps by chance. So the F-test is made under each kind of noise, and the
    p-values are averaged by how well that noise fits what is left over (its restricted likelihood).
    A walk hidden under noise is the hardest to tell from a trend, and may be ruled out where it is unlikely.
    """
    design = np.column_stack([known, tested])
    length, width = design.shape
    freedom, added = length - width, width - known.shape[1]
    if freedom < 3 or values.std() == 0 or np.linalg.matrix_rank(design) < width:
        return 1.0
    whiteners, volumes = _noises(length)
    triangles = np.asarray(np.linalg.qr(whiteners @ np.column_stack([design, values / values.std()]), mode="r"))
    left_over = np.maximum(triangles[:, -1, -1] ** 2, 1e-16)
    explained = (triangles[:, width - added : width, -1] ** 2).sum(axis=1)
    p_values = special.fdtrc(added, freedom, explained / added / (left_over / freedom))
    spans = np.log(np.abs(np.diagonal(triangles, axis1=1, axis2=2)[:, :width])).sum(axis=1)
    fits = -freedom / 2 * np.log(left_over) - volumes - spans
    fits[-1] -= 0 if hidden_walk else np.inf
    weights = _BELIEF * np.exp(fits - fits.max())
    return float(weights @ p_values / weights.sum())


@lru_cache(maxsize=8)
def _noises(length: int) -> tuple[Floats, Floats]:
    """For each kind of noise, the matrix that makes it independent, and half the log-determinant of its covariance."""
    steps = np.arange(length)
    before = np.eye(length, k=-1)
    whiteners = [(np.eye(length) - carry * before) / np.sqrt(1 - carry**2) for carry in _CARRY_OVER]
    for whitener in whiteners:
        whitener[0, 0] = 1
    # The large constant leaves a walk's starting level unknown.
    walk = np.minimum.outer(steps, steps) + 1e4
    whiteners += [np.linalg.inv(np.linalg.cholesky(walk + blur * np.eye(length))) for blur in _BLURS]
    stacked = np.stack(whiteners)
    return stacked, -np.log(np.diagonal(stacked, axis1=1, axis2=2)).sum(axis=1)
