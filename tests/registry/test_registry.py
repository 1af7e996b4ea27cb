"""Plugins, found through entry points as an installed package's would be."""

import json

import pytest

from plain import ROOT

GOOD = '''
from assocmeasures import Measure, Tokenizer, hookimpl

def halved(t):
    """Half the joint count."""
    return t.o11 / 2

def say_hello(name: str, times: int = 1):
    print(name * times)

def rank():
    print("not ours")

@hookimpl
def assoc_measures():
    return [Measure("halved", halved), Measure("LLR", halved)]

@hookimpl
def assoc_tokenizers():
    return [Tokenizer("letters", list)]

@hookimpl
def assoc_commands():
    return [say_hello, rank]
'''


@pytest.fixture
def install(write, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    def install(name, source):
        write(f"{name}.py", source)
        write(f"{name}-1.dist-info/METADATA", f"Name: {name}\nVersion: 1\n")
        write(f"{name}-1.dist-info/entry_points.txt", f"[assocmeasures]\nsame = {name}\n")

    return install


def test_a_plugin_adds_through_all_three_hooks_and_replaces_nothing(install, shell, write):
    install("good", GOOD)
    write("t.txt", "aba b")
    assert shell("assoc say-hello x --times 2").stdout == "xx\n"
    assert "halved\t\t\tHalf the joint count." in shell("assoc measures").stdout
    assert "same (good)\tgood 1\thalved\tsay-hello\tletters\t\n" in shell("assoc plugins").stdout
    done = shell("assoc collocations t.txt --tokenizer letters -m halved,llr --min-freq 2")
    assert done.stdout.splitlines()[1].startswith("a\tb\t2\t2\t2\t3\t1\t3.819")
    for name in ("LLR", "rank"):
        assert (
            f"'{name}' of the plugin same (good) is ignored, because assocmeasures" in done.stderr
        )


@pytest.mark.parametrize(
    "source",
    [
        "import not_installed",
        "raise SystemExit(3)",
        "def assoc_measures(): return []",
        "from assocmeasures import hookimpl\ndef odd(x: 'Unknown'): ...\n"
        "@hookimpl\ndef assoc_commands(): return [odd]",
        "from assocmeasures import hookimpl\n@hookimpl\ndef assoc_measure(): return []",
        "from assocmeasures import hookimpl\n@hookimpl\ndef assoc_measures(x): return []",
        "from assocmeasures import hookimpl\n@hookimpl\ndef assoc_measures(): return [len]",
    ],
)
def test_a_broken_plugin_is_named_and_the_rest_works(source, install, shell):
    install("good", GOOD)
    install("broken", source)
    done = shell("assoc measures")
    assert "plugin same (broken)" in done.stderr
    assert "halved" in done.stdout


def test_a_plugin_file_needs_no_packaging(shell, write):
    write("my dir/json.py", GOOD)
    assert shell("assoc --plugin 'my dir/json.py' say-hello x").stdout == "x\n"
    done = shell("assoc explain 3 1 1 1 --plugin='my dir/json.py' --find 1.500 --format json")
    assert '"measure": "halved"' in done.stdout
    assert "nowhere.py" in shell("assoc measures --plugin nowhere.py", status=1).stderr


def test_a_failing_measure_names_its_plugin_and_spares_the_others(shell, write):
    write("mine.py", GOOD.replace("t.o11 / 2", "t.o99"))
    done = shell("echo a b | assoc collocations - --plugin mine.py -m halved", status=1)
    assert "halved of the plugin mine.py failed with AttributeError" in done.stderr
    assert "\npmi\t" in shell("assoc explain 1 2 3 4 --plugin mine.py").stdout


def test_the_example_package_works_in_every_job(shell, write, tmp_path, monkeypatch):
    example, texts = ROOT / "plugins/example", ROOT / "docs/examples"
    shell(f"python -m pip install --quiet --no-build-isolation --target site {example}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    write("test_example.py", (example / "test_assoc_example.py").read_text())
    assert "2 passed" in shell("python -m pytest test_example.py").stdout
    for package, job, paths, groups in [
        ("assocmeasures", "rank", [f"{texts}/pairs.tsv"], {}),
        ("assoc_collocations", "collocations", [f"{texts}/harbour.txt"], {}),
        ("assoc_keywords", "keywords", [f"{texts}/orchard.txt", f"{texts}/harbour.txt"], {}),
        ("assoc_bias", "bias", [f"{texts}/harbour.txt"], {"a": "she", "b": "he"}),
    ]:
        flags = " ".join(paths + [f"-{name} {word}" for name, word in groups.items()])
        rows = json.loads(
            shell(f"assoc {job} {flags} -m kulczynski --smoothing 0 --format json").stdout
        )
        call = f"{job}(*{paths}, **{groups}, measure='kulczynski', smoothing=0).to_pylist()"
        write("run.py", f"import json, {package}; print(json.dumps({package}.{call}))")
        assert json.loads(shell("python run.py").stdout) == rows
        assert rows
        for row in rows:
            score, counts = row["kulczynski"], [v for v in row.values() if isinstance(v, int)]
            *_, f, r1, x, _ = counts
            c1 = x if "f" in row else f + x
            assert score == pytest.approx((f / r1 + f / c1) / 2)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nimport not_installed", "in line 2, with ModuleNotFoundError"),
        ("def assoc_measures(): return []", "no function marked with @hookimpl"),
        (GOOD.replace("def assoc_measures", "def assoc_measure"), "does not exist: assoc_measure"),
        (GOOD.replace("[Measure(", "[len, Measure("), "a list of Measure objects"),
        (GOOD, "'llr' could be that of assocmeasures or that of mine.py"),
    ],
)
def test_a_plugin_file_at_fault_gives_no_result(source, message, shell, write):
    write("mine.py", source)
    done = shell("echo a b | assoc collocations - --plugin mine.py -m llr", status=1)
    assert message in done.stderr
    assert not done.stdout
