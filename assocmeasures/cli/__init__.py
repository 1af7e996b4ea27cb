"""The command line: flags in, a result out."""

from assocmeasures.cli.messages import CommandListener, say
from assocmeasures.cli.shell import Shell
from assocmeasures.cli.startup import spare_pandas
from assocmeasures.report.places import Format

__all__ = ["CommandListener", "Format", "Shell", "say", "spare_pandas"]
