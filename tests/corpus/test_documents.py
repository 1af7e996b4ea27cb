"""The words of PDF and Word files are those on the page."""

import gzip
import io
import zipfile

import pytest

from assoc_collocations import compound
from assocmeasures import AssocError, Corpus, InputError, concordance, frequencies
from assocmeasures.corpus.documents import extracting
from assocmeasures.files import packing
from plain import column

pypdf = pytest.importorskip("pypdf")
pytest.importorskip("docx2python")

OFFICE = "http://schemas.openxmlformats.org"
IMAGE = "BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"


def text_of(corpus):
    return " | ".join(column(compound(corpus, phrases=["no phrase"]), "sentence"))


def pdf(*pages, password=None):
    """Each page is its lines, or IMAGE."""
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def dictionary(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    font = dictionary(Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    writer = pypdf.PdfWriter()
    for text in pages:
        page, content = writer.add_blank_page(600, 800), DecodedStreamObject()
        lines = " ".join(f"({line}) Tj T*" for line in text.splitlines())
        drawing = text if text == IMAGE else f"BT /F 10 Tf 14 TL 50 750 Td {lines} ET"
        content.set_data(drawing.encode())
        page.update(dictionary(Resources=dictionary(Font=dictionary(F=font))))
        page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(file := io.BytesIO())
    return file.getvalue()


def docx(body, footnotes="", header=""):
    def part(root, content):
        spaces = f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:mc="{OFFICE}/mc"'
        return f"<w:{root} {spaces}>{content}</w:{root}>"

    def links(**targets):
        kinds = f"{OFFICE}/officeDocument/2006/relationships"
        each = (
            f'<Relationship Id="{k}" Type="{kinds}/{k}" Target="{v}"/>' for k, v in targets.items()
        )
        space = f"{OFFICE}/package/2006/relationships"
        return f'<Relationships xmlns="{space}">{"".join(each)}</Relationships>'

    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_rels/.rels", links(officeDocument="word/document.xml"))
        archive.writestr("word/_rels/document.xml.rels", links(footnotes="f.xml", header="h.xml"))
        archive.writestr("word/document.xml", part("document", f"<w:body>{body}</w:body>"))
        archive.writestr("word/f.xml", part("footnotes", f"<w:footnote>{footnotes}</w:footnote>"))
        archive.writestr("word/h.xml", part("hdr", header))
    return file.getvalue()


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs):
    return f"<w:p>{''.join(runs)}</w:p>"


def test_a_sentence_runs_on_over_lines_and_pages(write):
    pages = [
        "Annual Report\nThe wall\nThe council said that the govern-\n"
        "ment would pay for the well-known\nwall, and that the town would con-\n1",
        "Annual Report\ntribute to it as well as to the well-\nknown pier.\n2",
        "Annual Report\nNobody came.\n3",
    ]
    path = write("t.pdf", pdf(*pages))
    assert text_of(path) == (
        "the wall | the council said that the government would pay for the well-known wall and "
        "that the town would contribute to it as well as to the well-known pier | nobody came"
    )
    assert column(concordance(path, node="pier"), "line") == [2]


def test_pages_that_are_alike_all_count(write):
    assert text_of(write("t.pdf", pdf(*["a b\nc d"] * 3))).split() == ["a", "b", "c", "d"] * 3


def test_a_word_file(write):
    box = f"<w:txbxContent>{paragraph(run('box'))}</w:txbxContent>"
    cells = "".join(f"<w:tc>{paragraph(run(text))}</w:tc>" for text in ("green", "tea"))
    body = [
        paragraph(
            run("Th"),
            run("e ", "<w:b/>"),
            run("hidden ", "<w:vanish/>"),
            f"<w:moveFrom>{run('moved ')}</w:moveFrom><w:ins>{run('new ')}</w:ins>",
            "<w:r><w:instrText>HYPERLINK</w:instrText><w:footnoteReference/></w:r>",
            f"<w:hyperlink>{run('sea')}</w:hyperlink><w:r><w:noBreakHyphen/></w:r>",
            run("wall"),
        ),
        f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        paragraph(f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"),
    ]
    file = docx("".join(body), paragraph(run("a note")), paragraph(run("title")))
    assert text_of(write("t.docx", file)) == "the new sea-wall | green | tea | box | a note"


def test_a_folder_of_several_formats(write):
    write("c/a.docx", docx(paragraph(run("one"))))
    write("c/b.pdf.gz", gzip.compress(pdf("two", IMAGE, password="")))
    write("c/c.srt", "1\n00:00:01,000 --> 00:00:02,000\nthree\n".encode("utf-16"))
    write("c/d.txt", "four".encode("utf-16"))
    assert text_of(Corpus("c", encoding="utf-16")) == "one | two | three | four"


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("t.pdf", lambda: b"", "is empty"),
        ("t.pdf", lambda: b"<html>Not found", "is damaged, or is not a PDF"),
        ("t.pdf", lambda: pdf("a")[:200], "is a PDF that is damaged"),
        ("t.pdf", lambda: pdf("a", password="secret"), "is encrypted"),
        ("t.pdf", lambda: pdf(IMAGE), "has no text.*scanned"),
        ("t.pdf", lambda: pdf("A cover", IMAGE, IMAGE), "is mostly scanned.* 2, 3"),
        ("t.docx", lambda: b"", "is empty"),
        ("t.docx", lambda: docx(paragraph()), "has no text"),
        ("t.docx", lambda: docx("<w:p>"), "is damaged"),
        ("t.docx", lambda: docx("")[:300], "is damaged"),
        ("t.docx", lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "is encr"),
        ("t.docx", lambda: docx(paragraph(run(" " * 10**7))), "expands to more than"),
    ],
)
def test_faulty_documents(name, make, cause, write, monkeypatch):
    monkeypatch.setattr(packing, "ALWAYS_ALLOWED", 1 << 20)
    write(f"c/{name}", make()), write("c/good.txt", "tea")
    with pytest.raises(InputError, match=f"{name} {cause}"):
        frequencies("c")
    with pytest.warns(match=f"{name} {cause}"):
        assert column(frequencies(Corpus("c", skip_invalid=True)), "word") == ["tea"]


def test_without_the_extra(write, monkeypatch):
    monkeypatch.setattr(extracting, "find_spec", lambda name: None)
    with pytest.raises(AssocError, match=r"t.pdf is a PDF.*pip install .*\[formats\]"):
        frequencies(Corpus(write("t.pdf", pdf("a")), skip_invalid=True))
