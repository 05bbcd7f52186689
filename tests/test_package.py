"""The package's shape: what it imports, what it declares, and what an editor shows of it."""

import ast
import doctest
import inspect
import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

import jedi
import pytest

import knn_teach
from knn_teach import KNNClassifier, KNNRegressor, NearestNeighbors, Table
from knn_teach.cli import lessons

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
NAMES = {name: getattr(knn_teach, name) for name in knn_teach.__all__}
FUNCTIONS = {name: each for name, each in NAMES.items() if callable(each)}
METHODS = {
    f"{model.__name__}.{name}": method
    for model in (KNNClassifier, KNNRegressor, NearestNeighbors, Table)
    for name, method in inspect.getmembers(model, inspect.isfunction)
    if not name.startswith("_")
}
# A part of the package may import only those before it.
LAYERS = [
    "translation", "validation", "datasets", "inputs", "preprocessing", "algorithm", "search",
    "voting", "estimator", "neighbors", "shortcuts", "models", "evaluation", "tables", "words",
    "plots", "exercises", "cli",
]  # fmt: skip


def imports(path):
    """The full name of everything that a file imports."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = path.relative_to(ROOT).parts[: -node.level or 0]
            module = node.module.split(".") if node.module else []
            yield from ([*package, *module, alias.name] for alias in node.names)


@pytest.mark.parametrize("name", FUNCTIONS | METHODS)
def test_the_example_in_each_public_docstring(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (FUNCTIONS | METHODS)[name].__doc__
    example = doctest.DocTestParser().get_doctest(text, dict(NAMES), name, None, None)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed


def test_everything_that_looks_public_is_in_the_reference():
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    members = [name for name in dir(KNNClassifier(1).fit([0], [0])) if not name.startswith("_")]
    assert [name for name in [*NAMES, *members] if f"`{name}" not in reference] == []


@pytest.mark.parametrize("name", [n for n, f in FUNCTIONS.items() if inspect.isfunction(f)])
def test_an_editor_sees_the_real_signature(name):
    script = jedi.Script(f"import knn_teach\nknn_teach.{name}(", project=jedi.Project(ROOT))
    [signature] = script.get_signatures()
    real = Table if name == "read_table" else NAMES[name]  # to which it passes its options
    assert [each.name for each in signature.params] == [*inspect.signature(real).parameters]


def test_imports_run_one_way():
    for path in ROOT.glob("knn_teach/**/*.py"):
        part = path.relative_to(ROOT).parts[1].removesuffix(".py")
        used = {name[1] for name in imports(path) if name[0] == "knn_teach"} - {part}
        if part != "__init__":
            assert used <= set(LAYERS[: LAYERS.index(part)]), path
            assert part != "cli" or "search" not in used


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_import_leads_back_to_its_module():
    paths = {module_of(path): path for path in ROOT.glob("knn_teach/**/*.py")}

    def target(name):
        return ".".join(name if ".".join(name) in paths else name[:-1])

    graph = {module: set(map(target, imports(path))) for module, path in paths.items()}
    assert "knn_teach.search" in graph["knn_teach.neighbors"]
    TopologicalSorter(graph).prepare()  # this raises, and names the circle


def is_private(name):
    return name.startswith("_") and not name.endswith("_")


def test_no_module_uses_a_private_name_of_another():
    for path in [*ROOT.glob("knn_teach/**/*.py"), *ROOT.glob("notebooks/checks/*.py")]:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
        own = {getattr(node, "attr", None) or getattr(node, "id", None) for node in stored}
        own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        used = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        used |= {part for name in imports(path) for part in name}
        assert set(filter(is_private, used - own)) == set(), path


def test_editors_are_told_every_name():
    told = {name[-1] for name in imports(ROOT / "knn_teach/__init__.pyi")}
    assert told == set(knn_teach.__all__)


def test_an_install_puts_nothing_outside_the_packages():
    assert "data-files" not in PROJECT["tool"]["setuptools"]
    assert "dev" not in PROJECT["dependency-groups"]  # uv would install it for every learner


@pytest.mark.parametrize("folder", ["knn_teach", "notebooks", "tests", "tools"])
def test_every_import_is_declared(folder):
    extras = PROJECT["project"]["optional-dependencies"]
    declared = sum(extras.values(), PROJECT["project"]["dependencies"])
    if folder in ("tests", "tools"):
        declared = sum(PROJECT["dependency-groups"].values(), declared)
    declared = {re.match(r"[\w-]+", each)[0] for each in declared if isinstance(each, str)}
    ours = {path.stem for path in ROOT.glob("t*/**/*.py")} | set(
        PROJECT["tool"]["setuptools"]["packages"]
    )
    installed = packages_distributions()
    used = {name[0] for path in ROOT.glob(f"{folder}/**/*.py") for name in imports(path)}
    for module in used - ours - sys.stdlib_module_names - {"js", "pyodide"}:  # a browser's own
        providers = {name.lower().replace("_", "-") for name in installed.get(module, [])}
        assert declared & (providers or {module.replace("_", "-"), f"{module}-cpu"}), module


def test_every_folder_goes_into_the_wheel():
    folders = {".".join(p.parent.relative_to(ROOT).parts) for p in ROOT.glob("knn_teach/**/*.py")}
    assert folders <= set(PROJECT["tool"]["setuptools"]["packages"])


def test_conda_gets_every_dependency():
    conda = (ROOT / "environment.yml").read_text("utf-8")
    for needed in PROJECT["project"]["dependencies"] + PROJECT["dependency-groups"]["test"]:
        name = needed.partition(";")[0].replace("jupyter-", "jupyter_")
        assert f"- {name}" in conda or name.startswith("matplotlib>") or "<" in name
    assert f"matplotlib-base={lessons.read(lessons.LESSONS[0]).metadata.matplotlib} " in conda
