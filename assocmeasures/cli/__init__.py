"""The command line: flags in, a result out."""

from assocmeasures.cli.shell import Shell

__all__ = ["Shell"]
