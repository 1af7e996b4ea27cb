"""What a figure shows is read from matplotlib's objects, and compared with the written result."""

import json
import math
import os
import sys
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text

from assocmeasures import AssocError, AssocWarning, UsageError
from assocmeasures.report.figures import fonts, rendering

pytestmark = pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")

MINUTES = "minutes.csv --text-column text"
BLUE, RED, GREY = "#0072b2", "#d55e00", "#a6a6a6"


@pytest.fixture
def plot(assoc, monkeypatch):
    """Gives the figure and the rows. No text may touch another, or leave the figure."""
    saved, draw = [], Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text():
            saved[-1][1].append((text.get_text(), text.get_window_extent(renderer)))
        draw(text, renderer)

    def save(figure, *_, **__):
        saved.append((figure, []))
        with monkeypatch.context() as patch:
            patch.setattr(Text, "draw", record)
            figure.draw_without_rendering()

    def plot(command):
        monkeypatch.setattr(Figure, "savefig", save)
        assoc(f"{command} -o rows.json --plot figure.png")
        figure, texts = saved[-1]
        assert [(a, b) for (a, one), (b, two) in combinations(texts, 2) if one.overlaps(two)] == []
        assert [
            a for a, box in texts if figure.bbox.padded(1).count_contains(box.corners()) < 4
        ] == []
        figure.words = [text for text, _ in texts]
        return figure, json.loads(Path("rows.json").read_bytes())

    return plot


def names(panel):
    return [label.get_text() for label in panel.get_yticklabels()]


def notes(figure):
    return " ".join(figure.texts[-1].get_text().split())


def values(rows, *columns):
    return np.array([[row[name] for name in columns] for row in rows], float)


def test_a_forest_has_the_intervals_by_document_and_is_grey_where_they_doubt(plot, write):
    lines = ["she knits", "he rows", "she reads he reads"] * 20 + ["he" + " shouts" * 10]
    write("t.txt", "\n".join(lines))
    figure, rows = plot("bias t.txt --documents line -a she -b he -c knits,rows,shouts,zzz")
    [panel], rows = figure.axes, rows[:3]
    lines, left, right, points = panel.collections
    assert names(panel) == [row["word"] for row in rows]
    assert points.get_offsets()[:, 0].tolist() == [row["bias"] for row in rows]
    ends = np.array(lines.get_segments())[..., 0]
    wanted = values(rows, "ci_low", "ci_high")
    is_open = np.isinf(wanted)
    assert ends[~is_open] == pytest.approx(wanted[~is_open])
    assert [own.get_offsets()[:, 1].tolist() for own in (left, right)] == [[1, 2], [0]]
    assert ends[0, 1] > wanted[~is_open].max()
    assert ends[1, 0] < wanted[~is_open].min()
    assert "An arrow marks an interval that has no end" in notes(figure)
    colours = dict(zip(names(panel), map(to_hex, points.get_facecolors()), strict=True))
    assert colours == {"knits": RED, "rows": BLUE, "shouts": GREY}
    assert panel.get_xlabel() == "bias (natural log of the ratio of rates)"
    assert "documents as their unit. No score: zzz." in notes(figure)


def test_embedding_bias_is_a_forest_too(plot):
    figure, rows = plot(
        "embedding-bias vectors.txt -a she,her,woman -b he,his,man -c ledger,engine"
    )
    assert names(figure.axes[0]) == ["ledger", "engine"]
    ends = np.array(figure.axes[0].collections[0].get_segments())[..., 0]
    assert ends == pytest.approx(values(rows, "ci_low", "ci_high"))


def test_a_whole_vocabulary_is_score_against_adjusted_p_with_every_point_in_view(plot, write):
    write("t.txt", "she knits\nhe rows\n" * 300 + "she a\nhe a\nhe a\nshe b\nhe b\nshe b\nhe c\n")
    figure, rows = plot("bias t.txt -a she -b he --min-freq 1 --log-base 2")
    [panel] = figure.axes
    points = np.array(panel.collections[0].get_offsets())
    assert points == pytest.approx(np.array([[r["bias"], -math.log10(r["q"])] for r in rows]))
    assert panel.viewLim.count_contains(points) == len(rows) == 5
    assert {"knits", "rows", "bias (log₂ of the ratio of rates)"} <= set(figure.words)


@pytest.mark.parametrize("by", ["date:year", "date"])
def test_each_target_has_a_line_through_time_with_gaps_where_it_has_no_score(by, plot):
    figure, rows = plot(f"bias {MINUTES} --preset gender --by {by} -c ledger,the --documents none")
    assert [panel.get_title() for panel in figure.axes] == ["ledger", "the"]
    ledger = [row for row in rows if row["word"] == "ledger"]
    line, band = figure.axes[0].lines[0], figure.axes[0].collections[0]
    assert list(map(str, line.get_xdata())) == [row["group"] for row in ledger]
    np.testing.assert_array_equal(line.get_ydata(), values(ledger, "bias")[:, 0])
    assert np.isnan(line.get_ydata()).sum() == 2
    limits = {row[end] for row in ledger for end in ("ci_low", "ci_high")} - {None}
    assert set(band.get_paths()[0].vertices[:, 1]) == limits


def test_keywords_are_bars_to_both_sides(plot):
    figure, rows = plot("keywords ./orchard.txt ./harbour.txt --min-freq 1")
    [panel], ends = figure.axes, rows[:15] + rows[-15:]
    assert names(panel) == [row["word"] for row in ends]
    assert [bar.get_width() for bar in panel.patches] == [row["llr"] for row in ends]
    assert "more frequent in orchard.txt" in figure.words


def test_groups_get_panels_up_to_a_limit(plot, write):
    for i in range(13):
        write(f"books/{i:02}.txt", f"w{i} w{i} and the")
    figure, _ = plot("keywords books --by file --min-freq 1 --top 1")
    shown = [(panel.get_title(), *names(panel)) for panel in figure.axes]
    assert shown == [(f"{i:02}.txt", f"w{i}") for i in range(12)]
    assert "The first 12 of 13 groups" in notes(figure)


def test_pairs_are_score_against_frequency_with_the_top_named(plot):
    figure, rows = plot("collocations harbour.txt --min-freq 1")
    [panel] = figure.axes
    assert np.array(panel.collections[0].get_offsets()) == pytest.approx(values(rows, "f", "llr"))
    assert "{w1} {w2}".format(**rows[0]) in figure.words


def test_a_node_gets_bars_of_its_collocates_which_start_at_no_association(plot):
    command = "collocations harbour.txt --min-freq 1 --node ferry -m odds_ratio --significance"
    command += " --node-side first"
    figure, rows = plot(command)
    assert names(figure.axes[0]) == [row["w2"] for row in rows]
    ends = [(bar.get_x(), bar.get_x() + bar.get_width()) for bar in figure.axes[0].patches]
    assert ends == [(1, pytest.approx(row["odds_ratio"])) for row in rows]


def test_precision_against_list_length(plot, write):
    write("t.tsv", "word\ts\tgold\na\t4\t1\nb\t3\t0\nc\t2\t1\nd\t1\t0\n")
    figure, _ = plot("evaluate t.tsv --score s --gold-column gold")
    curve, chance = figure.axes[0].lines
    assert curve.get_xydata().tolist() == [[1, 1], [2, 1 / 2], [3, 2 / 3], [4, 1 / 2]]
    assert chance.get_ydata() == [0.5, 0.5]


def test_the_plain_and_the_weighted_regression(plot, write):
    write("t.tsv", "word\ts\tse\tgold\na\t0\t0.5\t0\nb\t2\t1\t1\nc\t0\t0.5\t2\nd\tinf\t1\t3\n")
    figure, _ = plot("evaluate t.tsv --score s --se se --gold-column gold")
    plain, weighted = figure.axes[0].lines[:2]
    # By symmetry both are level, at the mean: weights of 1, 1, 1 and of 4, 1, 4.
    assert plain.get_ydata() == pytest.approx([2 / 3] * 2)
    assert weighted.get_ydata() == pytest.approx([2 / 9] * 2)
    assert figure.axes[0].collections[1].get_segments()[1].tolist() == [[1, 1], [1, 3]]
    assert {"s", "gold (gold standard)", "a", "b", "c"} <= set(figure.words)


def test_a_column_of_a_result_keeps_its_unit_and_a_legend_only_what_is_drawn(plot, write):
    write("t.tsv", "word\tf_a\tbias\tgold\na\t1\t0\t0\nb\t1\t2\t1\nc\t1\t1\t2\n")
    figure, _ = plot("evaluate t.tsv --score bias --gold-column gold")
    assert "bias (log of the ratio of rates)" in figure.words
    figure, _ = plot("keywords orchard.txt harbour.txt --top 1")
    assert [word for word in figure.words if "frequent" in word] == ["more frequent in orchard.txt"]


def test_labels_stay_text_and_infinities_stay_in_view(plot, write):
    labels = [r"$\frac{$", "$x^2$", "<b>&", "שלום עולם", "مرحبا", "_=1"]
    counts = "".join(f"{label}\t{i}\t5\t{5 - i}\t90\n" for i, label in enumerate(labels))
    write("t.tsv", f"word\tO11\tO12\tO21\tO22\n{counts}")
    figure, _ = plot("rank t.tsv -m bias")
    assert set(labels) <= set(figure.words)
    assert not any(text.get_parse_math() for text in figure.axes[0].texts)
    _, up, down = (points.get_offsets() for points in figure.axes[0].collections)
    assert figure.axes[0].viewLim.count_contains([*up, *down]) == 2
    assert up[0, 1] > 0 > down[0, 1]
    assert "Triangles stand for infinite scores" in notes(figure)


def test_an_infinite_bar_is_marked(plot):
    figure, _ = plot("keywords orchard.txt harbour.txt -m bias --top 1 --side both")
    assert [word.strip() for word in figure.words].count("∞") == 2
    assert [np.sign(bar.get_width()) for bar in figure.axes[0].patches] == [1, -1]


@pytest.mark.parametrize(
    "command",
    [
        "rank pairs.tsv --min-freq 999",
        "collocations harbour.txt --node zzz",
        "keywords orchard.txt harbour.txt --min-freq 999",
        "bias harbour.txt -a she -b he --min-freq 999",
        f"bias {MINUTES} -a she -b he --by date:year -c zzz",
    ],
)
def test_a_figure_of_nothing_says_so(command, plot):
    assert plot(command)[0].words == ["No row has a score to draw."]


def test_another_font_is_found_and_a_missing_one_is_told(plot, write, monkeypatch):
    # matplotlib ships STIX, which has a script g that DejaVu Sans lacks, and no Chinese.
    monkeypatch.setattr(fonts, "_families", lambda: ["cmr10", "STIXGeneral"])
    write("t.tsv", "w1\tw2\tf\nℊ\t中\t1\na\tb\t9\n")
    with pytest.warns(AssocWarning, match="No installed font has 中, so .* install"):
        figure, _ = plot("rank t.tsv")
    [name] = [text for text in figure.axes[0].texts if text.get_text() == "ℊ □"]
    assert name.get_fontfamily() == ["DejaVu Sans", "STIXGeneral"]


def test_the_formats_and_that_a_figure_is_the_same_every_time(assoc):
    for name in ("a.PNG", "a.pdf", "a.svg", "b.svg"):
        assoc(f"rank pairs.tsv --top 2 -o out.tsv --plot {name}")
    assert Path("a.PNG").read_bytes().startswith(b"\x89PNG")
    assert Path("a.pdf").read_bytes().startswith(b"%PDF")
    assert ElementTree.parse("a.svg").getroot().tag.endswith("svg")
    assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ("--plot a.jpg", UsageError, r"\.png, \.svg or \.pdf, not a\.jpg"),
        ("--plot no/a.png", AssocError, "give --plot a file in a folder that exists"),
        ("--plot a.svg -o ./a.svg --format tsv", UsageError, "both the result and the figure"),
        ("--plot t.svg", UsageError, "t.svg is both an input and the figure"),
        ("--plot a.png", AssocError, r'needs matplotlib: run pip install "\.\[plot\]"'),
    ],
)
def test_a_plot_that_must_fail_is_refused_before_the_text_is_read(
    options, error, message, assoc, write, monkeypatch
):
    write("t.svg", undecodable := b"caf\xe9")
    if "matplotlib" in message:
        monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(error, match=message):
        assoc(f"collocations t.svg {options}")
    assert Path("t.svg").read_bytes() == undecodable


def test_a_failed_figure_leaves_the_result_and_the_old_figure(assoc, write, monkeypatch):
    def fail(figure, file, **_):
        file.write(b"half")
        raise ValueError

    monkeypatch.setattr(Figure, "savefig", fail)
    write("a.png", "precious")
    before = set(os.listdir())
    with pytest.raises(AssocError, match="The result is complete, but its figure"):
        assoc("rank pairs.tsv -o out.tsv --plot a.png")
    assert set(os.listdir()) - before == {"out.tsv"}
    assert len(Path("out.tsv").read_text().splitlines()) == 13
    assert Path("a.png").read_text() == "precious"


@pytest.mark.parametrize(
    "command",
    [
        f"keywords {MINUTES} --min-freq 1 --by committee",
        "collocations harbour.txt --min-freq 1 -m frequency --side both",
        "collocations harbour.txt --min-freq 1 -m frequency --side low",
        "bias harbour.txt -a she,her -b he,his --min-freq 0",
    ],
)
def test_a_terminal_shows_the_same_rows_with_a_figure(command, assoc, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(rendering, "rendered", lambda *_: b"")
    assoc(f"{command} -q")
    alone = capsys.readouterr().out
    assoc(f"{command} -q --plot a.svg")
    assert capsys.readouterr().out == alone != ""
