"""Places a workspace's classes in the topics of one model, and follows them through edits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec import Struct

from kindred_analysis.members import Member, member_of
from kindred_analysis.syntax.declarations import Files, JavaFile, Unit
from kindred_analysis.syntax.versions import changes_since, digests_of
from kindred_analysis.topics.corpus import top_level_types
from kindred_analysis.topics.labels import label_of
from kindred_analysis.topics.model import NO_TOPIC, TopicModel
from kindred_analysis.topics.subjects import Subject, subjects_of
from kindred_server.system.progress import Progress, no_progress
from kindred_server.system.workers import batches


@dataclass(frozen=True, slots=True)
class Topic:
    label: str
    words: list[str]
    members: list[Member]


class Placed(Struct, array_like=True):
    digest: int
    topics: dict[str, int]
    """Of the file's top-level types, by name."""


class Placement:
    """One model, and where it places the workspace's classes as they are now."""

    def __init__(self, key: str, model: TopicModel, homes: dict[str, Placed]) -> None:
        self.key, self.model = key, model
        self.homes = homes
        """Each file as it was when the model was fitted."""
        self.topics: dict[int, Topic] = {}
        self._files: Files = {}
        self._placed: dict[str, Placed] = {}
        self._members: dict[str, list[tuple[int, Member]]] = {}

    def follow(self, files: Files, progress: Progress = no_progress) -> None:
        if files is self._files:
            return
        changed = changes_since(digests_of(self._files), files).written
        placed = self.place(changed, progress)
        self._placed = {path: placed.get(path) or self._placed[path] for path in files}
        for file in changed:
            topics, types = placed[file.path].topics, (unit for unit in file.units if unit.level == "type")
            self._members[file.path] = [
                (topics.get(outermost(file, unit).name, NO_TOPIC), member_of(file, unit)) for unit in types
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

    def place(self, files: Iterable[JavaFile], progress: Progress = no_progress) -> dict[str, Placed]:
        result, unplaced = {}, []
        for file in files:
            known = self._placed.get(file.path), self.homes.get(file.path)
            same = next((placed for placed in known if placed and placed.digest == file.digest), None)
            result[file.path] = same or Placed(file.digest, {})
            unplaced += [] if same else [(file, unit) for unit in top_level_types(file)]
        for (file, unit), subject in zip(unplaced, read_subjects(unplaced, progress), strict=True):
            home = self.homes[file.path].topics.get(unit.name, NO_TOPIC) if file.path in self.homes else NO_TOPIC
            result[file.path].topics[unit.name] = self.model.topic_of(subject, self.model.mix(subject), home)
        return result


def read_subjects(classes: Sequence[tuple[JavaFile, Unit]], progress: Progress = no_progress) -> Iterable[Subject]:
    done = 0
    for batch in batches(classes, lambda entry: entry[1].end - entry[1].start):
        progress("Reading classes", done, len(classes))
        yield from subjects_of(batch)
        done += len(batch)


def outermost(file: JavaFile, unit: Unit) -> Unit:
    return [unit, *file.enclosing(unit)][-1]
