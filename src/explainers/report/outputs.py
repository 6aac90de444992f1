"""Write the command's files, so that nothing is lost if a write fails."""

import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO

from explainers.core.errors import DataError

Writer = Callable[[BinaryIO], object]


def refuse_to_overwrite(output: Path, source: bytes) -> None:
    """Compares content, as the input may have come by a pipe or under another name."""
    if output.is_file() and output.stat().st_size == len(source) and output.read_bytes() == source:
        raise DataError(f"{output} is the input, and will not be written over")


def write_all(writers: Mapping[Path, Writer]) -> None:
    """Each is written beside its place, and moved there only once all are whole."""
    drafts: dict[Path, Path] = {}
    try:
        for path, write in writers.items():
            target = path.resolve()
            if path.exists() and not path.is_file():  # A device or a pipe cannot be replaced.
                draft = path
            else:
                draft = drafts[target] = target.with_name(
                    f".explainers-{os.getpid()}-{len(drafts)}"
                )
                if path.exists():
                    path.open("ab").close()  # Moving would get past a read-only file.
            with draft.open("wb") as stream:
                write(stream)
        for path, draft in drafts.items():
            if path.exists():
                shutil.copymode(path, draft)
            draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)
