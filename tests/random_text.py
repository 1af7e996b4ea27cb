"""Seeded random corpora, with the sentences that they should be read as."""

from assocmeasures import Corpus
from assocmeasures.corpus import id_files
from assocmeasures.counting import budget, merge
from assocmeasures.text import blocks, vocabulary

# Words that agree in their first 8, 11 or 255 bytes, and words of several bytes a letter.
WORDS = [
    "she",
    "he",
    "her",
    "é",
    "日本",
    *("x" * n for n in (1, 7, 8, 9, 11, 12, 16, 17, 255, 256)),
]
WORDS += ["x" * n + end for n in (7, 8, 10, 11, 15, 16, 300) for end in "ab"]


def random_sentences(rng):
    """Each sentence is a list of runs of words, with punctuation between the runs."""
    weights = [1 / (1 + place) for place in range(len(WORDS))]
    lengths = [1, 2, 3, 8, 40]
    return [[["she", "x", "he"]] * 3] + [
        [rng.choices(WORDS, weights, k=rng.choice(lengths)) for _ in range(rng.randint(1, 3))]
        for _ in range(rng.randint(1, 25))
    ]


def as_corpus(kind, sentences, rng, write):
    """The sentences as a corpus, and their runs as that corpus should see them."""
    whole = [[word for run in sentence for word in run] for sentence in sentences]
    if kind == "tokens":
        return Corpus.from_tokens(iter(whole)), whole
    line_end = rng.choice(["\n", "\r\n", "\r"])
    spaces = [" ", "  ", "\t", "\u00a0"] + [line_end, f" {line_end} "] * (kind == "wrapped")

    def joined(words):
        return "".join(rng.choice(spaces) + word for word in words)

    if kind == "whitespace":
        lines, ends, runs = map(joined, whole), [line_end], whole
    else:
        lines = (rng.choice([",", " -", ";("]).join(map(joined, s)).upper() for s in sentences)
        ends = ["!", "?) ", line_end * 2, f"{line_end} {line_end}"]
        ends += [line_end] * (kind != "wrapped")
        runs = [run for sentence in sentences for run in sentence]
    texts = [""]
    for line in lines:
        texts[-1] += line
        if rng.random() < 0.1:
            texts.append("")
        else:
            texts[-1] += rng.choice(ends)
    options = {
        "tokenizer": "whitespace" if kind == "whitespace" else "words",
        "line_breaks": "space" if kind == "wrapped" else "boundary",
    }
    if kind == "texts":
        return Corpus.from_texts(iter(texts), **options), runs
    encoding = rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16"])
    paths = [write(f"{i}.txt", text.encode(encoding)) for i, text in enumerate(texts)]
    return Corpus(paths, encoding=encoding, **options), runs


def vary_sizes(seed, rng, monkeypatch):
    """Blocks, batches and partitions of any size must give the same counts."""
    monkeypatch.setattr(blocks, "BLOCK_BYTES", [1, 2, 7, 64, 1000, 10**6][seed % 6])
    monkeypatch.setattr(budget, "BATCH_ROWS", rng.choice([1, 30, 10**6]))
    memory = rng.choice([10**4, 10**10])
    monkeypatch.setattr(budget, "machine_memory", lambda: memory)
    monkeypatch.setattr(vocabulary, "_BATCH", rng.choice([3, 10**4]))
    monkeypatch.setattr(merge, "PARTITION_ROWS", rng.choice([50, 10**6]))
    monkeypatch.setattr(merge, "COMPACT_ABOVE", rng.choice([100, 10**9]))
    monkeypatch.setattr(merge, "BUCKETS", rng.choice([1, 16]))
    monkeypatch.setattr(id_files, "RECORD_UP_TO", rng.choice([0, 10**9]))
