"""Short queries, as people type them: the first sentence of a javadoc must find its method or class.

Every doc comment of that level is blanked first, so the sentence has only the code to match.
"""

from random import Random

import numpy as np

from benchmarks.search.data import Task, parse_folder
from kindred_analysis.search.corpus import Corpus
from kindred_analysis.search.counting import count_files
from kindred_analysis.semantics.reading import read_file
from kindred_analysis.syntax.javadoc import first_sentence
from kindred_analysis.syntax.layout import is_test

PROJECTS = ("apache/zookeeper", "jhy/jsoup")
QUERIES = 200


def load_descriptions(project, level, checkouts):
    files = parse_folder(checkouts / project)
    units = [(file, unit) for file in files for unit in file.units]
    sentences = {
        row: sentence for row, pair in enumerate(units) if len((sentence := _sentence(*pair, level)).split()) >= 4
    }
    rows = Random(1).sample(list(sentences), min(len(sentences), QUERIES))
    corpus = Corpus(count_files([_undocumented(file, level) for file in files], "english"), "english")
    relevant = np.equal.outer(rows, corpus.at(level).rows)
    name = project.rpartition("/")[2] + ("-javadoc" if level == "method" else "-javadoc classes")
    texts = [sentences[row] for row in rows]
    return Task(name, level, corpus, texts, np.arange(relevant.shape[1]), relevant, pooled=False, together=False)


def _sentence(file, unit, level):
    wanted = (
        unit.level == level
        and not unit.is_in_anonymous_class
        and unit.end_line - unit.start_line >= 3
        and file.doc(unit).startswith(b"/**")
    )
    return first_sentence(file.doc(unit)) if wanted and not is_test(file) else ""


def _undocumented(file, level):
    text = bytearray(file.text)
    for unit in file.units:
        if unit.level == level:
            text[unit.doc_start : unit.start] = b" " * (unit.start - unit.doc_start)
    return read_file(file.path, text.decode())
