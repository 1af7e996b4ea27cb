"""An option that cannot take effect is an error, and one that never can is not offered."""

import pytest

from assocmeasures import UsageError

TEXT, TAGGED = "docs/examples/harbour.txt", "docs/examples/ferry.conllu"


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        (f"frequencies {TEXT} --columns word,lemma", "--columns"),
        (f"frequencies {TAGGED} --columns word,lemma", "--columns"),
        (f"concordance {TAGGED} --node take --tokenizer whitespace", "--tokenizer"),
        (f"compound {TAGGED} --phrases {TEXT} --split-clitics", "--split-clitics"),
        (f"collocations {TAGGED} --line-breaks space", "--line-breaks"),
        (f"frequencies {TAGGED} --attribute upos --lemmas lemmas.txt", "--lemmas"),
        (f"collocations {TEXT} --metadata meta.csv", "--metadata"),
        (f"collocations {TAGGED} --pair word,upos --attribute lemma", "--attribute"),
        (f"collocations {TEXT} --aligned {TEXT} --line-breaks space", "--line-breaks"),
    ],
)
def test_an_option_without_effect_is_refused(arguments, flag, examples, write, output_of):
    write("lemmas.txt", "take -> took\n")
    write("meta.csv", "file,year\nharbour,1900\n")
    with pytest.raises(UsageError, match=flag):
        output_of(arguments)


def test_an_option_may_serve_one_side_alone(examples, output_of):
    assert output_of(f"keywords {TAGGED} {TEXT} --split-clitics --min-freq 1")


def test_metadata_among_the_texts_is_named_to_be_left_out(write, output_of):
    write("c/a.txt", "tea")
    write("c/meta.csv", "file,year\na,1900\n")
    assert output_of("frequencies c --metadata c/meta.csv").count("\n") == 2


@pytest.mark.parametrize(
    ("flag", "commands"),
    [
        ("--stopwords", "bias collocations frequencies keywords sketch trends"),
        ("--documents", "bias collocations explore frequencies index keywords trends"),
    ],
)
def test_only_the_commands_that_use_an_option_offer_it(flag, commands, app):
    offering = {name for name, c in app.commands.items() if any(flag in p.opts for p in c.params)}
    assert offering == set(commands.split())


def test_documents_bound_single_tokens_in_any_command(write, output_of):
    write("b.csv", "basket,item\n1,tea\n1,jam\n2,tea\n")
    command = "collocations b.csv --document-column basket --min-freq 1"
    assert output_of(f"{command} --token-column item").count("\n") == 2
    with pytest.raises(UsageError, match="only with --token-column"):
        output_of("compound b.csv --document-column basket --text-column item --phrases b.csv")
