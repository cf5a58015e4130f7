import signal
import time
import tracemalloc
from array import array
from concurrent.futures import Executor, Future
from itertools import islice
from threading import Event, Timer, main_thread

from py2048.simulation.playing.plan import Batch
from py2048.simulation.results.tally import Tally
from py2048.simulation.running.dispatching import MAX_BATCH_GAMES, TICK_SECONDS, Dispatcher


class PretendTasks:
    """Plays no games, but says that each took `seconds`."""

    def __init__(self, seconds):
        self.seconds = seconds
        self.stop = Event()
        self.largest = 0

    def play(self, first, games):
        self.largest = max(self.largest, games)
        return Batch(first, Tally(games=games), array("q", [games]), games * self.seconds)


class AtOnce(Executor):
    """Runs each task as it is submitted, but never the one for game `stuck`."""

    def __init__(self, stuck=None):
        self.stuck = stuck

    def submit(self, function, tasks, first, games):
        future = Future()
        if first != self.stuck:
            future.set_result(function(tasks, first, games))
        return future


def test_slow_games_are_handed_out_one_at_a_time():
    tasks = PretendTasks(seconds=60)
    run = Dispatcher(tasks, 100, 4, None)
    list(run.steps(AtOnce()))
    assert (run.tally.games, tasks.largest) == (100, 1)


def test_sharing_out_a_hundred_million_games_takes_little_memory():
    tasks = PretendTasks(seconds=1e-6)
    run = Dispatcher(tasks, 100_000_000, 4, lambda first, results: None)
    tracemalloc.start()
    for _ in run.steps(AtOnce()):
        pass
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (run.tally.games, tasks.largest) == (100_000_000, MAX_BATCH_GAMES)
    assert peak < 500_000


def test_a_stuck_batch_holds_up_a_bounded_number_which_are_written_after_a_stop():
    written = []
    run = Dispatcher(
        PretendTasks(1e-6), 10**9, 1, lambda first, results: written.append((first, results[0]))
    )
    list(islice(run.steps(AtOnce(stuck=1)), 20))
    assert written == [(0, 1)]
    assert run.tally.games <= 5 * MAX_BATCH_GAMES
    run.write_remaining()
    assert written == sorted(written)
    assert sum(games for _, games in written) == run.tally.games > 1


def test_a_signal_whose_handler_outlasts_the_tick_does_not_end_the_ticks():
    def send(number):
        signal.pthread_kill(main_thread().ident, number)

    def give_up(*_):
        raise AssertionError("no tick came")

    steps = Dispatcher(PretendTasks(seconds=1), 1, 1, None).steps(AtOnce(stuck=0))
    timers = Timer(TICK_SECONDS / 2, send, [signal.SIGUSR1]), Timer(30, send, [signal.SIGUSR2])
    usual = signal.signal(signal.SIGUSR1, lambda *_: time.sleep(2 * TICK_SECONDS))
    other = signal.signal(signal.SIGUSR2, give_up)
    try:
        for timer in timers:
            timer.start()
        assert len(list(islice(steps, 3))) == 3
    finally:
        for timer in timers:
            timer.cancel()
            timer.join()
        signal.signal(signal.SIGUSR1, usual)
        signal.signal(signal.SIGUSR2, other)
