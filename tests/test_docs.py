import re
import shlex

import pytest
from examples import ROOT, command

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
COMMANDS = re.findall(
    r"^    speakingparts ((?:bechdel|parse) .*)",
    (ROOT / "docs/commands.md").read_text(),
    re.MULTILINE,
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("line", COMMANDS)
def test_example_commands_run(line, tmp_path):
    (tmp_path / "workflow").symlink_to(ROOT / "workflow")
    assert command(*shlex.split(line), cwd=tmp_path).returncode == 0


def test_the_python_example_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text(), re.DOTALL)[1], {}
    )
    assert "(2, 384)" in capsys.readouterr().out
