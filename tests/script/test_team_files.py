"""Scripts that are joined into a team file play as they did, and keep their comments."""

from dataclasses import replace

import pytest

from waizards.errors import BadInput
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import source_text
from waizards.script.tooling.team_files import joined_team

PLAIN = "# Plain.\r\nBasic: SNIPE\r\nStates: x\r\nroutine go if x Move Up end\r\nif True Run go  # Always."
TEAM = """# The pair.

Ult: IMPACT  # Loud.
Memory: x, # First.
  y
routine memory: if x > y Move Down end

# Leads.
Wizard: tank  # Slow.
Ultimate: TITAN_SHIELD Memory: z
if z = 0 Run memory Wizard: plain if True Run memory
"""


def unnamed(wizards):
    return [replace(wizard, name="") for wizard in wizards]


def test_a_script_stands_under_its_heading_as_it_was_written():
    team = joined_team([("one", parse("# Up.\nif True  Move Up\n")), ("two", parse(""))])
    assert source_text(team) == "Wizard: one\n# Up.\nif True  Move Up\n\nWizard: two\n"


def test_each_member_plays_as_its_script_did_although_their_names_clash():
    scripts = [parse(PLAIN), parse(TEAM), parse("Memory: go\nif go = 0 Move Left"), parse(TEAM)]
    team = joined_team(("plain", script) for script in scripts)
    assert unnamed(team.wizards) == unnamed(wizard for script in scripts for wizard in script.wizards)
    assert [each.name for each in team.members] == [
        "plain",
        "tank",
        "plain_2",
        "plain_3",
        "tank_2",
        "plain_4",
    ]
    for comment in ("Plain.", "Always.", "The pair.", "Loud.", "First.", "Slow."):
        assert f"# {comment}" in source_text(team)
    assert source_text(team).count("# Leads.") == 2


@pytest.mark.parametrize(
    "name", ["my script", "if", "When", "1-up", "", "#", "é²", "x" * 60, "Basic", "a:\nb"]
)
def test_any_file_name_gives_distinct_members(name):
    team = joined_team([(name, parse(PLAIN))] * 11)
    assert len({member.name for member in team.members}) == 11


@pytest.mark.parametrize(
    ("texts", "limit"),
    [
        ([""] * 33, "members"),
        (["if True Move Up\n" * 500] * 5, "blocks"),
        ([f"Shared: name{number}" for number in range(17)], "shared"),
    ],
)
def test_a_team_past_a_limit_is_refused(texts, limit):
    with pytest.raises(BadInput, match=f"do not fit in one team: .*{limit}"):
        joined_team(("one", parse(text)) for text in texts)
