"""Makes a generation take a fraction of a second, so that abuse can get through many."""

from tests.short_generations import shorten_generations
from waizards.evolution import families, joint_search, population


def shrink_generations(patch):
    """Have every stage of breeding still run, but with very few scripts and matches."""
    shorten_generations(patch)
    for module, counts in {
        population: {"BROODS": 2},
        families: {"FINAL_PARTS": 1, "CHILDREN": 3, "SAMPLE_CONTESTS": 2, "CONTESTS_IN_A_PART": 2},
        joint_search: {"MIXTURES": 4},
    }.items():
        for name, count in counts.items():
            patch.setattr(module, name, count)
