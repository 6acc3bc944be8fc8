"""Lists what people write out of habit from other languages and games, and what to write instead."""

import re
from collections.abc import Collection, Sequence

from waizards.script.syntax.form_matcher import ACTION_TABLE, TEST_TABLE, Expected
from waizards.script.syntax.forms import DIRECTION, RANK, RELATION
from waizards.script.syntax.scanner import Token
from waizards.script.syntax.tree import LONGEST_NAME

OTHER_WORDS = {
    other: word
    for word, others in {
        "elif": "elseif elsif",
        "else": "otherwise",
        "not": "no",
        "Memory": "numbers variables vars",
        "Health": "hp life",
        "Clock": "time",
        "BasicWait": "cooldown",
        "Walking": "moving",
        "ENEMY": "enemies opponent foe",
        "ALLY": "allies friend friends teammate",
        "Nearest": "closest",
        "Weakest": "lowest",
        "Forward": "ahead",
        "Up": "north",
        "Down": "south",
        "Left": "west",
        "Right": "east",
        "Move": "go walk step",
        "Stop": "break",
        "Parry": "block guard deflect reflect",
        "Meditate": "charge rest",
    }.items()
    for other in others.split()
}
"""Each of these means the same as a word of the language, which is suggested if it could stand there."""

_NO_LOOP = "no loop is needed: a script runs again twice a second"
_CAST = "cast with 'Basic Aim' or 'Ultimate Aim'; the header lines choose the spells"
_STAY = "to stand still, write 'Do Nothing'"
_SEVERAL = "an 'if' needs no brackets round its actions; join several with 'and'"
_PICK_FIRST = "choose the wizard first, as in 'Pick Weakest ENEMY and Move Toward'"
_COMPARISON = "(?:[<>=!]=|[<>=])"

# Where the key could stand (None is anywhere), the first pattern that fits gives the remedy. A pattern is
# matched against the nearby words, with "@" before the one that does not fit.
_REMEDIES: dict[Expected | None, dict[str, str]] = {
    RANK: {"@ (?:enemy|ally)": "say which one, as in 'Pick Nearest ENEMY'"},
    RELATION: {
        "@ (?:is )?(?:less|below|under|low)": "compare with '<', as in 'Health < 50'",
        "@ (?:is )?(?:more|greater|above|over|high|full)": "compare with '>', as in 'Health > 50'",
        "@ (?:is|equals)": "compare with a sign, such as '=' or '<'",
        "@ ~ =": "write '!='",
    },
    "Here": {
        "@ not": "put 'not' before the whole test, as in 'not ENEMY within 3'",
        "@ in (?:range|reach|sight)": "to test whether your spell would hit, write 'BasicReaches Aim'",
        "@ in front": "write 'Forward'",
        "@ (?:near|nearby|close)": "write 'within' and a number of tiles",
        rf"(\w+) @ {_COMPARISON}": r"to count them, write 'Count \1'",
        "(danger|exposed) @ (?:move|basic|ultimate|and|or|:)": r"for your own tile, write '\1 Here'",
    },
    DIRECTION: {
        "(?:basic|ultimate|reaches|basicreaches|ultimatereaches) @ (?:at )?(?:enemy|target)": "write 'Aim'",
        "(?:basic|ultimate) @ (?:self|me)": "a spell on yourself takes any direction, so write 'Forward'",
        "move @ back": "write 'Away' to back off from the enemy, or 'Backward' to turn round",
        "move @ (?:none|nowhere|stop)": _STAY,
        "move @ (?:to )?(enemy|ally|target)": r"write 'Toward \1'",
        "move @ (?:strafe|circle|sideways)": "'Clockwise' turns you right, and takes a step that way",
    },
    TEST_TABLE: {
        "@ (?:game|flag|start|starts|started|clicked)": "a script starts by itself, so leave this line out",
        "@ always": "write 'True'",
        "@ false": "write 'not True'",
        rf"@ state {_COMPARISON} (\w+)": r"a state is tested by its name alone, as in 'if \1'",
        "@ (?:i )?(?:can )?see": "to test whether your spell would hit, write 'BasicReaches Aim'",
        "@ touching": "for the next tile, write 'ENEMY within 1'",
        "@ (?:i )?(?:get |am )?(?:hit|hurt|damaged)": "compare your health, as in 'Health < 100'",
        "@ ready": "write 'BasicReady' or 'UltimateReady'",
        "@ alone": "write 'Count ALLY = 0'",
        "@ signal": "read a 'Shared:' number, as in 'help = 1'",
        "@ (?:my|self|this|i|the)": "leave that word out",
        f"(?:and|or) @ {_COMPARISON}": "name the figure again, as in 'Health > 20 and Health < 50'",
    },
    "if": {
        "@ (?:forever|loop|always)": f"{_NO_LOOP}, so write 'if True'",
        "@ (?:repeat|for)": f"{_NO_LOOP}; to count the times, use a 'Memory:' number",
        "@ while": f"{_NO_LOOP}, so write 'if'",
        "@ unless": "write 'if not'",
        "@ (?:def|function|func)": "write 'routine NAME', its blocks, and 'end'",
        "@ endif": "an 'if' needs no closing word, so leave this out",
        r"@ (?:const|let|var|local) (\w+)": r"declare a number with 'Memory: \1', and change it by 'Set'",
        "away @ from": "leave 'from' out",
        "(?:toward|away|aim) @ (?:the )?(?:nearest|closest) (enemy|ally)": r"write just '\1', the nearest",
        "(?:toward|away|aim) @ (?:the )?(?:weakest|strongest|furthest)": _PICK_FIRST,
        r"wizard : (\w+) @ (\w+)(?! :)": r"a name is one word, so write '\1_\2'",
        r"(?:memory|shared) : \w+ @ =": "a number starts at 0; give it a value by 'Set' in a block",
        r"call @ (\w+)": r"'Call' names your target to the team; for a routine, write 'Run \1'",
        "stop @ moving": _STAY,
        "@ (?:,|then|or) (?:move|basic|ultimate|pick|set|become)": "join actions with 'and'",
    },
    ACTION_TABLE: {
        r"@ state = (\w+)": r"write 'Become \1'",
        "@ (?:turn|rotate|face)": (
            "a wizard turns by moving or casting;"
            " 'Move Counterclockwise' steps to its left, and 'Move Clockwise' to its right"
        ),
        "@ (?:cast|attack|shoot|fire|use|aim|special)": _CAST,
        "@ (?:heal|shield)": "choose such a spell in a header line, and cast it with 'Basic' or 'Ultimate'",
        "@ (?:flee|retreat|escape)": "write 'Move Away'",
        "@ (?:chase|follow|approach)": "write 'Move Toward'",
        "@ dodge": "write 'Move Safe', or 'Run' before the name of a routine",
        "@ (?:wait|sleep|pass|idle|stay|nothing)": _STAY,
        "@ return": "leave 'return' out, and write 'and Stop' after the action",
        "@ target (?:nearest|furthest|weakest|strongest)": "write 'Pick'",
        "@ (?:signal|tell|say|broadcast)": "declare 'Shared: help', and write 'Set help to 1'",
        "@ (?:add|increase|increment)": "write a sum, as in 'Set x to x + 1'",
        "@ then": "the action follows its condition directly, so leave 'then' out",
        "@ (?:=|is) true": "a test stands by itself, so leave that out",
        rf"within \d+ @ {_COMPARISON}": "to count them, write 'Count' before the object",
        f"@ {_COMPARISON}": "write two comparisons, as in 'Health > 20 and Health < 50'",
    },
    None: {
        "@ &": "write 'and'",
        r"@ \|": "write 'or'",
        "@ (?:/ /|- -)": "a comment starts with '#'",
        "@ [*/]": "figures can only be added and subtracted",
        "= @ ([<>])": r"write '\1='",
        "< @ >": "write '!='",
        "@ [{}]": f"{_SEVERAL}, and group blocks with 'when CONDITION ... end'",
        r"@ \(": "words are set apart by spaces, so leave out the brackets and commas",
        r"@ \.": "words are set apart by spaces, as in 'Target Health'",
        "@ ,": "leave the comma out",
        "@ ;": "leave the semicolon out",
        "@ is": "leave that word out",
        "target @ not": "put 'not' before the whole test, as in 'not Target Shielded'",
        r"target @ within (\d+)": r"write 'Target Distance <= \1'",
        "within @ range": "compare the two, as in 'ENEMY Distance <= Range'",
        r"\d+ @ (?:tiles?|seconds?|percent)": "a number takes no unit, so leave that word out",
        r"where @ \w+": "put the condition after 'where' in brackets",
    },
}


def habit_remedy(before: Sequence[Token], after: Sequence[Token], allowed: Collection[Expected]) -> str:
    """Return what to write instead, or "". `after` starts with the token that does not fit."""
    text = " ".join(["", *map(_spelling, before), "@", *map(_spelling, after), ""])
    for wanted, remedies in _REMEDIES.items():
        for pattern, remedy in remedies.items() if wanted is None or wanted in allowed else ():
            if found := re.search(f" {pattern} ", text, re.IGNORECASE):
                return found.expand(remedy)
    return ""


def _spelling(token: Token) -> str:
    """Return a token as it was typed, unless the language has another main spelling for it."""
    return (token.text if token.text.lower() == token.word else token.word)[:LONGEST_NAME]
