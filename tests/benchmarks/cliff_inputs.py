"""Writes the inputs of cliffs.py into the working folder, from the text that it is given."""

import csv
import html
import re
import sys
import zipfile
from collections import Counter
from itertools import pairwise, product
from pathlib import Path
from string import ascii_lowercase

import pyarrow as pa
import pyarrow.parquet as pq
import xlsxwriter

USUAL_BYTES = 3_000_000


def write(name, lines):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def dealt(lines, count):
    return (lines[n * len(lines) // count : (n + 1) * len(lines) // count] for n in range(count))


def workbook(name, has_stray=False):
    with xlsxwriter.Workbook(name) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate([["w1", "w2", "f"], ["a", "b", 3], ["a", "c", 2]]):
            sheet.write_row(number, 0, cells)
        if has_stray:
            sheet.write("AZ1048576", " ")


def past_the_limits():
    pq.write_table(pa.table({"text": ["a " * 150_000_000]}), "huge.parquet", compression="zstd")
    same = pa.DictionaryArray.from_arrays([0] * 1_000_000, ["a " * 5000])
    pq.write_table(pa.table({"text": same}), "same.parquet", store_schema=False)
    workbook("huge.xlsx")
    with zipfile.ZipFile("huge.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", b" " * 300_000_000)
    write("slow.txt", (f"{'a' * 24}x{number}x" for number in range(50_000)))
    write("unclosed.html", ["<span>a b</i>"] * 50_000)


def word_lists(words):
    common = [word for word, _ in Counter(filter(str.isalpha, words)).most_common(20_000)]
    for size in (1000, 10_000):
        write(f"list-{size}.txt", common[200 : 200 + size])
    write("one-line.txt", [", ".join(common[200:10_200])])
    write("spaced-line.txt", [" ".join(common[200:10_200])])
    stems = dict.fromkeys(f"{word[:5]}*" for word in common[200:] if len(word) > 5)
    write("wildcards.txt", list(stems)[:2000])
    pairs = Counter(pairwise(filter(str.isalpha, words))).most_common(200_000)
    write("pairs.tsv", ["w1\tw2\tf", *(f"{a}\t{b}\t{f}" for (a, b), f in pairs)])
    write("phrases.txt", (" ".join(pair) for pair, _ in pairs[:1000]))


def distinct_words(words):
    """Every other word is made up."""
    made_up = list(map("".join, product(ascii_lowercase[:14], repeat=5)))
    for size in (50_000, 500_000):
        mixed = [f"{word} {made_up[n % size]}" for n, word in enumerate(words)]
        write(f"words-{size}.txt", map(" ".join, dealt(mixed, 50_000)))


def documents(lines):
    for count in (1000, 10_000):
        for number, own in enumerate(dealt(lines, count)):
            write(f"files-{count}/{number}.txt", own)
    counts = (2, 30, 300, 5000, 50_000)
    with open("rows.csv", "w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["text", *(f"id{count}" for count in counts)])
        for number, text in enumerate(dealt(" ".join(lines).split(), 50_000)):
            table.writerow([" ".join(text), *(number * count // 50_000 for count in counts)])


def parsed(words):
    """In each four words, the first is a verb that governs the others."""
    roles = [("VERB", 0, "root"), ("NOUN", 1, "nsubj"), ("NOUN", 1, "obj"), ("ADV", 1, "advmod")]
    lines = []
    for number, word in enumerate(words):
        tag, head, relation = roles[place := number % 4]
        cells = [place + 1, word, word, tag, "_", "_", head, relation, "_", "_"]
        lines.append("\t".join(map(str, cells)) + ("\n" if place == 3 else ""))
    for size in (40_000, 400_000):
        write(f"parsed-{size}.conllu", lines[:size])


def marked_up(lines):
    """A paragraph has some marked words and a link, or some line beginnings."""
    for number, own in enumerate(dealt(lines, 200)):
        text = html.escape("\n".join(own), quote=False)
        text = re.sub(r"(?m)^.+$", r"<p>\g<0></p>", text)
        page = re.sub(r" ([A-Z][a-z]{5,}) ", r' <a href="/\1">\1</a> ', text)
        write(f"html/{number}.html", ["<!DOCTYPE html><html><body>", page, "</body></html>"])
        body = re.sub(r" ([A-Z][a-z]{5,}) ", r' <hi rend="i">\1</hi> ', text)
        body = body.replace(" of ", "\n<lb/>of ")
        write(f"tei/{number}.xml", ["<TEI><teiHeader/><text><body>", body, "</body></text></TEI>"])


def wrapped(lines):
    text = re.sub(r"(.{60}\S*) ", "\\1\n", "\n\n".join(lines))
    text = text.replace("-\n", "\n")
    write("wrapped.txt", [text])
    write("broken.txt", [re.sub(r"\n([a-z]{3})(?=[a-z]{4})", " \\1-\n", text)])


def main():
    with open(sys.argv[1], encoding="utf-8") as text:
        large, other = (text.readlines(size) for size in (10 * USUAL_BYTES, USUAL_BYTES))
    large = [line.strip() for line in large if line.strip()]
    usual = large[: len(large) // 10]
    write("large.txt", large)
    write("usual.txt", usual)
    write("other.txt", map(str.strip, other))
    words = " ".join(usual).lower().split()
    workbook("tidy.xlsx")
    workbook("stray.xlsx", has_stray=True)
    past_the_limits()
    word_lists(words)
    distinct_words(words)
    parsed(words)
    documents(usual)
    marked_up(large)
    wrapped(large)


if __name__ == "__main__":
    main()
