"""Times sketches from a tagged index against `assoc explain`, which reads nothing."""

import argparse

from timing import ASSOC, in_turn


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("index", help="made with assoc index --tagger")
    parser.add_argument("words", nargs="*", default=["heart", "take", "deep"])
    parser.add_argument("--rounds", type=int, default=9)
    given = parser.parse_args()
    explain = [ASSOC, "explain", "30", "70", "10", "190", "-q"]
    sketches = [[ASSOC, "sketch", given.index, word, "-q"] for word in given.words]
    (base, *_), *runs = in_turn([explain, *sketches], given.rounds)
    print(f"explain: {base:.2f} s")
    for word, (seconds, peak, _) in zip(given.words, runs, strict=True):
        print(f"sketch {word}: {seconds:.2f} s, {seconds / base:.1f} times as long, {peak:.0f} MB")


if __name__ == "__main__":
    main()
