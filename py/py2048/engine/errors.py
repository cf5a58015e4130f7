"""What can be wrong with a bot."""

from py2048.engine.convert import to_hex


class BotError(Exception):
    """A bot that cannot be used, with the line of its source at fault if there is one."""

    bot = ""  # `compare` puts the name of the bot at fault here.

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


class PolicyError(BotError):
    """A policy that raised, returned a non-direction or repeated a failed direction."""

    def __init__(self, fault: str, seed: int, board: int, line: int | None = None) -> None:
        super().__init__(f"the policy {fault} (seed {seed}, board 0x{to_hex(board)})", line)
        self.fault = fault
        self.seed = seed
        self.board = board % (1 << 64)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.fault, self.seed, self.board, self.line)
