"""Making repeated names distinct."""


class UniqueNames:
    """Hands out each name, made unique: a, a_2, and sequence_3 for no name."""

    def __init__(self, reserved: frozenset[str] = frozenset()) -> None:
        self._reserved = reserved  # names still to come, which keep their spelling
        self._uses: dict[str, int] = {}

    def take(self, word: str) -> str:
        name = stem = word or f"sequence_{len(self._uses) + 1}"
        while name in self._uses or (name != word and name in self._reserved):
            self._uses[stem] = self._uses.get(stem, 1) + 1
            name = f"{stem}_{self._uses[stem]}"
        self._uses[name] = 1
        return name

    def take_all(self, words: list[str]) -> list[str]:
        new = dict.fromkeys(words, 1)
        if len(new) < len(words) or "" in new or not self._uses.keys().isdisjoint(new):
            return list(map(self.take, words))
        self._uses |= new
        return words
