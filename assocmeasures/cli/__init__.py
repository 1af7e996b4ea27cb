"""The command line: flags in, a result out."""

from assocmeasures.cli.shell import Shell
from assocmeasures.report.places import Format

__all__ = ["Format", "Shell"]
