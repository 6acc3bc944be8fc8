"""Works out when one condition is sure to hold, or sure to fail, given another. If in doubt it says no."""

from math import inf

from waizards.script.syntax.tree import (
    ALWAYS,
    MOST_AURA,
    Check,
    Condition,
    Direction,
    Figure,
    Not,
    Relation,
    Sense,
    Term,
)
from waizards.script.syntax.walking import checks_in

HIGHEST = {Figure.HEALTH: 100, Figure.MANA: 100, Figure.AURA: MOST_AURA, Figure.RANDOM: 99}
_MIRRORED = {
    Relation.LESS: Relation.GREATER,
    Relation.GREATER: Relation.LESS,
    Relation.AT_MOST: Relation.AT_LEAST,
    Relation.AT_LEAST: Relation.AT_MOST,
}
_BARELY = 1e-6


def bounds_of(check: Check) -> tuple[Term, float, float] | None:
    """Return the figure that a test compares with a number, and its least and most for the test to hold."""
    if len(check.left) != 1 or len(check.right) != 1 or check.relation is Relation.UNEQUAL:
        return None
    (term,), (number,) = check.left, check.right
    relation: Relation = check.relation
    if term.figure is Figure.TIME_MARK and relation is Relation.GREATER:
        relation = Relation.AT_LEAST  # As it is compiled, though only when the mark is on the left.
    elif term.figure is Figure.NUMBER:
        term, number, relation = number, term, _MIRRORED.get(relation, relation)
    if number.figure is not Figure.NUMBER or term.figure is Figure.NUMBER or term.subtracted:
        return None
    value = -number.amount if number.subtracted else number.amount
    step = _BARELY if term.figure in (Figure.HEALTH, Figure.MANA) else 1
    low = -inf if term.figure in (Figure.MEMORY, Figure.SHARED) else 0
    high = HIGHEST.get(term.figure, inf)
    if relation not in (Relation.LESS, Relation.AT_MOST):
        low = max(low, value + step * (relation is Relation.GREATER))
    if relation not in (Relation.GREATER, Relation.AT_LEAST):
        high = min(high, value - step * (relation is Relation.LESS))
    return term, low, high


def implies(narrow: Condition | None, wide: Condition | None) -> bool:
    """Return whether the second condition is sure to hold when the first does."""
    if wide == ALWAYS:
        return True
    one, other = (bounds_of(each) if isinstance(each, Check) else None for each in (narrow, wide))
    if not (one and other) or one[0] != other[0] or one[0].figure is Figure.RANDOM:
        return False
    return other[1] <= one[1] <= one[2] <= other[2]


def exclude(first: Condition, second: Condition) -> bool:
    """Return whether two conditions cannot both hold."""
    checks = checks_in(first)
    is_rolled = any(term.figure is Figure.RANDOM for check in checks for term in check.left + check.right)
    if is_rolled or any(check.direction in (Direction.RANDOM, Direction.UNTRIED) for check in checks):
        return False
    if not (isinstance(first, Check) and isinstance(second, Check)):
        return first == Not(second) or second == Not(first)
    if first.sense is second.sense is Sense.STATE:
        return first.name != second.name
    one, other = bounds_of(first), bounds_of(second)
    return bool(one and other and one[0] == other[0] and max(one[1], other[1]) > min(one[2], other[2]))
