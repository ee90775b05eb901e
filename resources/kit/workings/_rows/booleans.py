"""Refuses to compare a true/false column with "yes", which pandas would let match nothing."""

from collections.abc import Collection
from typing import Any

import pandas as pd
from pandas.api.types import is_bool_dtype

from .._errors import KitError
from .lineage import tag_of
from .tracking import Call, wrap

_WORDS = frozenset(("yes", "no", "y", "n", "true", "false", "t", "f", "ja", "nein", "oui", "non", "sí", "si"))


def install() -> None:
    for name in ("__eq__", "__ne__", "eq", "ne", "isin", "map"):
        wrap(pd.Series, name, _checked)


def _checked(original: Call, column: "pd.Series[Any]", *args: Any, **options: Any) -> Any:
    if args and is_bool_dtype(column.dtype) and tag_of(column.index) is not None:
        given: Collection[Any] = args[0] if isinstance(args[0], list | tuple | set | dict) else args[:1]
        if given and all(isinstance(word, str) and word.lower() in _WORDS for word in given):
            raise KitError(
                f"The column “{column.name}” holds True and False, so “{next(iter(given))}” would match no row. "
                "Use the column itself, or compare it with True or False."
            )
    return original(column, *args, **options)
