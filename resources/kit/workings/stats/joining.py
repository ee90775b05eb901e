"""Another table's columns beside each row, without losing a row or repeating one unasked."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .._rows.memo import Codes
from . import text

# The space keeps it apart from any column of the user's.
_KEY = "key "
_NO_MATCH = -2


@dataclass(frozen=True)
class Joined:
    """Pass `rows` to `w.change`, and the others to `w.kept`."""

    rows: pd.DataFrame
    alone: pd.DataFrame
    """The table to go on with if a join that repeats rows is switched off: each row once, its new columns blank."""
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
    is_used, disputed = theirs >= 0, np.empty(0, dtype=np.intp)
    if not repeat:
        is_used &= ~details.duplicated().to_numpy()
        disputed = theirs[is_used][pd.Index(theirs[is_used]).duplicated()]
        is_used &= ~np.isin(theirs, disputed)
    # Every row goes into the merge, since the audit would take any that did not to be left out unseen.
    details[_KEY] = np.where(is_used, theirs, _NO_MATCH)

    def merged(keys: Codes) -> pd.DataFrame:
        return rows.assign(**{_KEY: keys}).merge(details, how="left", on=_KEY).drop(columns=_KEY)

    return Joined(
        merged(ours),
        alone=merged(np.full_like(ours, -1)) if repeat else rows,
        unmatched=rows[~np.isin(ours, theirs[is_used])],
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
