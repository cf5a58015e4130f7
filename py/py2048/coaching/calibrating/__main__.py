"""The command that runs the fit."""

import argparse
import json
from pathlib import Path

from py2048.bots import coach
from py2048.coaching.calibrating.fitting import GAMES, PLAYOUTS, fit

parser = argparse.ArgumentParser(description="Fit the coach's chances to its games.")
parser.add_argument("file", type=Path, help="where to write the tables")
parser.add_argument("--games", type=int, default=GAMES)
parser.add_argument("--playouts", type=int, default=PLAYOUTS)
parser.add_argument("--budget", type=int, default=coach.BUDGET, help="lower for a quick try")
args = parser.parse_args()
fitted = fit(args.games, args.playouts, args.budget)
lines = [f' "{name}": {json.dumps(value)}' for name, value in fitted.items()]
args.file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
