"""The results of some of a run's games, as text that the Lab's page holds and passes on."""

import base64
import json
import zlib
from array import array
from dataclasses import dataclass, field

from py2048.batches.messages import About
from py2048.simulation.results.tally import Tally


@dataclass
class Part:
    tally: Tally = field(default_factory=Tally)
    # These are the moves of the best and worst games, by the game's number.
    replays: dict[int, str] = field(default_factory=dict)
    # These are the scores of consecutive games, by the number of the first.
    scores: dict[int, list[int]] = field(default_factory=dict)
    about: About | None = None

    @staticmethod
    def read(text: str) -> "Part":
        fields = json.loads(text)
        scores = {
            first: array("i", zlib.decompress(base64.b64decode(packed))).tolist()
            for first, packed in fields["scores"]
        }
        tally = Tally.from_json(fields["tally"])
        return Part(tally, dict(fields["replays"]), scores, fields["about"])

    def write(self) -> str:
        scores = [
            (first, base64.b64encode(zlib.compress(array("i", scores), 1)).decode())
            for first, scores in self.scores.items()
        ]
        fields = {"tally": self.tally.to_json(), "replays": list(self.replays.items())}
        return json.dumps(fields | {"scores": scores, "about": self.about}, separators=(",", ":"))

    def add(self, other: "Part") -> None:
        self.tally.add(other.tally)
        replays = self.replays | other.replays
        records = filter(None, (self.tally.best, self.tally.worst))
        self.replays = {game: replays[game] for _, game in records}
        self.scores |= other.scores
        while (later := len(self.scores.get(0, ()))) and later in self.scores:
            self.scores[0] += self.scores.pop(later)

    def all_scores(self) -> list[int] | None:
        """Return each game's score in order, if they were kept and no game is missing."""
        scores = self.scores.get(0, [])
        return scores if len(scores) == self.tally.games else None
