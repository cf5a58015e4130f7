import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

from engine_cases import results_of
from py2048 import Direction, simulate
from py2048.cli.main import main
from py2048.simulation.running import executors

BOT = """
import os, pathlib, time
from py2048 import Direction

def policy(board, failed, scratch):
    folder = pathlib.Path(__file__).parent
    if not scratch[0]:
        scratch[0] = 1
        (folder / f"{os.getpid()}.playing").touch()
        while not (folder / "go").exists():
            time.sleep(0.01)
    return Direction.sample_without(failed)
"""


def local_cluster(workers, **options):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **options,
    )


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2) as started:
        yield started


def test_results_survive_a_worker_killed_in_mid_game(cluster, tmp_path, capsys):
    (tmp_path / "bot.py").write_text(BOT)
    arguments = ["--bot", str(tmp_path / "bot.py"), "-c", "40", "--seed", "1", "--json"]
    with ThreadPoolExecutor(1) as pool:
        status = pool.submit(main, ["simulate", *arguments, "--cluster", cluster.scheduler_address])
        try:
            while len(playing := list(tmp_path.glob("*.playing"))) < 2:
                assert not status.done()
                time.sleep(0.05)
            assert int(playing[0].stem) in {nanny.pid for nanny in cluster.workers.values()}
            os.kill(int(playing[0].stem), signal.SIGKILL)
        finally:
            (tmp_path / "go").touch()
        assert status.result() == 0
    expected = simulate("random", 40, seed=1).to_json()
    unlike = {"bot": "", "seconds": 0, "backend": ""}
    assert json.loads(capsys.readouterr().out) | unlike == expected | unlike


def test_workers_compile_a_lambda(cluster):
    with Client(cluster, set_as_default=False) as client:
        summary = simulate(
            lambda board, failed: Direction.sample_without(failed),
            games=20_000,
            seed=1,
            executor=client.get_executor(),
        )
    assert summary.backend == "compiled"
    assert results_of(summary) == results_of(simulate("random", 20_000, seed=1))


def test_an_address_with_no_scheduler_is_one_message(monkeypatch, capsys):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.5)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = "tcp://{}:{}".format(*reserved.getsockname())
        assert main(["simulate", "--cluster", address]) == 2
    output = capsys.readouterr()
    assert output.out == "" and f"no Dask scheduler answers at {address}" in output.err


def test_losing_the_workers_and_then_the_scheduler_is_said_in_plain_lines():
    script = """
import sys, py2048.cli.main, py2048.simulation.running.executors as executors
executors.CONNECT_SECONDS, executors.WATCH_SECONDS = 2, 0.1
sys.exit(py2048.cli.main.main())
"""
    with local_cluster(1, processes=False, protocol="tcp://") as cluster:
        address = cluster.scheduler_address
        command = [sys.executable, "-c", script, "simulate", "-c", "1e12"]
        process = subprocess.Popen(
            [*command, "--cluster", address], stderr=subprocess.PIPE, text=True
        )
        try:
            while not cluster.scheduler.tasks:
                assert process.poll() is None
                time.sleep(0.05)
            cluster.scale(0)
            assert "no workers: waiting for one" in process.stderr.readline()
        except BaseException:
            process.kill()
            raise
    error = process.communicate(timeout=60)[1]
    assert error == f"py2048 simulate: the Dask scheduler at {address} was lost\n"
    assert process.returncode == 2
