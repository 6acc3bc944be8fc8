import pygame
import pytest

from waizards.sim.frames import Cause, Event, EventKind
from waizards.spellbook.book import bundled_spellbook
from waizards.ui.art.sound_synthesis import RATE, RECIPES
from waizards.ui.sound import VOICES, Sounds, sound_of

CASTS = [Event(EventKind.CAST, 1, 0, 0, 0, spell=name) for name in bundled_spellbook().spells]


@pytest.fixture(autouse=True)
def silent_device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


def playing():
    return sum(pygame.mixer.Channel(number).get_busy() for number in range(pygame.mixer.get_num_channels()))


@pytest.mark.parametrize("name", RECIPES)
def test_sounds_are_short_audible_and_free_of_clicks(name):
    wave = abs(RECIPES[name]())
    assert len(wave) < 1.3 * RATE
    assert 0.05 < wave.max() <= 1
    assert max(wave[0], wave[-1]) < 0.01


def test_whatever_makes_a_sound_has_one():
    events = CASTS + [Event(kind, 1, 0, 0, 0, cause=cause) for kind in EventKind for cause in Cause]
    assert set(map(sound_of, events)) - {None} <= set(RECIPES)


def test_a_busy_fight_is_limited_and_leaves_room_for_the_interface():
    sounds = Sounds()
    sounds.play_events(CASTS * 20)
    assert 0 < playing() <= VOICES
    sounds.play("win")
    assert pygame.mixer.Channel(0).get_busy()


def test_many_of_one_event_sound_once():
    Sounds().play_events([Event(EventKind.DIED, 1, 0, 0, 0, cause=Cause.FALL)] * 9)
    assert playing() == 1


def test_muted_it_leaves_the_device_alone():
    sounds = Sounds(volume=0)
    sounds.play("click")
    sounds.play_events(CASTS)
    assert pygame.mixer.get_init() is None


def test_it_plays_on_without_a_device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    sounds = Sounds()
    sounds.play("click")
    sounds.play_events(CASTS)
    assert pygame.mixer.get_init() is None
