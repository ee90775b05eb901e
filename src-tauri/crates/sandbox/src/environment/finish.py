"""Compile the bytecode of a new environment, and print what its interpreter reads outside it.

Scripts cannot write bytecode, and without it pandas takes three times as long to import.
"""

import compileall
import contextlib
import importlib
import json
import re
import sys
import sysconfig
from pathlib import Path

# The standard library's modules that link libraries of their own.
LINKED_MODULES = ("bz2", "ctypes", "decimal", "hashlib", "lzma", "pyexpat", "sqlite3", "ssl", "uuid", "zlib")


def library_folders() -> set[Path]:
    """Folders of the shared libraries in use, which under conda, Homebrew or Nix are not the system's."""
    for name in LINKED_MODULES:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    maps = Path("/proc/self/maps")
    libraries = re.findall(r" (/.*\.so[.\d]*)$", maps.read_text(), re.MULTILINE) if maps.exists() else []
    return {Path(library).parent for library in libraries}


def interpreter_paths() -> set[Path]:
    """Never the whole prefix, which may be `~/.local` or the home folder itself."""
    base = Path(sys.base_prefix)
    framework = [base] if sysconfig.get_config_var("PYTHONFRAMEWORK") else []
    own = [Path(sys.executable), Path(sysconfig.get_path("stdlib")), base / "lib", base / sys.platlibdir]
    return {path.resolve() for path in [*own, *framework, *library_folders()]}


if __name__ == "__main__":
    packages = sysconfig.get_path("purelib")
    # The packages' own tests are half of their source, and nothing imports them.
    tests = re.compile(re.escape(packages) + r".*[/\\]tests[/\\]")
    compileall.compile_dir(packages, rx=tests, quiet=2, workers=0)
    # This compiles what they use of a standard library that came without bytecode.
    for package in ("pandas", "pyarrow"):
        with contextlib.suppress(ModuleNotFoundError):
            importlib.import_module(package)
    print(json.dumps(sorted(str(path) for path in interpreter_paths())))
