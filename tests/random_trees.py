"""Random dependency trees, with Universal Dependencies' labels."""

LEMMAS = ["heart", "take", "deep", "sea", "in", "of"]
TAGS = ["NOUN", "NOUN", "VERB", "VERB", "ADJ"]
LABELS = ["obj", "amod", "conj", "nsubj", "nsubj:pass", "obl", "nmod", "case", "det", "advmod:x"]


def sentences(rng, count):
    """Each is a list of form, lemma, tag, head and label."""
    for _ in range(count):
        order = rng.sample(range(1, (size := rng.randint(1, 9)) + 1), size)
        heads = {own: rng.choice(order[:i]) if i else 0 for i, own in enumerate(order)}
        words = []
        for number in range(1, size + 1):
            lemma, head = rng.choice(LEMMAS), heads[number]
            form = rng.choice([lemma, lemma, lemma + "s", lemma.title()])
            words.append(
                (form, lemma, rng.choice(TAGS), head, rng.choice(LABELS) if head else "root")
            )
        yield [*words, (".", ".", "PUNCT", order[0], "punct")]


def conllu(trees):
    return "".join(
        "".join(
            f"{number}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n"
            for number, (form, lemma, tag, head, label) in enumerate(words, 1)
        )
        + "\n"
        for words in trees
    )
