"""Sequences for tests."""


def random_letters(rng, length, letters="ACGT", shares=None):
    return "".join(rng.choice(list(letters), length, p=shares))


def write_fasta(path, sequences):
    path.write_text("".join(f">{name}\n{letters}\n" for name, letters in sequences.items()))
    return path
