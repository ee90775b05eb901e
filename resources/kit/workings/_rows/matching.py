"""Pairs rows by what they hold, for the rows whose identity the index does not settle."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from .cells import Column
from .lineage import NOWHERE, Positions

Codes: TypeAlias = npt.NDArray[np.uint64]

_MIX = np.uint64(0x9E3779B97F4A7C15)


def match(columns: list[tuple[Column, Column]], before: Positions, after: Positions) -> Positions:
    """For each later row, the earlier row that it is, or `NOWHERE`.

    `columns` are pairs of an earlier and a later column. `before` and `after` put rows into groups,
    and rows pair only within a group. Rows that agree in the most columns pair first.
    """
    split = len(before)
    group = np.concatenate([before, after]).astype(np.uint64)
    codes = [_codes(old, new) for old, new in columns]
    partner = np.full(len(after), NOWHERE, np.int32)
    free = np.ones(split, bool)
    for key_columns in _keys(codes, split):
        old, new = np.flatnonzero(free), np.flatnonzero(partner == NOWHERE)
        if not len(old) or not len(new):
            break
        found = _numbered(group, key_columns, old).get_indexer(_numbered(group, key_columns, new + split))
        hit = found >= 0
        partner[new[hit]] = old[found[hit]]
        free[old[found[hit]]] = False
    return partner


def _codes(old: Column, new: Column) -> Codes:
    both = pd.concat([old, new], ignore_index=True)
    return pd.factorize(both.astype("str") if both.dtype == object else both)[0].astype(np.uint64)


def _keys(codes: list[Codes], split: int) -> Iterator[list[Codes]]:
    """Ever looser ways to tell rows apart: all columns, all but one, those with no new value, an id."""
    yield codes
    if len(codes) > 1:
        for skipped in range(len(codes)):
            yield codes[:skipped] + codes[skipped + 1 :]
    if untouched := [code for code in codes if np.isin(code[split:], code[:split]).all()]:
        yield untouched
    yield from ([code] for code in codes if len(pd.unique(code[:split])) > 0.9 * split)


def _numbered(group: Codes, columns: list[Codes], rows: npt.NDArray[np.intp]) -> "pd.Index[Any]":
    """A hash of each row that is unique, because equal rows are numbered in turn."""
    key = pd.util.hash_array(group[rows])
    for column in columns:
        key = pd.util.hash_array(key * _MIX + column[rows])
    turn = pd.Series(key).groupby(key, sort=False).cumcount().to_numpy(np.uint64)
    return pd.Index(key + turn * _MIX)
