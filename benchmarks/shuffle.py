"""Shuffling a sequence while keeping the count of each of its words of three letters."""

import random
from collections import defaultdict


def shuffle_keeping_triples(sequence: str, rng: random.Random) -> str:
    """A uniform Euler path through the graph of letter pairs, from a random tree of last exits."""
    exits = defaultdict(list)
    for at in range(len(sequence) - 2):
        exits[sequence[at : at + 2]].append(sequence[at + 1 : at + 3])
    rooted, last = {sequence[-2:]}, {}
    for first in list(exits):
        pair = first
        while pair not in rooted:  # Wilson's walk: a loop is erased by being overwritten
            last[pair] = rng.choice(exits[pair])
            pair = last[pair]
        pair = first
        while pair not in rooted:
            rooted.add(pair)
            pair = last[pair]
    for pair, following in exits.items():
        if pair in last:
            following.remove(last[pair])
        rng.shuffle(following)
        if pair in last:
            following.insert(0, last[pair])
    pair = sequence[:2]
    letters = [pair]
    for _ in range(len(sequence) - 2):
        pair = exits[pair].pop()
        letters.append(pair[1])
    return "".join(letters)
