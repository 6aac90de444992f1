import json

import pytest

from explainers.cli import main


@pytest.fixture
def fit(capsys, tmp_path):
    def run(file, *arguments):
        if "\n" in str(file):
            (tmp_path / "in.csv").write_text(file, encoding="utf-8")
            file = tmp_path / "in.csv"
        main(["fit", str(file), "--json", *map(str, arguments)])
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return run
