import pytest

from assoc_collocations import collocations, sketch
from assocmeasures import AssocError, Corpus, UsageError, concordance, frequencies, index
from assocmeasures.corpus.tagging import batches

spacy = pytest.importorskip("spacy")
MODEL = "en_core_web_sm"
TEXTS = ["She broke his kind heart. The café’s news broke their hearts!", "Take it out of the box."]


@pytest.fixture(scope="module")
def docs():
    return list(pytest.importorskip(MODEL).load().pipe(TEXTS))


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    """A pipeline in a folder, which only splits words."""
    spacy.blank("en").to_disk(folder := tmp_path_factory.mktemp("pipeline"))
    return folder


def as_conllu(docs):
    for doc in docs:
        yield "# newdoc\n"
        for sentence in doc.sents:
            for t in sentence:
                head = 0 if t.head == t else t.head.i - sentence.start + 1
                tags = t.text, t.lemma_, t.pos_, t.tag_, str(t.morph) or "_", head, t.dep_
                misc = "_" if t.whitespace_ else "SpaceAfter=No"
                yield "\t".join(map(str, (t.i - sentence.start + 1, *tags, "_", misc))) + "\n"
            yield "\n"


def answers(corpus):
    results = [
        frequencies(corpus, min_freq=1, dispersion=True),
        collocations(corpus, window=5, min_freq=1),
        collocations(corpus, relation="all", pair="lemma,pos", min_freq=1),
        collocations(corpus, pair="upos,Number", min_freq=1),
        sketch(corpus, "heart", min_freq=1),
    ]
    return [result.to_pylist() for result in results]


def test_a_real_pipeline_counts_as_its_conllu_does(docs, write):
    expected = answers(write("t.conllu", "".join(as_conllu(docs))))
    assert {"relation": "obj_of", "w2": "break", "f": 2}.items() <= expected[-1][1].items()
    assert answers(Corpus.from_spacy(iter(docs))) == expected
    files = [write(f"{number}.txt", text) for number, text in enumerate(TEXTS)]
    assert answers(index(files, "t.assoc", tagger=MODEL)) == expected


def test_a_token_of_spaces_passes_its_dependents_on():
    words = {"words": ["win", "\n", "hearts"], "heads": [0, 0, 1], "deps": ["ROOT", "dep", "dobj"]}
    doc = spacy.tokens.Doc(spacy.vocab.Vocab(), **words)
    [row] = collocations(Corpus.from_spacy(doc), relation="all", min_freq=1).to_pylist()
    assert (row["w1"], row["w2"]) == ("win", "hearts")
    with pytest.raises(UsageError, match="from_texts"):
        Corpus.from_spacy(["win hearts"])


def test_text_lines_and_columns_are_kept(blank, write):
    rows = 'who,text\nann,"Ça  va? The sea [laughs] wall.\nA sea."\nbo,\ncy,No sea\n'
    table = Corpus(write("t.csv", rows), text_column="text", ignore=r"\[\w+\]")
    tagged = index(table, "t.assoc", tagger=blank)
    lines = concordance(table, node="sea", show="who").to_pylist()
    assert len(lines) == 3
    assert concordance(tagged, node="sea", show="who").to_pylist() == lines
    for corpus in (table, tagged):
        found = frequencies(corpus.where("who=ann"), min_freq=1)
        assert sorted(found["word"].to_pylist()) == ["a", "sea", "the", "va", "wall", "ça"]


@pytest.mark.parametrize(("end", "jobs"), [(".\n", 2), (". ", 1), (" ", 1)])
def test_a_long_text_is_tagged_in_batches(end, jobs, blank, write, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_BYTES", 200)
    text = Corpus(write("t.txt", "".join(f"Été w{i} ends{end}" for i in range(90))))
    tagged = index(text, "t.assoc", tagger=blank, jobs=jobs, memory="4G")
    lines = concordance(text, node="w*").to_pylist()
    assert len(lines) == 90
    assert concordance(tagged, node="w*").to_pylist() == lines


def test_lines_can_be_documents(blank, write):
    path = write("t.txt", "A sea. A sea.\n\nThe sea.\n")
    index(path, "t.assoc", tagger=blank)
    result = frequencies(Corpus("t.assoc", documents="line"), node="sea", dispersion=True)
    assert result["docs"].to_pylist() == [2]


def test_mistakes_name_their_remedy(blank, write):
    path = write("t.txt", "A sea.")
    for model, remedy in [("xx_absent", "spacy download xx_absent"), ("./a", "no folder")]:
        with pytest.raises(AssocError, match=remedy):
            index(path, "t.assoc", tagger=model)
    with pytest.raises(AssocError, match="cannot load"):
        index(path, "t.assoc", tagger=".")
    with pytest.raises(UsageError, match="--split-hyphens"):
        index(Corpus(path, split_hyphens=True), "t.assoc", tagger=blank)
    with pytest.raises(UsageError, match="running text"):
        index(Corpus.from_tokens([["sea"]]), "t.assoc", tagger=blank)
