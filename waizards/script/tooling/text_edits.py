"""Changes the header lines of a script's text without disturbing what its author wrote around them."""

from waizards.script.syntax.headers import HEADERS, loadout_names, main_spelling
from waizards.script.syntax.parser import parse
from waizards.script.syntax.printer import script_text
from waizards.script.syntax.tree import Loadout, Script
from waizards.script.tooling.outline import ALL_HEADERS, blank_comments, section_of
from waizards.spellbook.book import Spellbook

_ORDER = ("Wizard", *ALL_HEADERS[:-1])


def written_names(text: str, spellbook: Spellbook, member: int | None = None) -> dict[str, str | None]:
    """Return what each header chooses for a team's member, or else for the whole file.

    A header that names nothing that it can take has None.
    """
    written = section_of(text, None).headers | section_of(text, member).headers
    return {
        header: main_spelling(written[header].value, header, spellbook) if header in written else usual
        for header, usual in zip(HEADERS, loadout_names(Loadout()), strict=True)
    }


def with_header(text: str, header: str, name: str, member: int | None = None) -> str:
    """Return the text with that header choosing that name, in a member's section or at the top."""
    headers, code = section_of(text, member).headers, blank_comments(text)
    if old := headers.get(header):
        return text[: old.first] + " " * (not old.value) + name + text[old.last :]
    earlier = [line.last for other, line in headers.items() if _ORDER.index(other) < _ORDER.index(header)]
    if not earlier:
        place = code.rfind("\n", 0, min((line.start for line in headers.values()), default=0)) + 1
        place = 0 if code[:place].strip() else place
        return f"{text[:place]}{header}: {name}\n{text[place:]}"
    rest = code[max(earlier) :].partition("\n")[0]
    place = max(earlier) + (0 if rest.strip() else len(rest))
    return f"{text[:place]}\n{header}: {name}{text[place:]}"


def with_loadout(text: str, loadout: Loadout, spellbook: Spellbook, member: int | None = None) -> str:
    written = written_names(text, spellbook, member)
    for header, name in zip(HEADERS, loadout_names(loadout), strict=True):
        if written[header] != name:
            text = with_header(text, header, name, member)
    return text


def rewritten(text: str, script: Script, spellbook: Spellbook) -> str:
    return text if parse(text, spellbook=spellbook) == script else script_text(script)
