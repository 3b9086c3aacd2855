"""What each table and figure is called, in the papers and on disk."""

from dataclasses import dataclass, field

from speakingparts.report import read_toml

FIGURE_SUFFIXES = (".png", ".pdf")
# The folder that the group `scenes` also writes, with a GEXF file for each work.
NETWORKS = "networks"
# The paragraph that the group `measures` also writes.
METHODS = "methods.txt"
# What the command `voices` writes.
VOICES_GROUPS = ("portraits", "voices", "regressions", "annex", "references")


@dataclass(frozen=True)
class Exhibit:
    """An entry of `catalogue.toml`."""

    name: str
    label: str
    caption: str
    title: str = ""
    figure: bool = False
    download_only: bool = False
    lead: bool = False
    key: bool = False
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def files(self) -> list[str]:
        return [self.name + suffix for suffix in (FIGURE_SUFFIXES if self.figure else (".csv",))]


def exhibits(group: str) -> list[Exhibit]:
    """Return the exhibits of a group."""
    return [Exhibit(name, **entry) for name, entry in read_toml("catalogue.toml")[group].items()]


def file_names(*groups: str) -> list[str]:
    """Return the names of these groups' files."""
    names = [file for group in groups for exhibit in exhibits(group) for file in exhibit.files]
    return [*names, METHODS] if "measures" in groups else names
