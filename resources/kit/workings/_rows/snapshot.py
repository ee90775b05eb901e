"""A table at one moment of the script."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from .cells import Column, at
from .lineage import Data, Mask, Positions, plain_name, positions_of


@dataclass
class Snapshot:
    """Costs no copy: pandas copies a shared column before it writes to it, so edits in place show."""

    columns: dict[str, Column]
    rows: int
    positions: Positions | None

    @classmethod
    def of(cls, data: Data) -> Self:
        frame = data.to_frame() if isinstance(data, pd.Series) else data
        columns: dict[str, Column] = {}
        for level, name in enumerate(map(plain_name, frame.index.names)):
            if name is not None and name not in frame.columns:
                columns[str(name)] = pd.Series(frame.index.get_level_values(level))
        bare = frame.set_axis(pd.RangeIndex(len(frame)))
        for name, column in bare.items():
            columns.setdefault(str(name), column)
        return cls(columns, len(frame), positions_of(frame.index))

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
