"""One run as the window knows it. All of its work is done by workers."""

from waizards.evolution.jobs import Effort, Progress, evolve, look_up
from waizards.evolution.run_folder import RunFolder
from waizards.evolution.run_plan import RunPlan
from waizards.jobs.worker_pool import Job, Workers


class RunJob:
    """With a plan, it begins a run in the folder. Without one, it reads the run that is there."""

    def __init__(self, workers: Workers, folder: RunFolder, plan: RunPlan | None = None) -> None:
        self._workers, self.folder, self._plan = workers, folder, plan
        self.progress: Progress | None = Progress(folder, plan, 0, (), {}, {}) if plan else None
        self._breeding: Job[Progress] | None = None
        self._reading: Job[Progress] | None = None
        if plan:
            self.resume()
        else:
            self._reading = workers.start(look_up, folder, each=self._hear)

    @property
    def busy(self) -> bool:
        """A worker may be writing to the folder."""
        return self._breeding is not None and self._breeding.running

    @property
    def pausing(self) -> bool:
        return self._breeding is not None and self._breeding.running and self._breeding.stopping

    @property
    def problem(self) -> str:
        job = self._breeding or self._reading
        return job.error if job else ""

    def pause(self) -> None:
        """After the generation that is being bred."""
        if self._breeding:
            self._breeding.stop()

    def resume(self) -> None:
        if not self.busy:
            plan = None if self.folder.state.exists() else self._plan
            self._breeding = self._workers.start(
                evolve, self.folder, plan, Effort.beside_window(), lasting=True, each=self._hear
            )

    def _hear(self, progress: Progress) -> None:
        self.progress, self._plan = progress, None
