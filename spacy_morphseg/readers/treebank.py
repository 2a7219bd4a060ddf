from ..pipeline.treebank import read_treebank  # noqa: F401
