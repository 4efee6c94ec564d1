import ast
from pathlib import Path

import onoma

# From the top down. A module may import from its own layer's package and from lower layers.
LAYERS = [
    {"__init__", "__main__", "cli", "web", "spacy"},
    {"annotation"},
    {"experiments"},
    {"pipeline"},
    {"names"},
    {"taggers"},
    {"scoring"},
    {"formats"},
    {"text"},
    {"modelfile", "compiled", "unsigned_indices", "threads", "progress", "files"},
    {"document", "errors", "version"},
]
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names}
PACKAGE = Path(onoma.__file__).parent


def imported(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (f"{alias.name}.__init__" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_point_only_down():
    upward = [
        (str(path.relative_to(PACKAGE)), name)
        for path in PACKAGE.rglob("*.py")
        for name in imported(path)
        if name.startswith("onoma.")
        and DEPTH.get(name.split(".")[1], 0)
        < DEPTH[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
    ]
    assert upward == []


def test_every_export_exists():
    assert all(getattr(onoma, name) for name in onoma.__all__)
