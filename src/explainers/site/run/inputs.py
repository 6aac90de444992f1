"""Notice every project file that this process reads, and tell later whether any has changed.

The worker loads this file before the package, so it imports the standard library alone.
"""

import hashlib
import marshal
import os
import site
import sys
import sysconfig
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any, cast

PACKAGE = Path(__file__).resolve().parents[2]
LIBRARY_FOLDERS = sorted(
    {sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")}
    | {*site.getsitepackages(), site.getusersitepackages()}
)
_SYSTEM_FOLDERS = (str(Path(sys.prefix) / "share"), "/proc", "/sys", "/dev")
_UNTRACKED = tuple(folder + os.sep for folder in (*LIBRARY_FOLDERS, *_SYSTEM_FOLDERS))


def is_tracked(path: str) -> bool:
    """Installed libraries are known by their versions; all else by its content."""
    return path.startswith(str(PACKAGE) + os.sep) or not path.startswith(_UNTRACKED)


def fingerprint(path: Path) -> str:
    """Digest a file's bytes, or the names in a folder."""
    if path.is_dir():
        names = sorted(p.name for p in path.iterdir() if not p.name.startswith((".", "__pycache")))
        return hashlib.sha256(repr(names).encode()).hexdigest()
    if not path.is_file():
        return "missing"
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def track_reads(cache: Path) -> dict[str, str]:
    """Return a mapping that fills, from now on, with each path read and its fingerprint."""
    seen: dict[str, str] = {}
    scratch = [str(cache)]

    def notice(event: str, arguments: tuple[Any, ...]) -> None:
        if event in {"tempfile.mkdtemp", "tempfile.mkstemp"}:
            scratch.append(os.fsdecode(arguments[0]))
        if event not in {"open", "os.listdir", "os.scandir", "sqlite3.connect"}:
            return
        if not isinstance(arguments[0], str | bytes | os.PathLike):
            return
        path = str(Path(os.fsdecode(arguments[0])).absolute())
        if path in seen or path.startswith(tuple(scratch)) or not is_tracked(path):
            return
        if event == "open" and arguments[2] & os.O_WRONLY:
            return
        # Imports list the folders they search; a new neighbour there changes no result.
        if event == "os.listdir" and (path in sys.path or _called_by_import()):
            return
        seen[path] = ""  # Set first, as taking the fingerprint raises this same event.
        seen[path] = fingerprint(Path(path))

    sys.addaudithook(notice)
    return seen


def cache_bytecode_by_content(folder: Path) -> None:
    """A .pyc goes by size and time, so it misses a same-size edit made within a second."""
    usual_code = SourceFileLoader.get_code
    folder.mkdir(parents=True, exist_ok=True)

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if not is_tracked(loader.path):
            return usual_code(loader, name)
        source = loader.get_data(loader.path)
        stamp = hashlib.sha256(sys.version.encode() + source).digest()
        saved = folder / hashlib.sha256(os.fsencode(loader.path)).hexdigest()[:24]
        with suppress(OSError, EOFError, ValueError):
            if (content := saved.read_bytes()).startswith(stamp):
                return cast(CodeType, marshal.loads(content[len(stamp) :]))
        code = loader.source_to_code(source, loader.path)
        draft = saved.with_suffix(f".{os.getpid()}")
        draft.write_bytes(stamp + marshal.dumps(code))
        draft.replace(saved)
        return code

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]


def _called_by_import() -> bool:
    return sys._getframe(2).f_code.co_filename.startswith("<frozen importlib")
