"""The kit that an analysis's script imports, as `import workings as w`."""

from importlib import import_module
from types import ModuleType

from ._api import answer, assume, cannot, caveat, change, chart, cleaned, export, finding, kept, kpi, load, partly

__all__ = [
    "answer",
    "assume",
    "cannot",
    "caveat",
    "change",
    "chart",
    "cleaned",
    "export",
    "finding",
    "kept",
    "kpi",
    "load",
    "partly",
]


def __getattr__(name: str) -> ModuleType:
    if name == "stats":
        return import_module(f"{__name__}.stats")
    raise AttributeError(f"The kit has no w.{name}. It has: {', '.join(__all__)}, stats")
