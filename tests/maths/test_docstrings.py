"""Every public name has an example, and every example runs."""

import doctest
import subprocess
import sys

import numpy as np
import pytest

import explainers
from explainers import charts, datasets, figures

PUBLIC = {
    name: getattr(module, name)
    for module in (explainers, datasets, figures)
    for name in module.__all__
    if callable(getattr(module, name))
} | {"plot": charts.plot}


@pytest.mark.parametrize("name", PUBLIC)
def test_examples_print_what_they_claim(name):
    namespace = {"np": np, "figures": figures, "panel": figures.panel, **vars(explainers)}
    runner, report = doctest.DocTestRunner(), []
    for examples in doctest.DocTestFinder().find(PUBLIC[name], name, globs=namespace):
        runner.run(examples, out=report.append)
    assert "Examples:" in PUBLIC[name].__doc__
    assert runner.tries > 0
    assert not report, "".join(report)


def test_the_maths_and_the_data_load_nothing_but_numpy():
    script = (
        "import sys; before = set(sys.modules)\n"
        "import explainers; explainers.datasets.real_datasets()\n"
        "loaded = {name.partition('.')[0] for name in set(sys.modules) - before}\n"
        "print(*sorted(loaded - sys.stdlib_module_names))"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["explainers", "numpy"]
