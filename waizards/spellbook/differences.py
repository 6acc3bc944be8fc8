"""Names how a spellbook differs from the bundled one, so that no result is shown under unnamed rules."""

from msgspec import to_builtins
from msgspec.structs import asdict

from waizards.spellbook.book import Spellbook, bundled_spellbook
from waizards.spellbook.describe import sections

MOST_NAMED = 3
_TEXT_FIELDS = ("about", "also_spelled")


def changed_rules(book: Spellbook | None) -> list[str]:
    """List each difference, such as "FIREBALL damage 5 (was 40)". None is a book that could not be read."""
    if book is None:
        return ["a spellbook that this game cannot read"]
    changes = []
    for heading, usual in sections(bundled_spellbook()).items():
        entries = sections(book)[heading]
        changes += [f"{name} removed" for name in usual if name not in entries]
        for name, entry in entries.items():
            if name not in usual:
                changes.append(f"{name} added")
                continue
            before = asdict(usual[name])
            changes += [
                f"{name} {field} {_shown(value)} (was {_shown(before[field])})"
                for field, value in asdict(entry).items()
                if value != before[field] and field not in _TEXT_FIELDS
            ]
    return changes


def rules_notice(book: Spellbook | None) -> str:
    """Return one line to show beside a result. It is empty under the bundled rules."""
    changes = changed_rules(book)
    rest = f" and {len(changes) - MOST_NAMED} more" if len(changes) > MOST_NAMED else ""
    return f"Changed rules: {', '.join(changes[:MOST_NAMED])}{rest}" if changes else ""


def _shown(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else str(to_builtins(value))
