"""The workers that run visitors' code. Nothing else runs in them, so any can be killed."""

from ui.dom import Timer
from ui.workers import Worker

TO_ANSWER = 1500  # milliseconds, after which a worker that was told to stop counts as stuck


class Crew:
    def __init__(self) -> None:
        self._workers: list[Worker] = []
        self._in_doubt: list[Worker] = []
        self._deadline = Timer(self._kill_the_stuck)

    def hire(self, count: int) -> list[Worker]:
        """That many workers, all free, and started or starting."""
        self._kill_the_stuck()
        while len(self._workers) < count:
            self._workers.append(Worker("lab", patient=True))
        for worker in self._workers[:count]:
            worker.warm()
        return self._workers[:count]

    def release(self, workers: list[Worker]) -> None:
        """After a run: keep the workers that still answer, and kill the others."""
        for worker in workers:
            if worker.ready:
                self._question(worker)
        self._deadline.start(TO_ANSWER)

    def _question(self, worker: Worker) -> None:
        def answered(error: "str | None", line: "int | None") -> None:
            if error is None and worker in self._in_doubt:
                self._in_doubt.remove(worker)

        self._in_doubt.append(worker)
        worker.run("lab.release", {}, lambda _: None, answered)

    def _kill_the_stuck(self) -> None:
        while self._in_doubt:
            self._in_doubt.pop().kill()
