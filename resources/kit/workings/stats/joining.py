"""Another table's columns beside each row, without losing a row or repeating one unasked."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._rows.memo import Codes
from . import text

# The space keeps it apart from any column of the user's.
_KEY = "key "


@dataclass(frozen=True)
class Joined:
    """Pass `rows` to `w.change`, and the others to `w.kept`."""

    rows: pd.DataFrame
    unmatched: pd.DataFrame
    """The rows that found no match. They stay, with blanks in the new columns."""
    unused: pd.DataFrame
    """The other table's rows that no row matches."""
    conflicting: pd.DataFrame
    """The other table's rows that give one key different details. None of them is used."""

    def say(self, table: str) -> str:
        share = text.percent(len(self.unmatched) / len(self.rows))
        return (
            f"No match in “{table}” for {text.count(len(self.unmatched))} ({share}). "
            f"They are grouped as {text.BLANK} by its columns, and add nothing to figures made from them."
        )


def join(
    rows: pd.DataFrame,
    other: pd.DataFrame,
    key: str,
    their_key: str,
    columns: Mapping[str, str],
    *,
    repeat: bool = False,
) -> Joined:
    """Brings `columns` of `other` to the rows, under their new names. Keys match whatever their case or spacing, and a
    blank matches nothing. Only with `repeat` does a row that has several matches appear once for each.
    """
    ours, theirs = _codes(rows[key], other[their_key])
    flags = dict.fromkeys(other[list(columns)].select_dtypes("bool").columns, "boolean")
    details = other[list(columns)].astype(flags).rename(columns=dict(columns)).assign(**{_KEY: theirs})
    details = details[theirs >= 0]
    disputed = np.empty(0, dtype=np.intp)
    if not repeat:
        details = details.drop_duplicates()
        disputed = details.loc[details[_KEY].duplicated(), _KEY].to_numpy()
        details = details[~details[_KEY].isin(disputed)]
    joined = rows.assign(**{_KEY: ours}).merge(details, how="left", on=_KEY).drop(columns=_KEY)
    return Joined(
        joined,
        unmatched=rows[~np.isin(ours, details[_KEY])],
        unused=other[~np.isin(theirs, ours[ours >= 0]) & ~np.isin(theirs, disputed)],
        conflicting=other[np.isin(theirs, disputed)],
    )


def _codes(ours: pd.Series, theirs: pd.Series) -> tuple[Codes, Codes]:
    """A number for each key, the same on both sides, and -1 for a blank."""
    are_texts = pd.api.types.is_string_dtype(ours) and pd.api.types.is_string_dtype(theirs)

    def plain(keys: pd.Index) -> pd.Index:
        if are_texts:
            return pd.Index([" ".join(str(key).split()).casefold() for key in keys])
        return (
            pd.Index(pd.to_numeric(keys.to_series().str.strip(), errors="coerce"))
            if pd.api.types.is_string_dtype(keys)
            else keys
        )

    (our_codes, our_keys), (their_codes, their_keys) = pd.factorize(ours), pd.factorize(theirs)
    shared, _ = pd.factorize(plain(pd.Index(our_keys)).append(plain(pd.Index(their_keys))))
    return np.append(shared[: len(our_keys)], -1)[our_codes], np.append(shared[len(our_keys) :], -1)[their_codes]
