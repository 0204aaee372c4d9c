"""From a sheet's frames to its clips.

Aseprite lists its tags by the frames of the sprite, whatever its options then did to those. Only a
frame's name, by default `{title} ({layer}) #{tag} {frame}.{extension}`, says which one it is.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from .frames import Cel, SheetFile

_USUAL_NAME = re.compile(r"(.*?)(?: \((.*)\))?(?: #(.*?))?(?: (\d{1,9}))?\.(?:ase|aseprite|)", re.S)
_ANY_NAME = re.compile(r"(.*?)[-_ ./]*(?:(\d{1,9})\)?)?(?:\.[A-Za-z]\w*)?", re.S)
_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
_MAX_REPEATS = 1000
_RENUMBERING = (1, 1, 8), (1, 2, 35)
"""From the first of these versions up to the second, tags were moved when frames were left out."""


class Step(NamedTuple):
    """One frame of a clip."""

    layers: tuple[Cel, ...]
    """Bottom first."""
    number: int
    """In the sprite, from 0."""


class Steps(NamedTuple):
    steps: Sequence[Step]
    loops: bool = True


class _Name(NamedTuple):
    title: str
    layer: str
    tag: str
    number: int | None


class Clips:
    """`found` has the clips, the one to start with first. `missing` has why a tag is none."""

    def __init__(self, sheet: SheetFile, layer: str | None) -> None:
        self.found: dict[str, Steps] = {}
        self.missing: dict[str, str] = {}
        self._meta, self._tags = sheet.meta, list(sheet.meta.get("frameTags", ()))
        if any(cel.is_grid_cell for cel in sheet.cels):
            if any(int(tag["to"]) for tag in self._tags):
                raise ValueError("it has both tags and grid cells. Export it without --split-grid")
            self._tags, runs = [], {("", ""): _numbered(sheet.cels)}
        else:
            runs = self._runs(sheet.cels, layer)
        everything = [step for steps in runs.values() for step in steps]
        titles = list(dict.fromkeys(title for title, _ in runs))
        named = [
            (title, tag["name"], clip)
            for title, tags in zip(titles, self._tags_of(titles), strict=True)
            for tag in tags
            if (clip := self._tagged(tag, title, runs))
        ]
        self._name(named, len(titles) > 1)
        self.found.setdefault("all", Steps(everything))
        for (title, tag), steps in runs.items():
            if not self._tags and (tag or len(titles) > 1):
                self.found.setdefault(
                    f"{title}/{tag}" if tag and titles[1:] else tag or title, Steps(steps)
                )
        if not self._tags:
            self._add_by_name(sheet, everything)

    def _runs(self, cels: list[Cel], wanted: str | None) -> dict[tuple[str, str], list[Step]]:
        """The frames of each file and, if they were split so, of each tag, with their layers joined."""
        names = self._names(cels)
        layers = list(dict.fromkeys(name.layer for name in names))
        if wanted is not None and wanted not in layers:
            known = (
                f"only {layers}" if any(layers) else "or any other. Export it with --split-layers"
            )
            raise ValueError(f"it has no layer {wanted!r}, {known}")
        if wanted is None and len(layers) > 1:
            self._check_blending(layers)
        runs: dict[tuple[str, str], dict[int, list[Cel]]] = defaultdict(lambda: defaultdict(list))
        for cel, name in zip(cels, names, strict=True):
            if wanted in (None, name.layer):
                runs[name.title, name.tag][name.number or 0].append(cel)
        for _, tag in runs if len({title for title, _ in runs}) == 1 else ():
            if tag and sum(each["name"] == tag for each in self._tags) > 1:
                raise ValueError(f"two tags are called {tag!r}. Export it without --split-tags")
        return {
            key: [Step(tuple(run[number]), number) for number in sorted(run)]
            for key, run in runs.items()
        }

    def _names(self, cels: list[Cel]) -> list[_Name]:
        usual = [match for cel in cels if (match := _USUAL_NAME.fullmatch(cel.name[-500:]))]
        if len(usual) == len(cels):
            names = [self._usual_name(match) for match in usual]
            # Two layers may have one name.
            is_split = len({name[:3] for name in names}) > 1 or names[0].layer
            if is_split or _is_rising([name.number for name in names]):
                return names
        elif self._tags and (names := self._own_names(cels)):
            return names
        return [_Name("", "", "", number) for number in range(len(cels))]

    def _usual_name(self, match: re.Match[str]) -> _Name:
        """A file's own name may have brackets or a # in it."""
        title, layer, tag, number = (part or "" for part in match.groups())
        layers = [each["name"] for each in self._meta.get("layers", ())]
        if layer and layers and layer not in layers:
            title, layer = f"{title} ({layer})", ""
        if tag and self._tags and not any(tag in each["name"] for each in self._tags):
            title, tag = f"{title} #{tag}", ""
        return _Name(title, layer, tag, int(number) if number else None)

    def _own_names(self, cels: list[Cel]) -> list[_Name]:
        """By another --filename-format, if the names say more than the frames' order does."""
        stems, numbers = zip(*(_stem_and_number(cel.name) for cel in cels), strict=True)
        counts, reach = Counter(stems), max(int(tag["to"]) for tag in self._tags)
        if len(counts) == 1:
            return [_Name("", "", "", n) for n in numbers] if _is_rising(numbers) else []
        tags = {stem: self._tag_in(stem) for stem in counts}
        if not any(tags.values()):
            if None not in numbers and min(counts.values()) > reach:
                raise ValueError(
                    f"it has each frame several times ({', '.join(map(repr, list(counts)[:3]))}). "
                    "Export it without --filename-format, or without --split-layers"
                )
            return []
        named = [tag for tag in tags.values() if tag]
        if len(set(named)) < len(named):
            raise ValueError(
                "it has each tag's frames several times. Export it without --filename-format, or "
                "without --split-layers"
            )
        lengths = {tag["name"]: int(tag["to"]) - int(tag["from"]) + 1 for tag in self._tags}
        is_split = all(lengths.get(tags[stem]) == count for stem, count in counts.items())
        if not is_split or (len(named) < len(self._tags) and reach < len(cels)):
            return []
        return [
            _Name("", "", tags[stem], n) for stem, run in groupby(stems) for n, _ in enumerate(run)
        ]

    def _tag_in(self, stem: str) -> str:
        names: list[str] = [tag["name"] for tag in self._tags]
        found = (n for n in names if re.search(rf"(?<![^\W_]){re.escape(n)}(?![^\W_])", stem))
        return max(found, key=len, default="")

    def _check_blending(self, layers: list[str]) -> None:
        for layer in self._meta.get("layers", ()):
            if layer["name"] in layers and layer.get("blendMode", "normal") != "normal":
                raise ValueError(
                    f"its layer {layer['name']!r} has the blend mode {layer['blendMode']}. Export "
                    "it without --split-layers, or load each layer with layer=NAME"
                )

    def _tags_of(self, titles: list[str]) -> list[list[Any]]:
        """Each file's. They are listed one file after another, each file's by their first frames."""
        if len(titles) == 1 or not self._tags:
            return [self._tags for _ in titles]
        owners = [
            max((t for t in titles if t in tag["name"]), key=len, default=None)
            for tag in self._tags
        ]
        if None not in owners:
            return [
                [tag for tag, owner in zip(self._tags, owners, strict=True) if owner == t]
                for t in titles
            ]
        groups = [[self._tags[0]]]
        for before, tag in pairwise(self._tags):
            if int(tag["from"]) <= int(before["from"]):
                groups.append([])
            groups[-1].append(tag)
        if len(groups) != len(titles):
            raise ValueError(
                f"it doesn't say which of its {len(titles)} sprites each tag belongs to. Export it "
                'with --tagname-format "{title}/{tag}"'
            )
        return groups

    def _tagged(
        self, tag: Any, title: str, runs: dict[tuple[str, str], list[Step]]
    ) -> Steps | None:
        name, first, last = tag["name"], int(tag["from"]), int(tag["to"])
        if (title, "") in runs:
            steps = self._between(runs[title, ""], tag)
        else:
            own = max((t for owner, t in runs if owner == title and t in name), key=len, default="")
            is_another = own != name and any(each["name"] == own for each in self._tags)
            steps = [] if is_another else runs.get((title, own), [])
            steps = [step._replace(number=first + step.number) for step in steps]
        if not 0 <= first <= last:
            raise ValueError(f"the tag {name!r} runs from frame {first} to {last}")
        if not steps:
            self.missing[name] = "Export it without --ignore-empty, --tag and --frame-range."
        return _played(steps, tag) if steps else None

    def _between(self, steps: list[Step], tag: Any) -> list[Step]:
        first, last = int(tag["from"]), int(tag["to"])
        if self._counts_by_sprite(steps):
            return [step for step in steps if first <= step.number <= last]
        if last >= len(steps):
            raise ValueError(
                f"the tag {tag['name']!r} runs past its {len(steps)} frames. Export it without "
                "--ignore-empty, --oneframe and --frame-range, and with the usual --filename-format"
            )
        return steps[first : last + 1]

    def _counts_by_sprite(self, steps: list[Step]) -> bool:
        """Whether frames were left out, and the tags still count them."""
        numbers = {step.number for step in steps}
        ends = {int(tag[end]) for tag in self._tags for end in ("from", "to")}
        if steps[-1].number == len(steps) - 1:
            return False
        if max(ends) >= len(steps):
            return True
        if steps[-1].number - steps[0].number == len(steps) - 1:
            return False  # Counted from 1, as {frame1} does.
        if version := re.match(r"(\d+)\.(\d+)\.?(\d*)(?!.*beta)", str(self._meta.get("version"))):
            return (
                not _RENUMBERING[0]
                <= tuple(int(n or 0) for n in version.groups())
                < _RENUMBERING[1]
            )
        return ends <= numbers

    def _name(self, clips: list[tuple[str, str, Steps]], has_several_files: bool) -> None:
        """A name that several tags share means the last. Each has a longer one too."""
        counts, seen = Counter(name for _, name, _ in clips), Counter[str]()
        for title, name, clip in clips:
            self.found[name] = clip
            seen[name] += 1
            if has_several_files and title not in name:
                self.found.setdefault(f"{title}/{name}", clip)
            elif counts[name] > 1:
                self.found.setdefault(f"{name} {seen[name]}", clip)

    def _add_by_name(self, sheet: SheetFile, steps: list[Step]) -> None:
        """An atlas has no tags: its listed animations, its numbered series, and each still picture."""
        by_name = {step.layers[0].name: step for step in steps}
        for name, listed in sheet.animations.items():
            self.found.setdefault(name, Steps([by_name[each] for each in listed]))
        series: dict[str, list[tuple[int, Step]]] = defaultdict(list)
        for step in steps:
            stem, number = _stem_and_number(step.layers[0].name)
            series[stem].append((number or 0, step))
        for stem, members in series.items():
            ordered = [step for _, step in sorted(members, key=lambda member: member[0])]
            self.found.setdefault(stem or "all", Steps(ordered))
        for name, step in by_name.items():
            self.found.setdefault(name or "all", Steps([step]))


def _numbered(cels: list[Cel]) -> list[Step]:
    return [Step((cel,), number) for number, cel in enumerate(cels)]


def _stem_and_number(name: str) -> tuple[str, int | None]:
    match = _ANY_NAME.fullmatch(name[-200:])
    assert match
    return (match[1].removesuffix("(").rstrip(), int(match[2])) if match[2] else (match[1], None)


def _is_rising(numbers: Sequence[int | None]) -> bool:
    known = [number for number in numbers if number is not None]
    return len(numbers) == 1 or (known == list(numbers) and all(a < b for a, b in pairwise(known)))


def _played(steps: list[Step], tag: Any) -> Steps:
    direction, repeats = (
        tag.get("direction", "forward"),
        min(_MAX_REPEATS, int(tag.get("repeat", 0))),
    )
    if direction not in _DIRECTIONS:
        raise ValueError(f"the tag {tag['name']!r} has the unknown direction {direction!r}")
    one_way = steps[:: -1 if "reverse" in direction else 1]
    if "pingpong" not in direction or len(one_way) == 1:
        return Steps(one_way * max(1, repeats), not repeats)
    # Aseprite counts each way as a repeat, and shows a turning frame once.
    legs = [one_way[:: -1 if leg % 2 else 1][1:] for leg in range(repeats or 2)]
    played = [one_way[0], *(step for leg in legs for step in leg)]
    return Steps(played if repeats else played[:-1], not repeats)
