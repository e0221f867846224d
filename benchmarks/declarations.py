"""Compares the declarations that Kindred finds in a folder with those that javac's own parser finds."""

import argparse
import subprocess
from collections import Counter
from pathlib import Path

from kindred_analysis.semantics.reading import read_file
from kindred_analysis.syntax.declarations import Unit
from kindred_server.system.decoding import read_text


def label(unit: Unit) -> str:
    if unit.level == "type":
        return unit.name
    return f"{unit.name}/{'new' if unit.kind == 'constructor' else len(unit.parameters)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", type=Path, help="a folder of Java, such as an unpacked src.zip")
    parser.add_argument("--java", default="java", help="the launcher of a JDK that is as new as the sources")
    arguments = parser.parse_args()
    command = [arguments.java, Path(__file__).with_name("ListDeclarations.java"), arguments.sources]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    total = missed = invented = 0
    for path, *names in (line.split("\t") for line in lines):
        expected, found = Counter(names), Counter(map(label, read_file(path, read_text(Path(path))).units))
        total += len(names)
        missed += (expected - found).total()
        invented += (found - expected).total()
        if expected != found:
            print(path, "missed", list(expected - found)[:5], "invented", list(found - expected)[:5])
    print(f"{len(lines)} files, {total} declarations, {missed} missed, {invented} invented")


if __name__ == "__main__":
    main()
