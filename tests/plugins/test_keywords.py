import pyarrow as pa
import pytest
from scipy import stats

from assoc_keywords import keywords
from assocmeasures import Corpus, InputError, frequencies
from plain import by, column


def test_counts_and_scores_on_both_sides():
    target, reference = (Corpus.from_texts([t]) for t in ("tea tea tea the", "the cat the the tea"))
    result = keywords(target, reference, min_freq=1, stopwords="cat", documents="none")
    assert " ".join(result.column_names) == (
        "word f_target n_target f_reference n_reference llr log_ratio se ci_low ci_high p log10_p q"
    )
    assert column(result, "word") == ["tea", "the"]
    test = stats.chi2_contingency([[1, 3], [3, 2]], correction=False, lambda_="log-likelihood")
    the = by(result, "word")["the"]
    assert (the["llr"], the["p"]) == pytest.approx((-test.statistic, test.pvalue))


def test_darwin_against_the_novels(reference):
    result = keywords(reference / "books/darwin-origin.txt", reference / "books/novels")
    words = column(result, "word")
    assert {"species", "varieties", "selection"} <= set(words[:5])
    assert {"i", "you", "her"} <= set(words[-5:])
    assert max(by(result, "word")[word]["q"] for word in ("species", "hybrids", "glacial")) < 0.05


TEXT = Corpus.from_texts(["Tea, tea, tea and the coffee."])


def counts(result):
    return {word: list(row.values())[1:5] for word, row in by(result, "word").items()}


def test_a_list_as_a_file_a_table_or_a_mapping_on_either_side(write):
    listed = {"The": 500, "the": 100, "and": 340, ",": 50, "tea": 10}
    path = write("r.txt", "".join(f"{f} {word}\n" for word, f in listed.items()))
    expected = {"tea": [3, 6, 10, 1000], "the": [1, 6, 600, 1000], "and": [1, 6, 340, 1000]}
    for given in (path, listed, pa.table({"word": list(listed), "f": list(listed.values())})):
        assert counts(keywords(TEXT, given)) == expected
        assert counts(keywords(given, TEXT))["tea"] == [10, 1000, 3, 6]
    assert counts(keywords(path, listed, target_size=5000))["the"] == [600, 5000, 600, 1000]


def test_a_list_is_folded_as_the_text_is():
    text = Corpus.from_texts(["The café isn't"], keep_case=True)
    result = keywords(text, {"The": 7, "the": 9, "cafe\u0301": 5, "isn’t": 4}, reference_size=99)
    assert {word: row[2] for word, row in counts(result).items()} == {
        "The": 7,
        "the": 9,
        "café": 5,
        "isn't": 4,
    }


def test_a_cut_result_of_frequencies_keeps_its_size():
    general = Corpus.from_texts(["the cat sat on the mat with the tea and the cat"])
    assert counts(keywords(TEXT, frequencies(general, top=2)))["the"] == [1, 6, 4, 12]


def test_the_format_and_the_encoding_of_one_side(write):
    path = write("r.txt", "café 600\nthe 390\ntea 10\n".encode("cp1252"))
    with pytest.raises(InputError, match="--reference-encoding"):
        keywords(TEXT, path)
    assert counts(keywords(TEXT, path, reference_encoding="cp1252"))["café"][2] == 600
    as_text = keywords(TEXT, path, reference_encoding="cp1252", reference_format="text", min_freq=1)
    assert counts(as_text)["600"] == [0, 6, 1, 6]


@pytest.mark.parametrize(
    ("reference", "options", "message"),
    [
        ({"tea": 9}, {"reference_size": 5}, "sum to 9"),
        (TEXT, {"reference_size": 50}, "read as text"),
        ({"tea": 9, "x": 1}, {"ngram": 2}, "do not have 2 words"),
        (
            {"tea": 2, "and": 1, "the": 1, "coffee": 9},
            {"reference_includes_target": True},
            "'tea' occurs 3",
        ),
        (TEXT, {"reference_includes_target": True}, "Too little is left"),
    ],
)
def test_sides_that_cannot_be_compared(reference, options, message):
    with pytest.raises(InputError, match=message):
        keywords(TEXT, reference, **options)


def test_the_target_is_subtracted_from_a_list_and_from_its_size():
    listed = {"tea": 10, "and": 1, "the": 1, "coffee": 1}
    result = keywords(TEXT, listed, reference_size=100, reference_includes_target=True)
    assert counts(result) == {"tea": [3, 6, 7, 94]}


def test_key_phrases_are_stopped_by_their_ends_alone():
    target, reference = (Corpus.from_texts([t]) for t in ("a cup of tea, the end", "a cup of milk"))
    result = keywords(target, reference, ngram=3, min_freq=1, stopwords="a,of")
    assert counts(result) == {"cup of tea": [1, 2, 0, 2], "cup of milk": [0, 2, 1, 2]}
    listed = {"Cup of tea": 7, "a b c": 1}
    assert counts(keywords(target, listed, ngram=3)) == {"cup of tea": [1, 2, 7, 8]}


def test_a_pattern_gives_the_whole_match(write):
    target = Corpus(write("t.txt", "Big/A red/A cars/N go/V"), tagged="/")
    reference = Corpus(write("r.txt", "red/A cars/N"), tagged="/")
    options = {"pattern": '[pos="A"]+ [pos="N"]', "min_freq": 1, "nested": "keep"}
    result = keywords(target, reference, **options)
    assert counts(result) == {"big red cars": [1, 4, 0, 2], "red cars": [1, 4, 1, 2]}
    result = keywords(target, reference, **options, size="matches")
    assert counts(result) == {"big red cars": [1, 2, 0, 1], "red cars": [1, 2, 1, 1]}


def test_a_table_of_texts_against_plain_text_and_against_a_list(write, shell):
    (
        write("t.csv", "id,text\n1,tea tea\n"),
        write("r.txt", "tea and milk"),
        write("r.csv", "word,f\ntea,9\nx,1\n"),
    )
    for other, expected in {"r.txt": "tea\t2\t2\t1\t3", "r.csv": "tea\t2\t2\t9\t10"}.items():
        assert (
            expected
            in shell(f"assoc keywords t.csv {other} --text-column text --min-freq 1").stdout
        )


def test_a_stop_word_removes_every_phrase_that_it_ends():
    text = Corpus.from_texts(["the cat, the dog, see the, of the, big dog"])
    assert column(keywords(text, text, ngram=2, min_freq=1, stopwords="the"), "word") == ["big dog"]


@pytest.mark.parametrize(
    ("content", "size"),
    [
        ("w1\tw2\tf\nthe\tcoffee\t7\nthe\ttea\t2\nthe\tend\t1\n", 10),
        ("w1 w2 f\nthe coffee 7\nthe tea 2\nthe end 1\n", 10),
        ("7\tthe\tcoffee\n2\tthe\ttea\n1\tthe\tend\n", 10),
        ("w1,w2,f,f1,f2,N,llr\nthe,coffee,7,20,9,500,3.5\nof,tea,5,9,8,500,2.5\n", 500),
        (
            "#Total No. of N-Gram Types: 80\n#Total No. of N-Gram Tokens: 90\n"
            "1\t7\t1\tthe coffee\n2\t3\t1\tthe tea\n",
            90,
        ),
    ],
)
def test_lists_of_pairs(content, size, write):
    assert counts(keywords(TEXT, write("r.txt", content), ngram=2))["the coffee"] == [1, 3, 7, size]


def test_a_folder_with_a_list_and_other_files(write):
    write("r/list.txt", "the 600\nand 390\ntea 10\n"), write("r/README.md", "A list.")
    assert counts(keywords(TEXT, "r"))["tea"] == [3, 6, 10, 1000]
    write("r/about.txt", "A list.")
    with pytest.raises(InputError, match=r"both a frequency list, r/list\.txt, and a text"):
        keywords(TEXT, "r", min_freq=1)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("r.csv", "word,f\nthe,9\nt\0ea,3\n", "line 3: .* holds a NUL"),
        ("r.csv", "frequency\n9\n3\n", "no frequency list"),
        ("r.csv", "word,frequency\n,9\n,3\n", "no column that is known to hold words"),
        ("r.csv", "word,f\n", "a header and no rows"),
        ("r.txt", "word\tfrequency\n", "a header and no rows"),
    ],
)
def test_a_broken_list_is_not_taken_for_texts(name, content, message, write):
    with pytest.raises(InputError, match=message):
        keywords(TEXT, write(name, content))


def test_the_empty_lines_that_uniq_counts_are_no_title(write, caplog):
    with caplog.at_level("INFO"):
        result = keywords(TEXT, write("r.txt", "      7 \n    390 and\n     10 tea\n    600 the\n"))
    assert counts(result)["tea"] == [3, 6, 10, 1000]
    assert "1 row with no word" in caplog.text
    assert "title" not in caplog.text
