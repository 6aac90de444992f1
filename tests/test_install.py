"""The package, installed as a stranger would: in a clean environment, away from the checkout."""

import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
UV = [sys.executable, "-m", "uv", "--no-config", "--quiet"]
ENVIRONMENT = os.environ | {
    "PYTHONPATH": "",
    "PYTHONDONTWRITEBYTECODE": "",
    "SOURCE_DATE_EPOCH": "1700000000",
    "UV_EXCLUDE_NEWER": tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["uv"][
        "exclude-newer"
    ],
}
CORE = {
    *("explainers", "numpy", "patsy", "packaging", "python_calamine"),
    *("beautifulsoup4", "soupsieve", "typing_extensions"),
}


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Where to install from. The repository is a new one, so that it has uncommitted work too."""
    folder = tmp_path_factory.mktemp("sources")
    ignored = [
        line.strip("/") for line in (ROOT / ".gitignore").read_text().split() if line != "/site/"
    ]

    def ignore(directory, names):
        return [n for n in names if n in {".git", *ignored} or Path(directory, n) == ROOT / "site"]

    repository = shutil.copytree(ROOT, folder / "repository", ignore=ignore)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], [*identity, "commit", "-m", "All"]):
        run("git", *step, cwd=repository)
    run(*UV, "build", "--out-dir", folder, cwd=repository)
    return {"wheel": next(folder.glob("*.whl")).as_uri(), "git": f"git+{repository.as_uri()}"}


def test_from_a_wheel_and_from_git_the_core_is_small_and_the_site_is_the_same(sources, tmp_path):
    sites = []
    for name, address in sources.items():
        programs = tmp_path / name / ("Scripts" if os.name == "nt" else "bin")
        target = ["--python", tmp_path / name]
        run(*UV, "venv", "--python", sys.executable, name, cwd=tmp_path)
        run(*UV, "pip", "install", *target, f"explainers @ {address}", cwd=tmp_path)
        installed = (tmp_path / name).rglob("site-packages/*.dist-info")
        assert {path.name.split("-")[0] for path in installed} == CORE
        fit = "from explainers import *; print(round(fit_line(*datasets.five_points()).slope, 4))"
        assert run(programs / "python", "-c", fit, cwd=tmp_path) == "0.6\n"

        run(*UV, "pip", "install", *target, f"explainers[site] @ {address}", cwd=tmp_path)
        site = tmp_path / f"{name}-site"
        run(programs / "explainers", "build", site, cwd=tmp_path)
        assert "0.4667" in (site / "course/error-measures/index.html").read_text(encoding="utf-8")
        files = (path for path in site.rglob("*") if path.is_file())
        sites.append({f.relative_to(site): hashlib.sha256(f.read_bytes()).digest() for f in files})
    assert sites[0] == sites[1]
