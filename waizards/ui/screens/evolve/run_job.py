"""Breeds or reads one run in a worker, and keeps its latest progress for the window."""

from waizards.evolution.run_folder import RunFolder
from waizards.evolution.run_plan import RunPlan
from waizards.evolution.runner import RunLimits, RunProgress, evolve, read_progress
from waizards.jobs.executors import cores
from waizards.jobs.worker_pool import Job, Workers


class RunJob:
    """With a plan, it begins a run in the folder. Without one, it reads the run that is there."""

    def __init__(self, workers: Workers, folder: RunFolder, plan: RunPlan | None = None) -> None:
        self._workers, self.folder, self._plan = workers, folder, plan
        self.progress: RunProgress | None = RunProgress(folder, plan, 0, (), {}, {}) if plan else None
        self._reading = None if plan else workers.start(read_progress, folder, each=self._update)
        self._breeding: Job[RunProgress] | None = None
        if plan:
            self.resume()

    @property
    def busy(self) -> bool:
        """Say whether a worker may be writing to the folder."""
        return self._breeding is not None and self._breeding.running

    @property
    def pausing(self) -> bool:
        return self._breeding is not None and self._breeding.running and self._breeding.stopping

    @property
    def problem(self) -> str:
        job = self._breeding or self._reading
        return job.error if job else ""

    def pause(self) -> None:
        """Stop after the generation that is being bred."""
        if self._breeding:
            self._breeding.stop()

    def resume(self) -> None:
        if not self.busy:
            plan = None if self.folder.state.exists() else self._plan
            limits = RunLimits(jobs=max(1, cores() - 1))  # One core is left for the window.
            self._breeding = self._workers.start(
                evolve, self.folder, plan, limits, lasting=True, each=self._update
            )

    def _update(self, progress: RunProgress) -> None:
        self.progress, self._plan = progress, None
