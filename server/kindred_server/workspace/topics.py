"""The workspace's topics, kept the same through edits and restarts."""

import os
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import Struct
from xxhash import xxh3_64_intdigest

from kindred_analysis.java.declarations import Files, JavaFile, Unit
from kindred_analysis.members import Member, member_of
from kindred_analysis.topics.corpus import MIN_CLASSES, shaping_classes, top_level_types
from kindred_analysis.topics.labels import TopicName, keywords, label_of, own_words
from kindred_analysis.topics.lda import Lda
from kindred_analysis.topics.model import NO_TOPIC, TopicModel, default_parameters, fit_topics
from kindred_analysis.topics.parameters import LdaParameters
from kindred_analysis.topics.subjects import Subject, subjects_of
from kindred_server.workspace.cache import code_version, digest
from kindred_server.workspace.progress import Progress, no_progress
from kindred_server.workspace.workers import batches
from kindred_server.workspace.workspace import Workspace

_MAX_DRIFT = 0.3
"""The share of classes that may be new, gone or in another topic before the topics are fitted again."""
_MIN_SHOWN_SHARE = 0.05


@dataclass(frozen=True, slots=True)
class Topic:
    label: str
    words: list[str]
    members: list[Member]


@dataclass(frozen=True)
class ClassTopics:
    """A nested type has the topic of the top-level type around it. What only a hover shows is computed on use."""

    file: JavaFile = field(repr=False)
    unit: Unit
    topic: Topic | None
    model: TopicModel | None = field(repr=False)

    @cached_property
    def label(self) -> str:
        """The topic's; without one, the class's own strongest words."""
        return self.topic.label if self.topic else label_of(own_words(subjects_of([(self.file, self.unit)])[0]))

    @cached_property
    def mix(self) -> list[tuple[str, float]]:
        """Labels with their shares, the largest first."""
        if self.model is None:
            return []
        shares = self.model.mix(subjects_of([(self.file, _outermost(self.file, self.unit))])[0])
        labelled = zip((label_of(name.label) for name in self.model.names), shares.tolist(), strict=True)
        own = self.topic.label if self.topic else None
        shown = [(label, share) for label, share in labelled if label == own or (label and share >= _MIN_SHOWN_SHARE)]
        return sorted(shown, key=lambda entry: -entry[1])

    @cached_property
    def keywords(self) -> list[str]:
        return keywords(self.file, self.unit)


class _Placed(Struct, array_like=True):
    text_hash: int
    topics: dict[str, int]
    """Of the file's top-level types, by name."""


class _Stored(Struct, array_like=True):
    vocabulary: dict[str, int]
    alpha: float
    rarities: Mapping[str, float]
    names: list[TopicName]
    homes: dict[str, _Placed]


class _Map:
    """One model, and where it places the workspace's classes as they are now."""

    def __init__(self, key: str, model: TopicModel, homes: dict[str, _Placed]) -> None:
        self.key, self.model = key, model
        self.homes = homes
        """Each file as it was when the model was fitted."""
        self.topics: dict[int, Topic] = {}
        self._files: Files = {}
        self._placed: dict[str, _Placed] = {}
        self._members: dict[str, list[tuple[int, Member]]] = {}

    def follow(self, files: Files, progress: Progress = no_progress) -> None:
        if files is self._files:
            return
        changed = [file for path, file in files.items() if self._files.get(path) is not file]
        placed = self.place(changed, progress)
        self._placed = {path: placed.get(path) or self._placed[path] for path in files}
        for file in changed:
            topics, types = placed[file.path].topics, (unit for unit in file.units if unit.level == "type")
            self._members[file.path] = [
                (topics.get(_outermost(file, unit).name, NO_TOPIC), member_of(file, unit)) for unit in types
            ]
        self._members = {path: self._members[path] for path in files}
        self._files = files
        self.topics = {n: Topic(label_of(name.label), [*name.words], []) for n, name in enumerate(self.model.names)}
        for members in self._members.values():
            for topic, member in members:
                if topic != NO_TOPIC:
                    self.topics[topic].members.append(member)

    def drift(self) -> float:
        then, now = (
            {(path, *entry) for path, placed in state.items() for entry in placed.topics.items()}
            for state in (self.homes, self._placed)
        )
        return 1 - len(then & now) / max(len(then), len(now))

    def place(self, files: Iterable[JavaFile], progress: Progress = no_progress) -> dict[str, _Placed]:
        result, unplaced = {}, []
        for file in files:
            text_hash, known = xxh3_64_intdigest(file.text), (self._placed.get(file.path), self.homes.get(file.path))
            same = next((placed for placed in known if placed and placed.text_hash == text_hash), None)
            result[file.path] = same or _Placed(text_hash, {})
            unplaced += [] if same else [(file, unit) for unit in top_level_types(file)]
        for (file, unit), subject in zip(unplaced, read_subjects(unplaced, progress), strict=True):
            home = self.homes[file.path].topics.get(unit.name, NO_TOPIC) if file.path in self.homes else NO_TOPIC
            result[file.path].topics[unit.name] = self.model.topic_of(subject, self.model.mix(subject), home)
        return result


class Topics:
    def __init__(self, workspace: Workspace) -> None:
        self.remembered: LdaParameters | None = None
        """Tuned parameters. Those in `kindred.toml` win."""
        self.ready = False
        self._workspace = workspace
        self._map: _Map | None = None
        self._lock = threading.Lock()
        self._preparing = threading.Lock()

    def prepare(self, progress: Progress = no_progress) -> None:
        """Loads the model, or fits one if the parameters have changed or the code has drifted. Queries go on."""
        with self._preparing:
            workspace = self._workspace
            files, parameters = workspace.files, workspace.settings.topics or self.remembered
            key = digest("topics", code_version("topics"), os.fsencode(workspace.root), parameters)
            if (found := self._map) and found.key == key:
                with self._lock:
                    found.follow(workspace.files)
            elif found := self._load(key):
                found.follow(files, progress)
            if found is None or found.drift() > _MAX_DRIFT:
                found = self._fit(key, files, parameters, progress)
            self._map, self.ready = found, True

    def topics(self) -> list[Topic]:
        """The largest first. Empty before `prepare`, and in a workspace that is too small."""
        with self._lock:
            if (current := self._map) is None:
                return []
            current.follow(self._workspace.files)
            peopled = [topic for topic in current.topics.values() if topic.members]
        return sorted(peopled, key=lambda topic: (-len(topic.members), topic.label))

    def describe(self, file: JavaFile, unit: Unit) -> ClassTopics:
        """`file` need not be in the workspace."""
        with self._lock:
            if (current := self._map) is None:
                return ClassTopics(file, unit, None, None)
            current.follow(self._workspace.files)
            number = current.place([file])[file.path].topics.get(_outermost(file, unit).name, NO_TOPIC)
            return ClassTopics(file, unit, current.topics.get(number), current.model)

    def without_topic(self) -> list[ClassTopics]:
        files = self._workspace.files.values()
        described = (self.describe(file, unit) for file in files for unit in file.units if unit.level == "type")
        return [description for description in described if description.topic is None]

    def _load(self, key: str) -> _Map | None:
        if (entry := self._workspace.cache.load(key, _Stored)) is None:
            return None
        stored, arrays = entry
        lda = Lda(stored.vocabulary, arrays["likelihoods"], stored.alpha)
        return _Map(key, TopicModel(lda, stored.rarities, stored.names), stored.homes)

    def _fit(self, key: str, files: Files, chosen: LdaParameters | None, progress: Progress) -> _Map | None:
        classes = shaping_classes(files)
        if len(classes) < MIN_CLASSES:
            return None
        parameters = chosen or default_parameters(len(classes))
        subjects = list(read_subjects(classes, progress))
        model = fit_topics(subjects, parameters, lambda done: progress("Finding topics", done, parameters.iterations))
        fitted = _Map(key, model, {})
        fitted.homes = fitted.place(files.values(), progress)
        fitted.follow(files)
        stored = _Stored(model.lda.vocabulary, model.lda.alpha, model.rarities, model.names, fitted.homes)
        self._workspace.cache.save(key, stored, {"likelihoods": model.lda.likelihoods})
        return fitted


def read_subjects(classes: Sequence[tuple[JavaFile, Unit]], progress: Progress = no_progress) -> Iterable[Subject]:
    done = 0
    for batch in batches(classes, lambda entry: entry[1].end - entry[1].start):
        progress("Reading classes", done, len(classes))
        yield from subjects_of(batch)
        done += len(batch)


def _outermost(file: JavaFile, unit: Unit) -> Unit:
    return [unit, *file.enclosing(unit)][-1]
