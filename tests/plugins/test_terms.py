"""Terms of several lengths, pools, examples, the workbook's second sheet, and word lists."""

import math
import random
from collections import Counter

import pytest
from python_calamine import CalamineWorkbook

import assocmeasures as am
from assoc_collocations import collocations
from assoc_keywords import keywords


def documents(seed, words):
    draw = random.Random(seed)
    sentences = lambda: [" ".join(draw.sample(words, 3)) for _ in range(draw.randint(20, 40))]  # noqa: E731
    return [". ".join(sentences()).replace("x", "tierra del fuego") + "." for _ in range(4)]


TARGET, REFERENCE = documents(1, list("abcdex")), documents(2, list("abcdefg"))


def folder(place, texts):
    place.mkdir()
    for number, text in enumerate(texts):
        (place / f"{number}.txt").write_text(text)
    return place


@pytest.fixture
def sides(tmp_path):
    return folder(tmp_path / "one", TARGET), folder(tmp_path / "two", REFERENCE)


def runs(texts, n):
    sentences = [sentence.split() for text in texts for sentence in text.split(".")]
    return Counter(" ".join(s[i : i + n]) for s in sentences for i in range(len(s) - n + 1))


def by_word(result):
    return {row["word"]: row for row in result.to_pylist()}


def test_a_range_has_the_rows_of_a_plain_loop(sides):
    rows = {}
    for n in 1, 2, 3:
        one, two = runs(TARGET, n), runs(REFERENCE, n)
        passing = (word for word, f in (one + two).items() if f >= 5)
        rows |= {word: (one[word], one.total(), two[word], two.total()) for word in passing}
    kept = {
        word: own
        for word, own in rows.items()
        if not any(w != word and f" {word} " in f" {w} " and rows[w][0] == own[0] > 0 for w in rows)
    }
    result = keywords(*sides, ngram="1-3")
    assert {word: tuple(row.values())[1:5] for word, row in by_word(result).items()} == kept
    assert "tierra del fuego" in kept
    assert "tierra del" not in kept
    assert result["llr"].to_pylist() == sorted(result["llr"].to_pylist(), reverse=True)
    assert by_word(result)["a b"] == by_word(keywords(*sides, ngram=2))["a b"]


@pytest.mark.parametrize("order", [{}, {"sort": "interval"}])
def test_top_applies_to_the_one_list(sides, order):
    whole = keywords(*sides, ngram="1-3", side="high", **order)
    assert keywords(*sides, ngram="1-3", side="high", top=3, **order).equals(whole[:3])


def test_a_fragment_may_stand_twice_in_its_row():
    one, two = am.Corpus.from_texts(["step by step."] * 5), am.Corpus.from_texts(["a b c."] * 2)
    assert keywords(one, two, ngram="1-3")["word"].to_pylist() == ["step by step"]


@pytest.mark.parametrize("ngram", ["4-1", "0-2", "1-9", "x", 1.5])
def test_a_wrong_range_is_refused(sides, ngram):
    with pytest.raises(am.UsageError, match="range such as 1-4"):
        keywords(*sides, ngram=ngram)


@pytest.mark.parametrize("options", [{}, {"documents": "stretch"}, {"by": "file"}, {"jobs": 1}])
def test_knowing_only_frequent_runs_changes_nothing(sides, options, monkeypatch):
    given = sides[:1] if "by" in options else sides
    expected = keywords(*given, ngram="2-3", **options)
    monkeypatch.setattr("assocmeasures.search.frequent_runs._BYTES_A_BYTE", 10**12)
    assert keywords(*given, ngram="2-3", **options).equals(expected, check_metadata=True)


def test_a_first_pass_for_frequent_runs_keeps_the_readers_notes(write, caplog, monkeypatch):
    monkeypatch.setattr("assocmeasures.search.frequent_runs._BYTES_A_BYTE", 10**12)
    caplog.set_level("INFO", "assocmeasures")
    am.frequencies(write("t.txt", "The tide came in.\n" * 50 + "Type </div> here."), ngram=2, top=1)
    assert [text.split()[:3] for text in caplog.messages[:2]] == [
        ["t.txt", "holds", "HTML,"],
        ["Read", "t.txt:", "150"],
    ]


def test_frequent_runs_against_a_list(sides, monkeypatch):
    listed = dict(runs(REFERENCE, 2)) | {"a tierra": 1}
    expected = keywords(sides[0], listed, ngram=2)
    monkeypatch.setattr("assocmeasures.search.frequent_runs._BYTES_A_BYTE", 10**12)
    assert keywords(sides[0], listed, ngram=2).equals(expected)


@pytest.mark.parametrize("unit", [None, "stretch"])
def test_a_pool_is_scored_as_if_its_words_were_one(sides, tmp_path, unit):
    one, two = ([text.replace("b", "a") for text in own] for own in (TARGET, REFERENCE))
    merged = folder(tmp_path / "a", one), folder(tmp_path / "b", two)
    expected = by_word(keywords(*merged, documents=unit))["a"]
    [row] = keywords(*sides, node="pool = a+b", documents=unit).to_pylist()
    assert row == expected | {"word": "pool", "q": expected["p"]}


def test_a_dictionary_compares_by_category(sides, tmp_path):
    (path := tmp_path / "liwc.dic").write_text("%\n1\tfire\n2\tall\n%\nfue*\t1\t2\na\t2\n")
    one, two = runs(TARGET, 1), runs(REFERENCE, 1)
    for reference in sides[1], dict(two) | {"z": 1}:
        rows = by_word(keywords(sides[0], reference, node=path))
        assert {word: (row["f_target"], row["f_reference"]) for word, row in rows.items()} == {
            "fire": (one["fuego"], 0),
            "all": (one["fuego"] + one["a"], two["a"]),
        }
    counted = by_word(am.frequencies(sides[0], node=path))
    assert counted["all"]["f"] == one["fuego"] + one["a"]


def test_pools_beside_words(sides):
    assert set(by_word(keywords(*sides, node="p = a+del fuego, c"))) == {"p", "c"}


SENTENCE = "We came to Tierra del Fuego, and it was very cold there."
SPELT = [f"TIERRA DEL FUEGO\n\nIt rained. {SENTENCE} We left."]


def test_an_example_is_a_sentence_in_its_own_spelling():
    one, two = am.Corpus.from_texts(SPELT), am.Corpus.from_texts(["The Sea is blue."])
    assert "example" not in keywords(one, two, min_freq=1).column_names
    rows = by_word(keywords(one, two, min_freq=1, examples=True))
    assert rows["fuego"]["example"] == SENTENCE
    assert rows["sea"]["example"] == "The Sea is blue."
    assert all(word in row["example"].lower() for word, row in rows.items())


@pytest.mark.parametrize("options", [{}, {"window": 3}, {"ngram": 3}, {"by": "file"}])
def test_each_pair_has_an_example(sides, options):
    for row in collocations(sides[0], examples=True, **options).to_pylist():
        assert row["w1"] in row["example"]
        assert row["w2"] in row["example"]


def test_a_workbook_explains_itself_and_is_read_again(sides, tmp_path, caplog):
    result = keywords(*sides, examples=True)
    am.save(result, path := tmp_path / "terms.xlsx")
    rows = (
        CalamineWorkbook.from_path(path)
        .get_sheet_by_name("about", load_merged_cells=False)
        .to_python()
    )
    about = dict(rows)
    assert all(about[name] for name in result.column_names)
    assert (about["min_freq"], about["target: name"]) == ("5", "the target")
    assert tmp_path.name not in str(rows)
    am.save(am.frequencies(sides[1]), words := tmp_path / "words.xlsx")
    caplog.clear()
    assert am.rank(path)["f_target"].equals(result["f_target"])
    assert keywords(sides[0], words)["n_reference"][0] == result["n_reference"][0]
    assert "Only the sheet" not in caplog.text


@pytest.mark.parametrize("option", [{"node": "a,b"}, {"stopwords": "a,b"}, {"min_docs": 2}])
def test_a_list_of_picked_words_is_no_reference(sides, tmp_path, option):
    am.save(am.frequencies(sides[1], **option), path := tmp_path / "words.tsv")
    with pytest.raises(am.InputError, match=f"was made with --{next(iter(option))[:3]}"):
        keywords(sides[0], path)


def test_rank_takes_marginals_from_a_list(tmp_path):
    (path := tmp_path / "p.tsv").write_text("w1\tw2\tf\ngreen\ttea\t8\n")
    words = {"the": 939, "Green": 10, "green": 30, "tea": 20, "zinc": 1}
    [row] = am.rank(path, frequencies=words, measure="pmi").to_pylist()
    assert (row["f1"], row["f2"], row["N"]) == (40, 20, 1000)
    assert row["pmi"] == pytest.approx(math.log2(10))
    with pytest.raises(am.InputError, match="lacks 'tea'"):
        am.rank(path, frequencies={"green": 40, "zinc": 1})
    with pytest.raises(am.InputError, match="--total"):
        am.rank(path, frequencies={"green": 40, "tea": 20})
