"""Loads what the window's workers need. The process that they are forked from imports this, and no other."""

import gc
import importlib

from waizards.campaign.session import warm_up
from waizards.jobs.executors import fork_pools
from waizards.jobs.heap import release_free_memory, share_one_heap

JOB_MODULES = (
    "waizards.analysis.coach.blame",
    "waizards.analysis.coach.lessons",
    "waizards.evolution.improve",
    "waizards.evolution.runner",
    "waizards.trials.grading",
)

share_one_heap()
fork_pools()  # Evolution starts a process for each core.
gc.disable()
for name in JOB_MODULES:
    importlib.import_module(name)
warm_up()
gc.freeze()  # A collection writes to every object, which would give each worker its own copy.
gc.enable()
release_free_memory()
