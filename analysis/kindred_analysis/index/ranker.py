"""What every way of ranking has in common."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from kindred_analysis.features.extraction import Extraction
from kindred_analysis.index.postings import Postings
from kindred_analysis.index.segment import Segment
from kindred_analysis.index.statistics import Statistics


@dataclass(frozen=True)
class Ranker:
    """A value: two that are equal rank alike, and its `repr` is part of a cache key."""

    feedback: float = field(default=0.0, kw_only=True)
    """How much a query's best matches help to rank the rest."""
    test_penalty: float = field(default=0.0, kw_only=True)
    """A test's score is divided by one plus this, unless the query is in a test too."""
    callee_penalty: float = field(default=0.0, kw_only=True)
    """The same for a method of the query's file that the query calls: it is a part of the query, not a second one."""

    @abstractmethod
    def count(self, extraction: Extraction) -> Postings:
        """Depends on nothing but each unit's own text."""

    @abstractmethod
    def fit(self, counts: Sequence[Postings]) -> Statistics: ...

    @abstractmethod
    def segment(self, counts: Postings, statistics: Statistics) -> Segment: ...

    def query_segment(self, counts: Postings, statistics: Statistics) -> Segment:
        return self.segment(counts, statistics)
