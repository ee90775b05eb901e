"""Pairs rows by what they hold, for the rows whose identity the index does not settle."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from .cells import Column
from .lineage import NOWHERE, Positions

Hashes: TypeAlias = npt.NDArray[np.uint64]


def match(columns: list[tuple[Column, Column]], before: Positions, after: Positions) -> Positions:
    """For each later row, the earlier row that it is, or `NOWHERE`.

    `columns` are pairs of an earlier and a later column. `before` and `after` put rows into groups,
    and rows pair only within a group. Rows that agree in the most columns pair first.
    """
    split = len(before)
    group = _hashed(np.concatenate([before, after]), salt=0)
    cells = [_hashed(_codes(old, new), salt) for salt, (old, new) in enumerate(columns, start=1)]
    partner = np.full(len(after), NOWHERE, np.int32)
    free = np.ones(split, bool)
    for key in _keys(group, cells, split):
        old, new = np.flatnonzero(free), np.flatnonzero(partner == NOWHERE)
        if not len(old) or not len(new):
            break
        new = new[pd.Index(key[new + split]).isin(key[old])]
        if len(new):
            found = _numbered(key[old]).get_indexer(_numbered(key[new + split]))
            hit = found >= 0
            partner[new[hit]] = old[found[hit]]
            free[old[found[hit]]] = False
    return partner


def _codes(old: Column, new: Column) -> npt.NDArray[np.intp]:
    both = pd.concat([old, new], ignore_index=True)
    return pd.factorize(both.astype("str") if both.dtype == object else both)[0]


def _hashed(codes: npt.NDArray[np.integer[Any]], salt: int) -> Hashes:
    return pd.util.hash_array((codes.astype(np.int64) + (salt << 32)).view(np.uint64))


def _keys(group: Hashes, cells: list[Hashes], split: int) -> Iterator[Hashes]:
    """Ever looser ways to tell rows apart: all columns, all but one, those with no new value, an id.

    A row's key is the sum of its cells' hashes, so leaving a column out is one subtraction.
    """
    whole = sum(cells, group)
    yield whole
    if len(cells) > 1:
        yield from (whole - column for column in cells)
    if untouched := [column for column in cells if pd.Index(column[split:]).isin(column[:split]).all()]:
        yield sum(untouched, group)
    yield from (group + column for column in cells if len(pd.unique(column[:split])) > 0.9 * split)


def _numbered(keys: Hashes) -> "pd.Index[Any]":
    """Unique, because equal keys are numbered in turn."""
    turns: Any = pd.Series(keys).groupby(keys, sort=False).cumcount().to_numpy(np.uint64)
    numbered: Hashes = keys + turns
    return pd.Index(numbered)
