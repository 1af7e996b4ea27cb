"""Users' programs depend on these names, so none may change or go."""

import json

import pytest

from public_names import PINNED, public_names, shown


def lacking(these, those):
    pairs = ((place, name) for place, names in these.items() for name in names)
    return [f"{place}: {name}" for place, name in pairs if name not in those.get(place, ())]


def test_names_signatures_and_flags():
    pinned, found = json.loads(PINNED.read_text(encoding="utf-8")), public_names()
    assert not lacking(pinned, found), "These are public: bring them back."
    assert not lacking(shown(found), pinned), "To pin these for good: python tests/generated.py"


def test_only_what_the_manual_shows_is_pinned_or_exported():
    pinned = json.loads(PINNED.read_text(encoding="utf-8"))
    assert not lacking(pinned, shown(pinned)), "Show these in the manual."
    exported = {place: names for place, names in public_names().items() if place.isidentifier()}
    assert not lacking(exported, shown(exported)), "Show these in the manual, or delete them."


PAIRS = "w1 w2 f f1 f2 N"
SAMPLES = "word f_target n_target f_reference n_reference"
CONTEXTS = "word f_a n_a f_b n_b"
TESTS = "se ci_low ci_high p log10_p q"
DISPERSION = "docs_target docs_reference dp_target"
COLUMNS = {
    "rank pairs.tsv": "verb noun count f f1 f2 N llr",
    "collocations harbour.txt": f"{PAIRS} llr",
    "collocations harbour.txt -m pmi,log_odds --significance": f"{PAIRS} pmi log_odds {TESTS}",
    "collocations harbour.txt --node tide --window 2 --fixedness": (
        f"{PAIRS} f_left f_right distance_mean distance_sd fixedness llr"
    ),
    "collocations ferry.conllu --relation all": f"relation {PAIRS} llr",
    "sketch ferry.conllu ferry": f"relation {PAIRS} log_dice example",
    "collocations minutes.csv --text-column text --by committee": f"group {PAIRS} llr",
    "keywords orchard.txt harbour.txt": f"{SAMPLES} llr log_ratio {TESTS}",
    "keywords many.txt more.txt --documents line": (
        f"{SAMPLES} {DISPERSION} llr log_ratio {TESTS}"
    ),
    "bias harbour.txt --preset gender": f"{CONTEXTS} bias ratio {TESTS} note",
    "bias many.txt --preset gender --documents line --sensitivity": (
        f"{CONTEXTS} docs_a docs_b bias ratio {TESTS} bias_min bias_max pivot note"
    ),
    "embedding-bias vectors.txt --preset gender -c ledger": (
        "word bias_we se ci_low ci_high p q note"
    ),
    "frequencies harbour.txt": "word f per_million",
    "concordance harbour.txt --node tide": "file line left node right",
    "evaluate pairs.tsv --gold idioms.tsv": (
        "measure n ap precision_at_100 precision_at_500 precision_at_1000 base_rate"
    ),
    "evaluate scores.tsv --score s --se e --gold-column g": "measure n r p rho weighted_r",
    "explain 30 70 10 190": "measure score definition",
    "explain 30 70 10 190 --find 29.039": "measure score convention definition",
    "measures": (
        "measure aliases family definition parameters zero_cells log_base significance citation "
        "other_tools plugin"
    ),
    "plugins": "plugin origin measures commands tokenizers note",
}


@pytest.mark.parametrize("command", COLUMNS)
@pytest.mark.usefixtures("examples")
def test_columns(command, output_of, write, monkeypatch):
    write("docs/examples/many.txt", "she and her nets\nhe and his boats\n" * 20)
    write("docs/examples/more.txt", "nets and boats\n" * 20)
    write("docs/examples/scores.tsv", "word\ts\te\tg\na\t1\t1\t2\nb\t2\t1\t3\nc\t4\t2\t4\n")
    monkeypatch.chdir("docs/examples")
    assert output_of(command).splitlines()[0].split("\t") == COLUMNS[command].split()
