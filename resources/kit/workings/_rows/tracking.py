"""Wrappers that keep row identity through the pandas calls that renumber rows.

Each returns what pandas would, but for the name of the index.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from .lineage import NOWHERE, Positions, Tag, positions_of, renumbered, tag_of, untagged

Call: TypeAlias = Callable[..., Any]

_CAN_IGNORE_INDEX = ("sort_values", "sort_index", "drop_duplicates", "dropna", "sample", "explode")
BOTH = (pd.DataFrame, pd.Series)


def wrap(owner: object, name: str, wrapper: Call) -> None:
    """Sends calls of `owner.name` to `wrapper`, with the original as its first argument."""
    original = getattr(owner, name)

    @wraps(original)
    def wrapped(*args: Any, **options: Any) -> Any:
        return wrapper(original, *args, **options)

    setattr(owner, name, wrapped)


def install() -> None:
    for kind in BOTH:
        wrap(kind, "reset_index", _reset_index)
        wrap(kind, "unstack", _unstack)
        for name in _CAN_IGNORE_INDEX:
            wrap(kind, name, _ignore_index)
    wrap(pd.DataFrame, "set_index", _set_index)
    wrap(pd.DataFrame, "rename", _rename)
    wrap(pd, "concat", _concat)


def without_tag(data: Any) -> Any:
    bare = data.copy(deep=False)
    bare.index = untagged(data.index)
    return bare


def _reset_index(original: Call, data: Any, *args: Any, **options: Any) -> Any:
    index = data.index
    tag = tag_of(index)
    if tag is None:
        return original(data, *args, **options)
    if options.get("inplace"):
        data.index = untagged(index)
        returned, result = original(data, *args, **options), data
    else:
        returned = result = original(without_tag(data), *args, **options)
    positions = positions_of(index)
    if positions is not None and isinstance(result.index, pd.RangeIndex):
        result.index = renumbered(tag.table, positions)
    return returned


def _ignore_index(original: Call, data: Any, *args: Any, **options: Any) -> Any:
    if not options.get("ignore_index") or tag_of(data.index) is None:
        return original(data, *args, **options)
    returned = original(data, *args, **options | {"ignore_index": False})
    result = data if returned is None else returned
    result.index = result.reset_index(drop=True).index
    return returned


def _set_index(original: Call, frame: pd.DataFrame, *args: Any, **options: Any) -> Any:
    tag = tag_of(frame.index)
    returned = original(frame, *args, **options)
    result = frame if returned is None else returned
    first, *others = result.index.names
    if tag is not None and type(first) is str:
        result.index = result.index.set_names([Tag.of(tag.table, column=first), *others])
    return returned


def _rename(original: Call, frame: pd.DataFrame, *args: Any, **options: Any) -> Any:
    earlier, tag = frame.columns, tag_of(frame.index)
    returned = original(frame, *args, **options)
    later = (frame if returned is None else returned).columns
    if tag is not None:
        tag.table.renames.update((str(old), str(new)) for old, new in zip(earlier, later, strict=True) if old != new)
    return returned


def _unstack(original: Call, data: Any, *args: Any, **options: Any) -> Any:
    tag = tag_of(data.index)
    return original(without_tag(data) if tag is not None and tag.is_column else data, *args, **options)


def _concat(original: Call, objs: Any, **options: Any) -> Any:
    objs = objs if isinstance(objs, (Mapping, *BOTH)) else list(objs)
    result = original(objs, **options)
    if options.get("axis", 0) not in (0, "index"):
        return result
    parts = [part for part in (objs.values() if isinstance(objs, Mapping) else objs) if part is not None]
    tags = [tag for part in parts if (tag := tag_of(part.index)) is not None]
    if not tags:
        return result
    first = min(tags, key=lambda tag: tag.table.order)
    if options.get("ignore_index") and not any(tag.is_column for tag in tags):
        result.index = renumbered(first.table, np.concatenate([within(first, part) for part in parts]))
    elif any(tag is not first for tag in tags):
        # Labels that count in different ways now share one index.
        result.index = untagged(result.index)
    return result


def within(tag: Tag, data: Any) -> Positions:
    """The positions of `data` in the table of `tag`."""
    own, positions = tag_of(data.index), positions_of(data.index)
    if own is None or positions is None or own.table is not tag.table:
        return np.full(len(data), NOWHERE, np.int32)
    return positions
