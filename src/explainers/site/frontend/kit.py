"""The widget kit, for a site that has interactive figures but no frontend of its own."""

import json
import shutil
from pathlib import Path

from explainers.site.cache import Cache
from explainers.site.frontend.deno import Frontend
from explainers.site.run.inputs import PACKAGE

COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parents[1]
_FOLDERS = ("build", "chart", "controls", "maths", "shell")
_PACKAGES = ("d3-array", "esbuild", "preact", "preact-render-to-string")


def borrowed_frontend(cache: Cache) -> Frontend:
    """Copied into the cache, as Deno writes beside it and an installation may be read-only."""
    root = cache.folder / "kit"
    for name in _FOLDERS:
        shutil.copytree(COURSE / "src/widgets" / name, root / "widgets" / name, dirs_exist_ok=True)
    settings = json.loads((COURSE / "deno.json").read_text(encoding="utf-8"))
    settings["imports"] = {name: settings["imports"][name] for name in _PACKAGES}
    (root / "deno.json").write_text(json.dumps(settings), encoding="utf-8")
    shutil.copyfile(COURSE / "deno.lock", root / "deno.lock")
    styles: list[Path] = [PACKAGE / "figures/palette.css", COURSE / "src/theme/styles/kit.css"]
    return Frontend(root, root / "widgets", styles, cache)
