"""A table at one moment of the script."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from .cells import Column, at, unused_name
from .lineage import Data, Mask, Positions, plain_name, positions_of, tag_of


@dataclass
class Snapshot:
    """Costs no copy: pandas copies a shared column before it writes to it, so edits in place show."""

    columns: dict[str, Column]
    rows: int
    positions: Positions | None
    renames: Collection[tuple[str, str]] = ()

    @classmethod
    def of(cls, data: Data) -> Self:
        frame = data.to_frame() if isinstance(data, pd.Series) else data
        columns: dict[str, Column] = {}
        for level, name in enumerate(map(plain_name, frame.index.names)):
            if name is not None and name not in frame.columns:
                columns[str(name)] = pd.Series(frame.index.get_level_values(level))
        bare = frame.set_axis(pd.RangeIndex(len(frame)))
        for name, column in bare.items():
            words = " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)
            columns[unused_name(words, columns)] = column
        tag = tag_of(frame.index)
        return cls(columns, len(frame), positions_of(frame.index), () if tag is None else tag.table.renames)

    def take(self, rows: Positions | Mask) -> "Snapshot":
        count = int(rows.sum()) if rows.dtype == np.bool_ else len(rows)
        columns = {name: at(column, rows) for name, column in self.columns.items()}
        return Snapshot(columns, count, None if self.positions is None else self.positions[rows])

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.columns, index=pd.RangeIndex(self.rows), copy=False)

    @property
    def known_positions(self) -> Positions:
        """For a snapshot that the ledger has placed."""
        assert self.positions is not None
        return self.positions
