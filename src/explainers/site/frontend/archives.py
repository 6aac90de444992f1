"""Zip files that come out the same on every build, and the package's own wheel."""

import base64
import hashlib
import io
import zipfile
from importlib.metadata import metadata, requires, version

from explainers.site.run.inputs import PACKAGE

WHEEL = f"downloads/explainers-{version('explainers')}-py3-none-any.whl"
_LEFT_OUT = {"site", "course", "__pycache__"}


def zipped(members: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            entry = zipfile.ZipInfo(name)  # Dated 1980, not today.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def package_files() -> dict[str, bytes]:
    """The library as a reader needs it, without the machinery that builds the site."""
    return {
        path.relative_to(PACKAGE.parent).as_posix(): path.read_bytes()
        for part in sorted(PACKAGE.iterdir())
        if part.name not in _LEFT_OUT
        for path in sorted([part, *part.rglob("*")])
        if path.is_file() and path.suffix != ".pyc"
    }


def wheel(files: dict[str, bytes], licence: bytes) -> bytes:
    about = metadata("explainers")
    needs = [
        need for need in requires("explainers") or () if "extra" not in need or "'figures'" in need
    ]
    headers = [
        "Metadata-Version: 2.1",
        *(
            f"{field}: {about[field]}"
            for field in ("Name", "Version", "Summary", "Requires-Python")
        ),
        "Provides-Extra: figures",
        *(f"Requires-Dist: {need}" for need in needs),
    ]
    info = f"explainers-{about['Version']}.dist-info"
    members = files | {
        f"{info}/METADATA": "\n".join([*headers, ""]).encode(),
        f"{info}/WHEEL": b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/LICENSE": licence,
    }
    record = [
        f"{name},sha256={_hash(content)},{len(content)}\n" for name, content in members.items()
    ]
    return zipped(members | {f"{info}/RECORD": "".join([*record, f"{info}/RECORD,,\n"]).encode()})


def _hash(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
