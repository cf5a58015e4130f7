"""The keys of records, such as "game:ID".

Offline copies of older releases share the storage, and know only the usual squares. They would put
any other game aside as damaged, and delete its pages. So the id of such a game and the names of its
pages start with a plus sign, which stands in place of the key's colon: "game+ID". Older releases
never look at those keys.
"""

from py2048.game.rules import Rules

MARK = "+"


def mark_of(rules: Rules) -> str:
    """What the ids and page names of games with these rules start with."""
    return "" if rules.is_usual_square and rules.usual_odds else MARK


def key_of(kind: str, name: str = "") -> str:
    """The key of a record. With no name, this is the prefix of every key of that kind."""
    return f"{kind}:{name}" if name and not name.startswith(MARK) else kind + name


def kind_of(key: str) -> str:
    """The first word of a key, such as "game"."""
    return key.partition(":")[0].partition(MARK)[0]


def name_in(key: str) -> str:
    """The name that `key_of` was given."""
    name = key[len(kind_of(key)) :]
    return name[1:] if name.startswith(":") else name


def page_key(rules: Rules, name: str) -> str:
    return key_of("page", mark_of(rules) + name)
