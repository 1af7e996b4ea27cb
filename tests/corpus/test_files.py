"""Each file as people have it gives the result of its clean twin, or says what is wrong."""

import bz2
import gzip
import io
import lzma
import tarfile
import tracemalloc
import unicodedata
import zipfile
from collections import Counter

import pyarrow as pa
import pytest

import plain
from assoc_bias import bias
from assoc_collocations import collocations
from assoc_keywords import keywords
from assocmeasures import AssocWarning, Corpus, InputError, concordance, frequencies, rank
from assocmeasures.files import packing
from assocmeasures.text import blocks
from plain import by, column

CLEAN = "The café isn’t open\nThe chef said so. She left\n\nThe café is shut\n"


def pairs(*paths, **reading):
    return collocations(Corpus(*paths, **reading), min_freq=1).to_pylist()


def words(corpus):
    return {word: row["f"] for word, row in by(frequencies(corpus), "word").items()}


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred():
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("a.txt"))
    return data.getvalue()


PACKERS = {
    "gz": gzip.compress,
    "bz2": bz2.compress,
    "xz": lzma.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
}


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace("\n", end) for end in ("\r", "\r\n", "\r\r\n", "\x85", "\u2028", "\u2029")),
        "\ufeff" + unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace(" ", "\u202f").replace("chef", "ch\u00adef"),
        CLEAN.replace(" ", "\u200b ").replace("said", "said\u200c"),
    ],
)
def test_line_ends_and_invisible_characters(text, write):
    expected = pairs(write("clean.txt", CLEAN))
    assert pairs(write("t.txt", text)) == expected
    assert collocations(Corpus.from_texts([text]), min_freq=1).to_pylist() == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ΟΔΟΣ οδος οδοσ Οδος. ΣΟΦΟΣ σοφος", {"οδος": 4, "σοφος": 2}),
        ("İstanbul İSTANBUL istanbul i\u0307stanbul", {"istanbul": 4}),
        ("தமிழ் மொழி। كَتَبَ؟ می\u200cروم۔", {"தமிழ்": 1, "மொழி": 1, "كَتَبَ": 1, "می\u200cروم": 1}),
        (
            "我们 今天 下午 喝 绿茶 。 ภาษา ไทย",
            dict.fromkeys(["我们", "今天", "下午", "喝", "绿茶", "ภาษา", "ไทย"], 1),
        ),
    ],
)
def test_other_scripts(text, expected):
    assert words(Corpus.from_texts([text])) == expected


@pytest.mark.parametrize("mark", "।॥؟۔。")
def test_a_script_s_own_mark_ends_a_window(mark):
    assert len(collocations(Corpus.from_texts([f"a b{mark} c"]), right=2, min_freq=1)) == 1


def test_a_stem_that_ends_in_sigma():
    corpus = Corpus.from_texts(["πρόσωπο πρός άλλο"])
    assert column(concordance(corpus, node="ΠΡΌΣ*"), "node") == ["πρόσωπο", "πρός"]


@pytest.mark.parametrize(
    "text", ["我们今天下午喝了很多绿茶。", "私は毎朝コーヒーを飲みます。", "วันนี้อากาศดีมากเลยครับ"]
)
def test_unsegmented_text(text, write):
    for corpus in (lambda: Corpus.from_texts([text]), lambda: write("t.html", f"<p>{text}")):
        with pytest.raises(InputError, match="--language"):
            frequencies(corpus())


def test_the_tokenizer_of_the_docs(write, shell):
    page = (plain.ROOT / "docs/plugins.md").read_text(encoding="utf-8")
    write("chinese.py", page.split("## Tokenizers")[1].split("```python\n")[1].split("```")[0])
    write("t.txt", "我们喝绿茶。他们喝绿茶。")
    done = shell(
        "TMPDIR=. assoc collocations t.txt --plugin chinese.py --tokenizer chinese --min-freq 2"
    )
    assert done.stdout.splitlines()[1].startswith("喝\t绿茶\t2\t")
    assert "without spaces" not in done.stderr


@pytest.mark.parametrize("ending", PACKERS)
def test_compressed_files(ending, write):
    pack, expected = PACKERS[ending], pairs(write("clean.txt", CLEAN))
    in_two_parts = pack(CLEAN[:9].encode()) + pack(CLEAN[9:].encode())
    assert pairs(write(f"t.txt.{ending}", in_two_parts)) == expected
    assert (
        pairs(write("no ending [1]", pack(CLEAN.encode("utf-16"))), encoding="utf-16") == expected
    )
    assert words(write(f"t.vrt.{ending}", pack(b"<s>\nTea\tN\ttea\n</s>\n"))) == {"tea": 1}
    assert len(rank(write(f"t.tsv.{ending}", pack(b"w1\tw2\tf\na\tb\t3\nc\td\t4\n")))) == 2
    assert column(concordance(f"t.txt.{ending}", node="shut"), "line") == [4]
    with pytest.raises(InputError, match=r"cut\.txt is damaged"):
        pairs(write("cut.txt", pack(b"\n".join(b"%d" % i for i in range(9000)))[:-20]))


def test_each_member_of_a_zip_is_a_file(write):
    first, second = CLEAN.split("\n\n")
    members = {
        "c/a.txt.gz": gzip.compress(first.encode()),
        "c/more.zip": zipped({"b.html": f"<p>{second}</p>"}),
        **dict.fromkeys(["c/.DS_Store", "__MACOSX/c/._a.txt", "c/Thumbs.db", "c/d/"], b"\0"),
    }
    assert pairs(write("t.zip", zipped(members))) == pairs(write("clean.txt", CLEAN))
    assert by(keywords("t.zip", write("r.zip", zipped(members))), "word")["the"]["docs_target"] == 2
    assert column(concordance("t.zip", node="shut"), "file") == ["t.zip/c/more.zip/b.html"]


def test_pipes_serve_two_passes_also_when_compressed(write, shell):
    write("t.txt", "she sings. he sings. he codes")
    command = "assoc bias {} -a she -b he -c sings"
    expected = shell(command.format("t.txt")).stdout
    assert shell("gzip < t.txt | " + command.format("-")).stdout == expected
    assert shell(command.format("<(cat t.txt)")).stdout == expected


PAGE = """<title>No</title><style>p {}</style><p>The caf&eacute;
isn&#8217;t <b>o</b>pen<br>The chef<!-- no --> said so. She left<script>no('</p>')</script>
<div>The café is shut"""
TEI = """<TEI xmlns="x"><teiHeader><p>No</p></teiHeader><text><head>The caf&eacute; <hi>isn’t</hi>
op-
<lb break="no"/>en</head><p><odd>The</odd> chef<lb/>said
<choice><sic>no</sic><corr>so</corr></choice>.
<![CDATA[She]]> <fw>9</fw>left</p><s><w>The</w><w>café</w><w>is</w><w>shut</w></s></text></TEI>"""
RECORDS = """<r><x>The café isn’t open</x> <y>The chef <z>said</z> <z>so</z>. She left</y>
<x>The café is shut</x></r>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.html", PAGE),
        ("page", f"<!DOCTYPE html><html><body><pre>{CLEAN}</pre></body></html>"),
        ("t.xml", TEI),
        ("t.tei", f'<!DOCTYPE TEI SYSTEM "tei.dtd">{TEI}'),
        ("t.xml", RECORDS),
    ],
)
def test_markup_gives_its_running_text(name, content, write):
    assert pairs(write(name, content)) == pairs(write("clean.txt", CLEAN))
    [line] = concordance(name, node="shut").to_pylist()
    assert (line["left"], line["line"]) == ("The café is", content.split("shut")[0].count("\n") + 1)


def test_no_external_entity_is_loaded(write, tmp_path):
    write("secret.txt", "secret")
    entities = f'<!ENTITY x SYSTEM "{(tmp_path / "secret.txt").as_uri()}"><!ENTITY y "tea">'
    with pytest.raises(InputError, match="never opened"):
        words(write("t.xml", f"<!DOCTYPE r [{entities}]><r>a &x;</r>"))
    assert words(write("t.xml", f"<!DOCTYPE r [{entities}]><r>a &y;</r>")) == {"a": 1, "tea": 1}


LAUGHS = "".join(f'<!ENTITY e{i} "{f"&e{i - 1};" * 10}">' for i in range(1, 11))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.txt", b"%PDF-1.7\nall of it ASCII", "t.txt is a PDF that is damaged"),
        ("t.docx", zipped({"word/document.xml": "<p>a</p>"}), "t.docx has no text"),
        ("t.doc", b"\xd0\xcf\x11\xe0\xa1", "t.doc is an old Word"),
        ("t.rtf", rb"{\rtf1\ansi tea}", "RTF"),
        ("t.tgz", tarred(), "t.tgz is a tar archive"),
        ("t.zip", zipped({"a.txt": "a", "b.pdf": "%PDF-1.4"}), "t.zip/b.pdf is a PDF"),
        ("t.zip", zipped({"a.txt": "a"})[:-9], "t.zip is damaged"),
        ("t.zip", zipped({}), "No file is in"),
        ("t.bin", b"a\nb\0", "t.bin, line 2"),
        ("t.xml", b"<r>\n<p>a</r>", "t.xml, line 2: this is not well-formed XML"),
        ("t.html", b"<p>a\n<!-- <p>b<p>c", "t.html, line 2: .* not closed"),
        (
            "t.xml",
            f'<!DOCTYPE r [<!ENTITY e0 "{"ha " * 99}">{LAUGHS}]><r>&e10;</r>',
            "amplification",
        ),
        ("t.xml", "<a>" * 1001, "nested more than 1,000"),
        (
            "t.gz",
            gzip.compress(gzip.compress(zipped({"a": zipped({"b": gzip.compress(b"c")})}))),
            "more than 4 deep",
        ),
        ("t.txt", "a\nb " + "x" * (2**20 + 1) + " c", "t.txt, line 2: .* too long for a token"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_what_is_refused(name, content, message, write):
    with pytest.raises(InputError, match=message):
        frequencies(write(name, content))


def test_an_archive_that_expands_too_far(write, monkeypatch):
    monkeypatch.setattr(packing, "ALWAYS_ALLOWED", 1000)
    text = b"a " * 500_000
    for name, content in {"t.xz": lzma.compress(text), "t.zip": zipped({"a": text})}.items():
        with pytest.raises(InputError, match="more than 500 times"):
            frequencies(write(name, content))


def test_skip_invalid_leaves_out_whole_files_and_names_them(write):
    write("c/good.txt", CLEAN), write("c/a.pdf", "%PDF-1.4"), write("c/b.zip", b"PK\3\4")
    write("c/late.txt", b"word " * 20_000 + b"\xff")
    with pytest.warns(AssocWarning) as caught:
        assert pairs("c", skip_invalid=True) == pairs("c/good.txt")
    assert all(
        name in str([w.message for w in caught])
        for name in ("a.pdf", "b.zip", "late.txt", "2 files")
    )
    with pytest.raises(InputError, match="leaves no file"):
        pairs("c/a.pdf", skip_invalid=True)
    with pytest.raises(InputError, match="no file missing"):
        pairs("c/good.txt", "missing", skip_invalid=True)


def test_skip_invalid_leaves_out_rows_of_texts(write):
    corpus = Corpus(
        write("t.csv", "g,text\nx,a\ny,b,c\n,d\nz,e\n"), text_column="text", skip_invalid=True
    )
    with pytest.warns(AssocWarning) as caught:
        assert set(column(keywords(corpus, by="g", min_freq=1), "word")) == {"a", "e"}
    assert [f"line {n}" in str(w.message) for n, w in zip("34", caught, strict=True)] == [True] * 2


@pytest.mark.parametrize(
    "lemmas",
    [
        "take\ttook\ntake\ttakes\nbe\tis\n",
        "\ufeffLemmas\n\nForm;Lemma\r\nTook;take\r\n;\r\ntakes;TAKE\r\nis;be\r\n",
        '"","lemma","form"\n"1","take","took"\n"2","take","takes"\n"3","be","is"\n',
        "[ a comment\ntake -> took,takes\nbe->is\n",
        "take\t->\ttook\ttakes\nbe\t->\tis\n",
        "# a comment\ntake took\ntake  takes\nbe is",
    ],
)
def test_lemmas(lemmas, write):
    corpus = Corpus(
        write("t.txt", "She Took part. He takes part. It is"), lemmas=write("l.txt", lemmas)
    )
    assert words(corpus) == words(Corpus.from_texts(["she take part he take part it be"]))
    assert column(concordance(corpus, node="took"), "node") == ["Took", "takes"]
    assert by(keywords(corpus, {"took": 4, "take": 5, "x": 1}), "word")["take"]["f_reference"] == 9
    assert column(bias(corpus, a="she", b="he", c="takes part"), "f_a") == [1]
    assert words(Corpus(write("t.vrt", "Took\tV\t_\n"), lemmas="l.txt")) == {"take": 1}


def test_doubtful_lemma_lists(write):
    for lemmas, message in {
        "took\ttake\ntakes\ttake\n": "second column",
        "a\tb\nc\n": "line 2",
    }.items():
        with pytest.raises(InputError, match=message):
            Corpus.from_texts(["a"], lemmas=write("l.tsv", lemmas))
    with pytest.warns(AssocWarning, match=r"axes \(axe\)"):
        Corpus.from_texts(["a"], lemmas=write("l.tsv", "axe -> axes\naxis -> axes"))


def test_an_endless_line_is_counted_exactly_in_bounded_memory(write, monkeypatch):
    monkeypatch.setenv("ASSOC_COMPILE", "1")
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 1 << 14)
    text = ["she", "a", "b", "he", "c", "b", "d"] * 100_000
    path, other = write("t.txt", " ".join(text)), write("other.txt", "a b c")
    jobs = [
        lambda: by(bias(path, a="she", b="he", c="a b,d", window=1), "word")["a b"]["f_b"],
        lambda: collocations(path, pattern='"she" []{2,3} "c"', measure="frequency")["f"][
            0
        ].as_py(),
        lambda: collocations(path, pattern='"she" "[ab]"* "he"', measure="frequency")["f"][
            0
        ].as_py(),
        lambda: keywords(path, other, pattern='"a" "b"')["f_target"][0].as_py(),
    ]
    for job in jobs:
        job()  # Loads the kernels.
        tracemalloc.start()
        assert job() == 100_000
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 30 * 100_000 * (1 if job in (jobs[0], jobs[3]) else 3)
    counts = {key: f for key, (f, *_) in plain.signatures_in(collocations(path)).items()}
    assert Counter(counts) == plain.pairs([text])
    with pytest.raises(InputError, match="--window can be at most 10,000"):
        bias(path, a="she", b="he", window=10**6)


def test_a_concordance_of_a_long_line_is_the_same_in_pieces(write, monkeypatch):
    path = write("t.txt", " ".join(f"w{i % 7} x{i}" for i in range(900)) + "\nw3 w4")
    expected = concordance(path, node="w3", near="w4", width=20)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 50)
    assert len(expected) == 129
    assert concordance(path, node="w3", near="w4", width=20).equals(expected)


@pytest.mark.parametrize("size", [1, 2, 3, 5, 1000])
@pytest.mark.parametrize("blank", ["\xa0", " \u202f\xa0\t", "\u3000\r"])
def test_a_line_of_wide_spaces_is_blank(blank, size, write, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", size)
    path = write("t.txt", text := f"à b\n\xa0à\n{blank}\nà c\n{blank}\nà\n")
    for read, given in ((Corpus, path), (Corpus.from_texts, [text])):
        corpus = read(given, documents="block")
        other = Corpus(write("r.txt", text), documents="block")
        assert by(keywords(corpus, other), "word")["à"]["docs_target"] == 3
    found = {(row["w1"], row["w2"]) for row in pairs(path, line_breaks="space")}
    assert found == {("à", "b"), ("b", "à"), ("à", "c")}


def test_lines_of_wrapped_text_are_doubtful_documents(write):
    path = write("t.txt", "The keeper of the light walked down to the\nharbour every morning.\n")
    with pytest.warns(AssocWarning, match="t.txt looks hard-wrapped"):
        pairs(path, documents="line")
    assert len(pairs(path, documents="line", line_breaks="boundary")) == 10


def test_lock_files_and_backups_are_not_counted(write):
    for name in ("a.txt", "~$a.txt", "a.txt~", "#a.txt#"):
        write(f"c/{name}", "tea")
    assert words("c") == words("c/*") == words("c/a.txt~") == {"tea": 1}


def test_a_workbook_that_is_cut_short(write):
    with pytest.raises(InputError, match="cut short: copy it again, or save it anew"):
        rank(write("t.xlsx", zipped({"xl/workbook.xml": "a"})[:-9]))


@pytest.mark.parametrize("lemmas", ["take → took, takes", "take -> took takes", "take=>took,takes"])
def test_other_arrows_and_spaced_forms(lemmas, write):
    assert words(Corpus.from_texts(["took takes"], lemmas=write("l.txt", lemmas))) == {"take": 2}


def test_a_form_of_several_words_is_named(write):
    with pytest.raises(InputError, match="'took takes'"):
        Corpus.from_texts(["a"], lemmas=write("l.txt", "take\ttook takes"))


def test_each_question_sees_a_short_file_as_it_then_is(write):
    write("c/b.txt", "rain")
    corpus = Corpus(write("c/a.txt", "warm tea"), "c/b.txt")
    assert frequencies(corpus)["word"].to_pylist() == ["rain", "tea", "warm"]
    write("c/a.txt", "cold ale and more")
    assert frequencies(corpus)["word"].to_pylist() == ["ale", "and", "cold", "more", "rain"]
