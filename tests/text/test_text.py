import textwrap

import pytest

from assocmeasures import AssocError, Corpus, InputError, Tokenizer, frequencies
from assocmeasures.text import tokenizers
from assocmeasures.text.line_breaks import is_wrapped
from plain import ROOT


def shown(text, tokenizer=tokenizers.WORDS, keep_case=False):
    """The tokens, with _ for punctuation and | for a sentence's end."""
    marked = tokenizers.Spelling(tokenizer, keep_case, False).mark_up("\0".join(text.split(" ")))
    return " ".join(marked.translate({0: " ", 0x1F: " _ ", 0x0A: " | "}).split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("New York, Chicago.", "new york _ chicago |"),
        ("Isn’t well-lit; 'tis dogs' a--b", "isn't well-lit _ _ tis dogs _ a _ _ b"),
        ("3.5 or 1,000,000. In 1859. a,b 1,a", "3.5 or 1,000,000 | in 1859 | a _ b 1 _ a"),
        ("Mr. Lee, MRS. Li and Dr. J. Fox", "mr _ lee _ mrs _ li and dr _ j _ fox"),
        ("e.g. the U.S. Navy", "e _ g _ the u _ s _ navy"),
        ("So do I. It isn't. The first. A lot", "so do i | it isn't | the first | a lot"),
        (
            '"Go!" Why? End.Next example.org etc., x',
            "_ go | _ why | end | next example.org etc _ _ x",
        ),
        ("_them_ $5 ❤️ ok", "them _ 5 ❤️ ok"),
        ("CAFE\u0301 co\u00adoperate a\u00a0b", "café cooperate a b"),
        ("हिन्दी किताब। می\u200cروم؟", "हिन्दी किताब | می\u200cروم |"),
        ("ΟΔΟΣ οδος İZMİR", "οδος οδος izmir"),
        ("\u200fשלום\u200f עולם a\u2060b", "שלום עולם ab"),
        ("\x1b[1;32mgreen\x1b[0m tea", "green tea"),
        ("绿茶。北京", "绿茶 | 北京"),
        ("Col·lecció a·b", "col·lecció a _ b"),
        ('צה״ל צה"ל ג׳ירפה ה"בית"', 'צה"ל צה"ל ג\'ירפה ה _ בית _'),
    ],
)
def test_the_words_tokenizer(text, expected):
    assert shown(text) == expected


def test_case_can_be_kept():
    assert shown("The US.", keep_case=True) == "The US |"


def test_ready_made_tokens_stay_as_they_are():
    assert (
        shown("Ice_cream , isn’t e\u0301 .", tokenizers.WHITESPACE) == "Ice_cream , isn’t e\u0301 ."
    )


def test_a_plugins_pieces_are_folded_and_told_from_punctuation():
    letters = Tokenizer("letters", list)
    assert shown("Ab,c! 😀 J.", letters) == "a b _ c _ | 😀 j _"
    with pytest.raises(AssocError, match=r"tokenizer broken failed on 'x'"):
        shown("x", Tokenizer("broken", lambda chunk: None))


PARAGRAPHS = (ROOT / "docs/examples/harbour.txt").read_text().split("\n\n")
SENTENCES = " ".join(PARAGRAPHS).split(". ")


@pytest.mark.parametrize("width", [35, 50, 72, 80, 120])
@pytest.mark.parametrize("between", ["\n", "\n\n", "\n    "])
def test_hard_wrapped_text_is_recognised(width, between):
    assert is_wrapped(between.join(textwrap.fill(p, width) for p in PARAGRAPHS))


@pytest.mark.parametrize(
    "lines",
    [
        PARAGRAPHS,
        [f"{sentence}." for sentence in SENTENCES],
        [sentence.lower() for sentence in SENTENCES],
        ["the same line of ready-made tokens stands here again"] * 30,
        [line.capitalize() for line in textwrap.wrap(" ".join(PARAGRAPHS), 45)],  # Verse.
    ],
)
def test_other_text_is_not_taken_for_wrapped(lines):
    assert not is_wrapped("\n".join(lines))


def test_one_sentence_on_two_lines_is_wrapped():
    assert is_wrapped("The keeper of the light walked down to the\nharbour every morning.\n")
    assert not is_wrapped("The keeper of the light walks to the sea\nShe walks there every day.\n")


def test_the_lines_of_a_wrapped_book_are_no_documents():
    book = textwrap.fill("The keeper of the light walked down to the harbour. " * 100)
    with pytest.raises(InputError, match=r"looks hard-wrapped.*--documents block"):
        Corpus.from_texts([book], documents="line")


def test_a_lemma_list_may_give_several_forms_in_one_cell(write):
    corpus = Corpus.from_texts(["goes went"], lemmas=write("l.tsv", "go\tgoes, went,gone\n"))
    assert frequencies(corpus)["word"].to_pylist() == ["go"]
    with pytest.raises(InputError, match=r"l\.tsv are several words"):
        Corpus.from_texts(["goes went"], lemmas=write("l.tsv", "go\tgoes went gone\n"))
