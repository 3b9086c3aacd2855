"""The group that compares a person's blind answers with ours."""

from speakingparts.bechdel.agreement import Agreement, agreements
from speakingparts.bechdel.results import Results
from speakingparts.report.groups import Group, GroupWriter
from speakingparts.report.tables import PlainTable

_DIGITS = 4


def write_blind_check(writer: GroupWriter, results: Results) -> list[Group]:
    """Write the table. Without any answers it has no rows, and there is no group to show."""
    found = agreements(one for result in results.scored for one in result.checked)
    rows = [[round(c, _DIGITS) if isinstance(c, float) else c for c in row] for row in found]
    group = writer.write("blind_check", {"blind_check": PlainTable(Agreement._fields, rows)})
    return [group] if rows else []
