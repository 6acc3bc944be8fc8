"""Loads what the window's workers need. The process that they are forked from imports this, and no other."""

import gc
import importlib

from waizards.sim.engine_loading import warm_up

JOB_MODULES = (
    "waizards.analysis.coach.blame",
    "waizards.analysis.coach.lessons",
    "waizards.campaign.session",
    "waizards.evolution.improve",
    "waizards.evolution.runner",
    "waizards.trials.grading",
)

gc.disable()
for name in JOB_MODULES:
    importlib.import_module(name)
warm_up()
gc.freeze()  # A collection writes to every object, which would give each worker its own copy.
gc.enable()
