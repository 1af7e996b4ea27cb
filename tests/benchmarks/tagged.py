"""Times collocations of large tagged files against the release. Exits 1 on a missed goal."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from timing import ASSOC, in_turn, run

GOAL = 6
SAMPLES = {
    "en_ewt-ud-dev.conllu": [],
    "empirist.vrt": ["--columns", "word,pos,upos,_,_,lemma,_,_"],
}


def release_command(path):
    if not path.is_dir():
        return [path]
    folders = os.pathsep.join(map(str, [path.resolve(), path.resolve() / "plugins"]))
    return ["env", f"PYTHONPATH={folders}", sys.executable, "-P", "-m", "assocmeasures"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help=f"it has {' and '.join(SAMPLES)}")
    parser.add_argument("release", type=Path, help="the release's checkout, or its assoc")
    parser.add_argument("--megabytes", type=int, default=100, help="of each file")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    programs, ratios = [[ASSOC], release_command(arguments.release)], []
    with tempfile.TemporaryDirectory() as folder:
        for name, options in SAMPLES.items():
            sample, large = arguments.folder / name, Path(folder, name)
            data = sample.read_bytes()
            with large.open("wb") as file:
                file.writelines([data] * (arguments.megabytes * 10**6 // len(data) + 1))
            job = ["collocations", *options, "--top", "100", "--quiet"]
            for program in programs:
                run([*program, *job, sample])  # Fills the kernels' cache.
            commands = [[*program, *job, large] for program in programs]
            (ours, peak, _), (theirs, *_) = in_turn(commands, arguments.rounds)
            ratios.append(theirs / ours)
            print(
                f"{name}: {ours:.1f} s and {peak:.0f} MB; the release {theirs:.1f} s; "
                f"ratio {ratios[-1]:.1f} (goal {GOAL})"
            )
    sys.exit(min(ratios) < GOAL)


if __name__ == "__main__":
    main()
