"""Each basic and ultimate. Figures are read from the spellbook, so that they can be tuned."""

import pytest

from tests.scenes import SPELLS, Scene, book_with, once
from waizards.levels.file_format import parse_level
from waizards.levels.level import MOST_SPAWNS
from waizards.script.syntax.parser import parse
from waizards.sim.frames import Cause, EventKind, Motion, Status
from waizards.sim.lineup import Fighter, Lineup, Rules
from waizards.sim.match import Match
from waizards.spellbook.spells import LONGEST_LIFE, LONGEST_POOL

STURDY = {mark: {"health": 1000} for mark in "BbCD"}


def basic(name, drawing, ticks=400, **options):
    """A casts once, to the right, at tick 30."""
    script = f"Basic: {name} {once('Basic Right')}"
    return Scene(drawing, {"A": 30}, traits=STURDY, A=script, **options).until(ticks)


def ultimate(name, drawing, then="", **options):
    """A has just cast it to the right."""
    script = f"Ultimate: {name} {then} if UltimateReady Ultimate Right"
    scene = Scene(drawing, traits=STURDY | {"A": {"health": 1000}}, A=script, **options)
    return scene.until_first(EventKind.CAST, "A")


def test_fireball_stops_at_the_first_enemy():
    scene = basic("FIREBALL", "A.BC")
    assert (scene.wounds("B"), scene.wounds("C")) == ([40], [])


def test_boulder_is_slow_and_pushes():
    scene, spell = basic("BOULDER", "A.B......"), SPELLS["BOULDER"]
    assert scene.ticks(EventKind.HURT, "B") > basic("FIREBALL", "A.B").ticks(EventKind.HURT, "B")
    assert (scene.wounds("B"), scene.spot("B")) == ([spell.damage], (2 + spell.push, 0))


def test_toxic_trail_lasts_poisons_and_slows_enemies_only():
    trail = f"Basic: TOXIC_TRAIL if FLOOR Right Move Right {once('Basic Right')}"
    scene = Scene("BA....", A=trail, B="if TimeMark1 > 20 Move Right")
    scene.until_first(EventKind.HURT, "B")
    assert scene.events(EventKind.HURT, "B")[0].cause is Cause.POISON
    assert scene.has("B", Status.SLOWED)
    assert scene.wounds("A") == []


def test_a_slowed_wizard_takes_longer_over_a_tile_and_the_pool_dries_up():
    rules = Rules(book_with(TOXIC_TRAIL={"range": 1, "slow": 50, "lingers": 3, "lasts": 4}))
    scene = basic("TOXIC_TRAIL", "AB....", 200, B="if TimeMark1 > 10 Move Right", rules=rules)
    first, second = scene.ticks(EventKind.DECIDED, "B")[1:3]
    assert second - first == 64
    assert scene.until(260).match.frame().ground_effects
    assert not scene.until(280).match.frame().ground_effects


def test_gale_force_pushes_hard_and_does_no_damage():
    scene = basic("GALE_FORCE", "AB" + "." * 12)
    assert (scene.wounds("B"), scene.spot("B")) == ([], (1 + SPELLS["GALE_FORCE"].push, 0))


def test_sliding_onto_void_is_a_fall_and_the_pushers_kill():
    scene = basic("GALE_FORCE", "AB~.....C")
    assert (scene.report("B").cause, scene.spot("B"), scene.report("A").kills) == (Cause.FALL, (2, 0), 1)


@pytest.mark.parametrize("obstacle", "#b")
def test_a_slide_is_stopped_and_hurt_by_a_wall_or_a_wizard(obstacle):
    rules = Rules(book_with(GALE_FORCE={"range": 1}))
    scene = basic("GALE_FORCE", f"AB.{obstacle}.", rules=rules)
    assert (scene.spot("B"), scene.wounds("B")) == ((2, 0), [SPELLS["GALE_FORCE"].slam_damage])
    assert scene.events(EventKind.HURT, "B")[0].cause is Cause.SLAM


def test_a_push_into_a_conjured_wall_is_a_slam():
    gale = "Basic: GALE_FORCE if WALL at 2 0 Basic Right"
    scene = Scene("AB.a", A=gale, a=f"Basic: SPAWN_WALL {once('Basic Left')}", traits=STURDY)
    scene.until_first(EventKind.HURT, "B").wait(10)
    assert (scene.events(EventKind.HURT, "B")[0].cause, scene.spot("B")) == (Cause.SLAM, (1, 0))


def test_a_push_interrupts_a_move():
    gale = f"Basic: GALE_FORCE {once('Basic Right')}"
    scene = Scene("AB.......... ............", {"A": 35, "B": 30}, A=gale, B=once("Move Down")).until(200)
    assert scene.spot("B") == (1 + SPELLS["GALE_FORCE"].push, 0)


def test_opposite_pushes_cancel():
    gales = {
        mark: f"Basic: GALE_FORCE {once(f'Basic {way}')}" for mark, way in (("A", "Right"), ("a", "Left"))
    }
    scene = Scene("ABa", {"A": 30, "a": 30}, **gales).until(99)
    assert (scene.spot("B"), scene.wounds("B")) == ((1, 0), [])


def test_venom_spit_poisons_a_cone_for_a_while():
    spell = SPELLS["VENOM_SPIT"]
    scene = basic("VENOM_SPIT", "..C AB. D..", 1500)
    assert (
        scene.report("B").taken
        == scene.report("C").taken
        == pytest.approx(spell.damage + spell.poison * spell.lingers, abs=8)
    )
    assert scene.wounds("D") == []
    assert not scene.has("B", Status.POISONED)


def test_a_wall_shelters_from_a_cone():
    assert basic("VENOM_SPIT", "..C A#B ...").report("B").taken == 0


def test_mud_slide_keeps_pushing():
    scene = basic("MUD_SLIDE", "AB" + "." * 20)
    assert scene.wounds("B")[:3] == [SPELLS["MUD_SLIDE"].damage] * 3
    assert scene.spot("B")[0] > SPELLS["MUD_SLIDE"].range


def test_spawn_wall_blocks_then_bursts_three_tiles_in_four_directions():
    scene = basic("SPAWN_WALL", ".B.... ..b... A...CD", 31)
    assert [(effect.x, effect.y, effect.is_wall) for effect in scene.match.frame().ground_effects] == [
        (1, 2, True)
    ]
    scene.until(1300)
    damage = [SPELLS["SPAWN_WALL"].damage]
    assert [scene.wounds(mark) for mark in "BCbDA"] == [damage, damage, [], [], []]
    assert not scene.match.frame().ground_effects


def test_a_wall_caster_is_immune_to_any_burst():
    assert basic("SPAWN_WALL", "A.B", 1300, B="Basic: SPAWN_WALL").wounds("B") == []


@pytest.mark.parametrize("drawing", ["AB", "A~B", "A#B"])
def test_a_wall_needs_a_free_tile(drawing):
    assert not basic("SPAWN_WALL", drawing, 31).match.frame().ground_effects


def test_a_walker_turns_back_on_touching_a_wall_raised_in_its_way():
    wall = f"Basic: SPAWN_WALL {once('Basic Right')}"
    scene = Scene("A.B", {"A": 33, "B": 30}, A=wall, B=once("Move Left")).until(60)
    assert scene.ticks(EventKind.BUMPED, "B") == [38]


def test_snipe_passes_two_walls_but_not_three():
    assert basic("SNIPE", "A#.#....B").wounds("B") == [SPELLS["SNIPE"].damage]
    assert basic("SNIPE", "A#.##B").wounds("B") == []


def test_lightning_bolt_strikes_four_tiles_at_once():
    scene = basic("LIGHTNING_BOLT", "AB..CD")
    assert [scene.ticks(EventKind.HURT, mark) for mark in "BCD"] == [[31], [31], []]
    assert scene.events(EventKind.CAST, "A")[0].tiles == ((1, 0), (2, 0), (3, 0), (4, 0))
    assert basic("LIGHTNING_BOLT", "A#B").wounds("B") == []


def test_cleave_strikes_the_tile_ahead_and_the_two_beside_it():
    scene = basic("CLEAVE", ".B. AbD .C.")
    assert [scene.wounds(mark) for mark in "BbCD"] == [[SPELLS["CLEAVE"].damage]] * 3 + [[]]


def test_shield_bash_damages_and_pushes_one_tile():
    scene = basic("SHIELD_BASH", "AB...")
    assert (scene.wounds("B"), scene.spot("B")) == ([SPELLS["SHIELD_BASH"].damage], (2, 0))


@pytest.mark.parametrize(("facing", "flanked"), [("Left", False), ("Up", True), ("Right", True)])
def test_backstab_does_more_from_behind_or_the_side(facing, flanked):
    spell = SPELLS["BACKSTAB"]
    stab = "Basic: BACKSTAB if TimeMark1 > 10 Basic Right"
    scene = Scene("AB", A=stab, B=f"Basic: SPAWN_WALL {once(f'Basic {facing}')}", traits=STURDY)
    assert scene.until_first(EventKind.HURT, "B").wounds("B") == [spell.damage + flanked * spell.flank_damage]


def test_laser_beam_goes_through_everything_at_once():
    scene = ultimate("LASER_BEAM", "AB###~~~" + "." * 70 + "C").wait(1)
    assert scene.wounds("B") == scene.wounds("C") == [SPELLS["LASER_BEAM"].damage]


def test_mana_sprite_form_makes_basics_free_for_a_while():
    scene = ultimate("MANA_SPRITE_FORM", "....A#B..", "if Mana < 99 Basic Up")
    before = scene["A"].mana
    assert len(scene.wait(130).events(EventKind.CAST, "A")) > 1
    assert scene["A"].mana >= before
    assert not scene.wait(int(SPELLS["MANA_SPRITE_FORM"].lasts * 60) - 130).has("A", Status.FREE_BASICS)


def test_titan_shield_stops_all_damage_for_a_while():
    scene = ultimate("TITAN_SHIELD", "..AB.", B="if True Move Left").wait(1)
    health, lasts = scene["A"].health, int(SPELLS["TITAN_SHIELD"].lasts * 60)
    assert scene.wait(lasts - 2)["A"].health == health
    assert scene.wait(40)["A"].health < health


def test_the_bleed_goes_through_a_shield():
    rules = Rules(book_with(TITAN_SHIELD={"cooldown": 1}), bleed_from=2)
    scene = ultimate("TITAN_SHIELD", "A.B..", rules=rules).until(120 + 59)
    assert (scene.has("A", Status.SHIELDED), scene["A"].health) == (True, 950)


def test_impact_is_out_of_reach_then_damages_and_pushes_all_round():
    spell, field = SPELLS["IMPACT"], "." * 13
    scene = ultimate("IMPACT", " ".join([field] * 5 + ["......C......", ".....BA......"] + [field] * 6))
    assert scene["A"].motion is Motion.LEAPING
    scene.until_first(EventKind.LANDED, "A").wait(60)
    assert scene.wounds("B") == scene.wounds("C") == [spell.damage]
    assert (scene.spot("B"), scene.spot("C")) == ((5 - spell.push, 6), (6, 5 - spell.push))


def test_nothing_hurts_a_leaper():
    rules = Rules(book_with(IMPACT={"lasts": 3}))
    scene = ultimate("IMPACT", "...AB...", B="if True Move Left if True Basic Left", rules=rules).wait(1)
    health = scene["A"].health
    assert scene.wait(170)["A"].health == health


@pytest.mark.parametrize("side", "#~")
def test_magic_missile_turns_to_avoid_walls_and_void(side):
    scene = ultimate("MAGIC_MISSILE", "A..x xx.x B..x".replace("x", side)).wait(200)
    assert scene.wounds("B") == [SPELLS["MAGIC_MISSILE"].damage]


@pytest.mark.parametrize(
    ("name", "figures", "each"),
    [
        ("FIREBALL", {"range": 9, "speed": 0.5, "through_walls": 9}, 1),
        ("TOXIC_TRAIL", {"range": LONGEST_POOL, "lasts": LONGEST_LIFE}, LONGEST_POOL + 1),
    ],
)
def test_there_is_room_for_every_cast_of_the_most_wizards_at_the_spellbooks_limits(name, figures, each):
    level = parse_level("\n".join(["3" * 16 + "1" * 12] * 16))
    fighter = Fighter(parse(f"Basic: {name} if True Basic Right"))
    rules = Rules(book_with(**{name: figures | {"mana": 0, "cooldown": 0}}))
    match = Match(Lineup(level, ((fighter,) * MOST_SPAWNS,), rules), seed=1)
    match.seek(30 + 38 * 30 - 1)
    frame = match.frame()
    assert len(frame.missiles) + len(frame.ground_effects) == MOST_SPAWNS * 38 * each
    match.seek(1500)
    assert len(match.frame().missiles) + len(match.frame().ground_effects) >= MOST_SPAWNS * 38 * each


def test_there_is_room_for_the_missiles_that_live_longest_because_their_speed_is_rounded_down():
    level = parse_level("\n".join(["3" * 16 + "1" * 12] * 16))
    rules = Rules(book_with(FIREBALL={"range": 4, "speed": 0.214, "mana": 0, "cooldown": 0}))
    match = Match(Lineup(level, ((Fighter(parse("if True Basic Right")),) * MOST_SPAWNS,), rules), seed=1)
    match.seek(30 + 45 * 30 - 1)
    assert len(match.frame().missiles) == MOST_SPAWNS * 45
