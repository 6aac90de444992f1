"""What import-linter's contracts, in pyproject.toml, cannot say."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "src/explainers"
NAMED_TUPLE_METHODS = {"_asdict", "_replace", "_fields"}


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in NAMED_TUPLE_METHODS


def test_no_module_reads_the_private_members_of_another_folder():
    owners, uses = {}, []
    for path in PACKAGE.rglob("*.py"):
        folder = path.relative_to(PACKAGE).parts[0]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                owners.setdefault(node.name, set()).add(folder)
            elif isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store):
                owners.setdefault(getattr(node, "attr", None) or node.id, set()).add(folder)
            elif isinstance(node, ast.Attribute):
                uses.append((node.attr, folder, path.name))
            elif isinstance(node, ast.ImportFrom):
                uses += [(alias.name, folder, path.name) for alias in node.names]
    private = [use for use in uses if is_private(use[0]) and use[0] in owners]
    assert len(private) > 100
    assert [(name, file) for name, folder, file in private if folder not in owners[name]] == []
