"""pyproject.toml, the lock and the conda environment agree. `make lock` mends most failures here."""

import ast
import re
import sys
import tomllib
from importlib import metadata

import pytest
import yaml
from examples import ROOT
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
NEEDED = PROJECT["dependencies"]
EXTRAS = PROJECT["optional-dependencies"]
LOCK = re.findall(r"^[^#\n].*", (ROOT / "requirements.lock").read_text(), flags=re.MULTILINE)
CONDA = yaml.safe_load((ROOT / "envs/environment.yaml").read_text())["dependencies"][-1]["pip"]


def machine(platform, processor, python):
    return {
        "sys_platform": platform,
        "platform_system": platform.title(),
        "platform_machine": processor,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }


on_every_machine = pytest.mark.parametrize(
    "where",
    [
        pytest.param(machine(*kind, python), id="-".join((*kind, python)))
        for kind in (("linux", "x86_64"), ("darwin", "arm64"), ("darwin", "x86_64"))
        for python in ("3.11", "3.12", "3.13")
    ],
)


def applying(lines, where):
    requirements = map(Requirement, lines)
    return [need for need in requirements if not need.marker or need.marker.evaluate(where)]


def pins(lines, where):
    pairs = [str(pin).split(";")[0].split("==") for pin in applying(lines, where)]
    versions = {name: Version(version) for name, version in pairs}
    assert len(versions) == len(pairs), "a package is pinned twice"
    return versions


def names(lines):
    return {canonicalize_name(Requirement(line).name) for line in lines}


def imported_in(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                yield node.module.split(".")[0]


@on_every_machine
def test_the_lock_pins_every_dependency_within_its_range(where):
    locked = pins(LOCK, where)
    for need in applying([*NEEDED, *(line for extra in EXTRAS.values() for line in extra)], where):
        assert locked[canonicalize_name(need.name)] in need.specifier, need


@on_every_machine
def test_the_conda_environment_has_the_locked_dependencies(where):
    conda = pins(CONDA, where)
    assert conda.keys() >= names(map(str, applying(NEEDED, where)))
    assert conda.items() <= pins(LOCK, where).items()


def test_the_conda_environment_does_not_force_cuda_on_a_cpu_build():
    assert [name for name in names(CONDA) if re.match("cuda|nvidia|triton", name)] == []


def test_the_lock_names_no_index_path_or_local_build():
    assert [line for line in LOCK if not re.fullmatch(r"[\w-]+==[\w.]+( ; [^/]+)?", line)] == []


@pytest.mark.parametrize(
    ("processor", "package", "newest"),
    [
        ("x86_64", "torch", "2.2.2"),
        ("x86_64", "onnxruntime", "1.23.2"),
        ("arm64", "torch", "2.11.0"),
        ("arm64", "onnxruntime", "1.23.2"),
    ],
)
def test_the_lock_stays_with_the_last_wheels_for_macos_13(processor, package, newest):
    assert pins(LOCK, machine("darwin", processor, "3.11"))[package] <= Version(newest)


def test_users_get_ranges_with_a_lower_bound():
    for need in applying(NEEDED, machine("linux", "x86_64", "3.11")):
        operators = {clause.operator for clause in need.specifier}
        assert ">=" in operators and "==" not in operators, need


@pytest.mark.parametrize(
    ("folder", "declared"), [("src", NEEDED), ("tests", [*NEEDED, *EXTRAS["dev"]])]
)
def test_every_imported_library_is_declared(folder, declared):
    providers = metadata.packages_distributions()
    libraries = set(imported_in(folder)) - sys.stdlib_module_names - {"speakingparts"}
    own = {path.stem for path in (ROOT / "tests").glob("*")}
    allowed = names(declared)
    undeclared = [name for name in libraries - own if not names(providers.get(name, [])) & allowed]
    assert undeclared == []
