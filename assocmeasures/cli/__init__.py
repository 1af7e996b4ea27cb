"""The command line: flags in, a result out."""
