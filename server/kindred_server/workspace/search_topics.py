"""LDA for search: configured by LDA-GA, fitted, and kept in the cache."""

from dataclasses import replace

from kindred_analysis.search.published import TopicSpace, documents, fit_topic_space, sample_rows
from kindred_analysis.terms.counts import Matrix
from kindred_analysis.topics.lda import Lda
from kindred_analysis.topics.parameters import LdaParameters
from kindred_analysis.tuning.genetic import QUICK, Generation, evolve
from kindred_analysis.tuning.lda_ga import PaperFitness, lda_genes, lda_parameters
from kindred_server.workspace.cache import Cache, code_version, digest
from kindred_server.workspace.progress import Progress

_TUNING = replace(QUICK, population=8, generations=4)
_TUNING_WORDS = 50_000
_ITERATIONS = (50, 100)


def topic_space(counts: Matrix, cache: Cache, place: object, version: str, progress: Progress) -> TopicSpace:
    """Changed code, which has a new `version`, is fitted again. A `place` is tuned again when its size doubles."""
    code = code_version("search", "topics", "tuning")
    key = digest("search topics", code, place, version)
    if entry := cache.load(key, tuple[dict[str, int], float]):
        (vocabulary, alpha), arrays = entry
        return TopicSpace(Lda(vocabulary, arrays["likelihoods"], alpha), arrays["roots"])
    tuning_key = digest("search tuning", code, place, counts.shape[0].bit_length())
    tuned = cache.load(tuning_key, LdaParameters)
    parameters = tuned[0] if tuned else _tune(counts, progress)
    cache.save(tuning_key, parameters)
    progress("Fitting topics", 0, 1)
    space = fit_topic_space(counts, parameters)
    cache.save(
        key, (space.lda.vocabulary, space.lda.alpha), {"likelihoods": space.lda.likelihoods, "roots": space.roots}
    )
    return space


def _tune(counts: Matrix, progress: Progress) -> LdaParameters:
    def report(generation: Generation) -> None:
        progress("Tuning LDA", generation.number, _TUNING.generations)

    # The silhouette favours few topics, which cannot tell many units apart. The paper sets a floor by size too.
    units = counts.shape[0]
    fewest = min(max(units // 4, 2), 50)
    fitness = PaperFitness(list(documents(counts[sample_rows(counts, _TUNING_WORDS)])))
    progress("Tuning LDA", 0, _TUNING.generations)
    best = evolve(lda_genes(fewest, 4 * fewest, _ITERATIONS), fitness, _TUNING, on_generation=report).best
    return lda_parameters(best)
