import explainers
from explainers import datasets, figures


def test_the_reference_lists_every_public_name(shown):
    listed = {name.rpartition(".")[2] for name in " ".join(shown("library").values()).split()}
    modules = explainers, datasets, figures
    public = {name for m in modules for name in m.__all__ if callable(getattr(m, name))}
    assert public - listed == set()
