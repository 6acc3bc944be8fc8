from msgspec.structs import replace

from waizards.campaign import autoplay
from waizards.campaign.ai import place_fitting
from waizards.campaign.ai.place_fitting import fit_place_model, outlasting_called
from waizards.campaign.ai.place_model import PLACES_FORMAT, StandingTerms
from waizards.campaign.rules.figures import present_figures

TABLE = ["planner", *["random"] * 3]


def test_a_fit_learns_from_no_opinion_that_planning_and_life_outlast(monkeypatch, tmp_path):
    blank = StandingTerms(*[0] * len(StandingTerms._fields))
    monkeypatch.setattr(place_fitting, "GUESS", replace(place_fitting.GUESS, early=blank, late=blank))
    monkeypatch.setattr(autoplay, "advisor_among", lambda _, *game: autoplay.seated(TABLE, *game[:2]))
    played = [autoplay.play_for_fit(1, present_figures(), number) for number in range(3)]
    model = fit_place_model(played)
    assert model.early.random < 0 < model.late.log_life
    assert outlasting_called(model, played) > 0.6
    PLACES_FORMAT.export(tmp_path / "places.json", model)
    assert PLACES_FORMAT.load(tmp_path / "places.json") == model
