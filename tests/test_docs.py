import re
import shlex
from importlib.metadata import version

import pytest
import yaml
from examples import ROOT
from in_process import invoke

import speakingparts
from speakingparts.config.schema import validate
from speakingparts.files import formats, limits
from speakingparts.pipeline import Pipeline
from speakingparts.steps import PRESETS

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
USING, EXTENDING = (ROOT / "docs/python.md").read_text().split("## Swap a step")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        assert not anchor or anchor in slugs


def test_the_readme_leads_to_every_page():
    readme, *pages = PAGES
    assert [page.name for page in pages if f"(docs/{page.name}" not in readme.read_text()] == []


def test_example_commands_run_in_their_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "workflow").symlink_to(ROOT / "workflow")
    manual = "".join(page.read_text() for page in PAGES)
    lines = re.findall(r"^    (?:.venv/bin/)?speakingparts (.*)", manual, re.MULTILINE)
    assert {"bechdel", "parse", "voices", "guess", "init"} <= {line.split()[0] for line in lines}
    for line in lines:
        done = invoke(*shlex.split(line))
        assert done.returncode == 0, (line, done.stderr)


def test_the_version_is_the_installed_one():
    assert invoke("--version").stdout == f"speakingparts {version('speakingparts')}\n"


def test_the_python_page_has_the_whole_public_interface():
    assert [name for name in speakingparts.__all__ if f"| `{name}" not in USING] == []


def test_example_configs_are_valid():
    blocks = [
        b for page in PAGES for b in re.findall(r"```yaml\n(.*?)```", page.read_text(), re.DOTALL)
    ]
    assert len(blocks) > 1
    for block in blocks:
        validate(yaml.safe_load(block))


def test_the_architecture_page_has_every_package_and_the_limits_are_as_stated():
    page = (ROOT / "docs/architecture.md").read_text()
    names = [p.stem for p in (ROOT / "src/speakingparts").glob("[!_]*") if p.suffix != ".typed"]
    assert [name for name in names if f"`{name}`" not in page] == []
    for limit in (
        limits.MOST_BYTES >> 20,
        limits.MOST_LINE_CHARACTERS,
        limits.MOST_PDF_PAGES,
        limits.MOST_TABLE_CELLS,
    ):
        assert f"| {limit:,} " in (ROOT / "docs/input.md").read_text()


def test_the_table_of_input_has_every_suffix():
    page = (ROOT / "docs/input.md").read_text()
    assert [suffix for suffix in formats.ALL_SUFFIXES if f"`{suffix}`" not in page] == []


def test_the_examples_of_extending_run(monkeypatch, save):
    monkeypatch.chdir(ROOT)
    page, names = EXTENDING, {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    log = save("pump.irc", "<Anna> Is the pump still leaking?\n<Mary> It is.\n")
    (result,) = Pipeline(readers=[names["CHAT"]]).run(log.parent)
    assert (result.kind, result.verdict.score) == ("chat", 3)
    for step, ours in PRESETS["best"].items():
        assert re.search(rf"\| `{step}` \| `{ours}`.* \| `{PRESETS['published'][step]}` \|", page)


def test_the_python_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "workflow").symlink_to(ROOT / "workflow")
    for block in re.findall(r"```python\n(.*?)```", USING, re.DOTALL):
        exec(block, {})
    assert "(2, 384)" in capsys.readouterr().out
    assert (tmp_path / "edits.json").exists()
