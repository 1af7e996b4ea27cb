"""The example job, which uses only the kit."""

import json
import random
import runpy
from collections import Counter

import pytest

from assocmeasures import InputError
from plain import ROOT

PATH = ROOT / "plugins/example_job/assoc_binomials.py"
WORDS = ["and"] * 12 + ["or", ","] + [f"w{number}" for number in range(40)]


@pytest.fixture(scope="module")
def binomials():
    return runpy.run_path(str(PATH))["binomials"]


@pytest.fixture
def sentences(write):
    rng = random.Random(1)
    sentences = [rng.choices(WORDS, k=rng.randint(1, 15)) for _ in range(3000)]
    for part in range(3):
        write(f"text/{part}.txt", "".join(f"{' '.join(s)}.\n\n" for s in sentences[part::3]))
    return sentences


@pytest.mark.parametrize("link", ["and", "OR"])
def test_the_counts_are_those_of_a_plain_loop(binomials, sentences, link):
    pairs, firsts, lasts = Counter(), Counter(), Counter()
    for words in sentences:
        for x, middle, y in zip(words, words[1:], words[2:], strict=False):
            if middle == link.lower() and "," not in (x, y):
                pairs[x, y] += 1
                firsts[x] += 1
                lasts[y] += 1
    result = binomials("text", link=link, min_freq=1, stopwords="w7")
    columns = result.select(["w1", "w2", "f", "f1", "f2", "N", "f_reversed"]).to_pydict()
    assert sorted(zip(*columns.values(), strict=True)) == sorted(
        (x, y, f, firsts[x], lasts[y], pairs.total(), pairs[y, x])
        for (x, y), f in pairs.items()
        if "w7" not in (x, y)
    )


@pytest.mark.usefixtures("sentences")
def test_threads_and_a_memory_cap_change_nothing(binomials):
    expected = binomials("text", jobs=1)
    assert len(expected) > 100
    assert binomials("text", jobs=3).equals(expected)
    assert binomials("text", jobs=2, memory="8K").equals(expected)


@pytest.mark.usefixtures("sentences")
def test_the_command_gives_the_same_on_a_cluster(binomials, shell):
    done = shell(f"assoc binomials text --plugin {PATH} --cluster local --jobs 2 --format json")
    assert json.loads(done.stdout) == binomials("text", jobs=1).to_pylist()


@pytest.mark.usefixtures("sentences")
def test_a_link_that_the_text_lacks_is_named(binomials):
    with pytest.raises(InputError, match="'und' never stands between two words"):
        binomials("text", link="und")
