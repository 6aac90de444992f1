"""The record of every value that a page shows, and the comparison with what it shows now."""

import difflib
from pathlib import Path

UPDATE_COMMAND = "pytest --update-pins"
_HEADER = f"# What this page shows. Only `{UPDATE_COMMAND}` writes this file.\n"
_MOST_DIFF_LINES = 12


def pin_files(folder: Path) -> set[Path]:
    """Know them by their first line, so that an update never deletes someone else's file."""
    header = _HEADER.rstrip().encode()
    return {path for path in folder.rglob("*.txt") if path.read_bytes().startswith(header)}


def read_pins(path: Path) -> dict[str, str]:
    pins: dict[str, list[str]] = {}
    lines: list[str] = []
    for line in path.read_text(encoding="utf-8").split("\n") if path.exists() else ():
        if line.startswith("  |"):
            lines.append(line[4:])
        elif line.strip() and not line.startswith("#"):
            name, _, value = line.partition(" =")
            lines = pins[name] = [value[1:]] if value else []
    return {name: "\n".join(lines) for name, lines in pins.items()}


def write_pins(path: Path, shown: dict[str, str]) -> None:
    if not shown:
        path.unlink(missing_ok=True)
        return
    entries = []
    for name, value in sorted(shown.items()):
        if "\n" in value:
            entries += [f"{name} =", *(f"  | {line}" for line in value.split("\n"))]
        else:
            entries.append(f"{name} = {value}")
    path.parent.mkdir(parents=True, exist_ok=True)
    body = "".join(f"{entry.rstrip()}\n" for entry in entries)
    path.write_text(_HEADER + body, encoding="utf-8", newline="\n")


def compare_pins(pinned: dict[str, str], shown: dict[str, str]) -> list[str]:
    """Describe each difference, single values first, as they are the quickest to read."""
    differences = []
    for name in sorted(pinned.keys() | shown.keys()):
        if name not in shown:
            differences.append(f"{name} is pinned, but the page no longer shows it")
        elif name not in pinned:
            differences.append(f"{name} is shown, but has no pin")
        elif (old := _trimmed(pinned[name])) != (new := _trimmed(shown[name])):
            differences.append(_change(name, old, new))
    return sorted(differences, key=lambda difference: "\n" in difference)


def _trimmed(value: str) -> list[str]:
    return [line.rstrip() for line in value.split("\n")]


def _change(name: str, old: list[str], new: list[str]) -> str:
    if len(old) == len(new) == 1:
        return f"{name} was {old[0]}, is now {new[0]}"
    diff = list(difflib.unified_diff(old, new, n=0, lineterm=""))[2:]
    lines = [f"{line[0]} {line[1:]}" for line in diff if not line.startswith("@@")]
    if len(lines) > _MOST_DIFF_LINES:
        lines[_MOST_DIFF_LINES:] = [f"… and {len(lines) - _MOST_DIFF_LINES} more lines"]
    return "\n    ".join([f"{name} changed (- was, + is now)", *lines])
