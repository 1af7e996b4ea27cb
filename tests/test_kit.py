"""Plugins are held to the names that are offered to them."""

import os
import shutil
from importlib import import_module

import pytest

from assocmeasures import kit
from plain import ROOT

FOLDERS = sorted(path.parent.name for path in ROOT.glob("assocmeasures/*/__init__.pyi"))


@pytest.mark.parametrize("name", ["kit", *FOLDERS])
def test_every_offered_name_exists(name):
    module = import_module(f"assocmeasures.{name}")
    assert [own for own in module.__all__ if not hasattr(module, own)] == []


def test_a_name_that_is_not_offered_cannot_be_imported():
    with pytest.raises(ImportError):
        from assocmeasures.counting import Budget  # noqa: F401
    with pytest.raises(ImportError):
        from assocmeasures.kit import DocumentSums  # noqa: F401


def test_the_tutorial_lists_the_kit():
    listing = (ROOT / "docs/plugins.md").read_text(encoding="utf-8").partition("## The kit")[2]
    assert [name for name in kit.__all__ if f"`{name}`" not in listing] == []


def test_the_linter_names_an_import_past_a_folder_or_the_kit(shell, tmp_path, monkeypatch):
    no_caches = shutil.ignore_patterns("__pycache__")
    for name in ("assocmeasures", "plugins"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=no_caches)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "plugins/assoc_bias/one.py").write_text("from assocmeasures.counting import spill")
    (tmp_path / "plugins/example_job/two.py").write_text("from assocmeasures.engine import Rows")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([".", "plugins"]))
    said = shell("lint-imports --no-cache", status=1).stdout
    assert "assoc_bias.one -> assocmeasures.counting.spill" in said
    assert "example_job.two -> assocmeasures.engine" in said
