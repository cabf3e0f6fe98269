"""A recording made ready for a recipe, and its units: active frames, or the paper's epochs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone
from functools import cached_property
from typing import Any

import numpy as np

from mepat.assays.chewing import epochs, rhythm, usable
from mepat.assays.chewing.activity import active_frames
from mepat.assays.chewing.bouts import frame_bouts, joined
from mepat.assays.chewing.chews import chew_times
from mepat.assays.chewing.preparing import prepare
from mepat.assays.chewing.second_look import Section, second_look
from mepat.assays.spans import spans_of
from mepat.core import threads
from mepat.readers.annotations import Annotations
from mepat.readers.annotations.plausibility import check_extent
from mepat.readers.signals import Signal
from mepat.readers.signals.timing import runs
from mepat_protocol.bundle import Recipe, Step
from mepat_protocol.errors import Refusal

BLOCK_FRAMES = 12_000  # features are worked out this many at a time, which bounds memory
THREAD_FRAMES = 3000  # in the average block
OVERHANG = 2.0  # seconds by which a coded bout may pass the recording's ends


def record_of(signal: Signal, *further: Signal) -> dict[str, np.ndarray]:
    """Channels as the engine's record. `clock` holds seconds since 1970, then the zone's offset."""
    clock = []
    if signal.clock:
        offset = signal.clock.utcoffset()
        clock = [signal.clock.replace(tzinfo=signal.clock.tzinfo or UTC).timestamp()]
        clock += [] if offset is None else [offset.total_seconds()]
    return {
        "signal": np.array([s.values for s in (signal, *further)]) if further else signal.values,
        "rate": np.array([signal.rate], float),
        "start": np.array([signal.start], float),
        "clock": np.array(clock, float),
    }


@dataclass(frozen=True)
class Recording:
    """`values` are at the recipe's rate, NaN where there is no data.

    Methods take and give seconds from the first sample; `start` is that sample's own time.
    """

    values: np.ndarray
    with_baseline: np.ndarray  # the same before chewing.baseline, unless channels were mixed
    recipe: Recipe
    start: float
    seconds: float
    clock: datetime | None
    no_data: list[dict[str, Any]]
    resolution: float
    bridged: int = 0  # dropped samples
    columns: tuple[str, ...] = ()  # the names of the channels that were read
    corrections: Annotations | None = None  # a person's bouts, which replace those found

    @classmethod
    def of(cls, record: Mapping[str, np.ndarray], recipe: Recipe) -> "Recording":
        """Check a record, mark where it has no data, and resample it for `recipe`."""
        values, rate = np.asarray(record["signal"], float), record["rate"].item()
        if values.ndim not in (1, 2) or rate % 1:
            cause = "a record holds a row of samples for each channel, and a whole rate."
            raise Refusal(cause, code="bad-record")
        rate, start, clock = int(rate), float(record["start"].item()), None
        made = prepare(np.atleast_2d(values), rate, recipe)
        if len(stored := record["clock"].tolist()):
            clock = datetime.fromtimestamp(stored[0], timezone(timedelta(seconds=sum(stored[1:]))))
            clock = clock if len(stored) > 1 else clock.replace(tzinfo=None)
        no_data, seconds = usable.no_data(made.causes, rate, start), values.shape[-1] / rate
        names = tuple(map(str, record.get("columns", ())))
        return cls(
            made.values,
            made.with_baseline,
            recipe,
            start,
            seconds,
            clock,
            no_data,
            made.resolution,
            made.bridged + int(record.get("bridged", 0)),
            names,
        )

    @property
    def rate(self) -> int:
        """Samples a second, after resampling."""
        return self.recipe["chewing.resample"].integer("rate")

    @cached_property
    def holes(self) -> np.ndarray:
        """Rows of (start, end) in seconds that hold no data."""
        return spans_of(self.no_data) - self.start

    @cached_property
    def stretches(self) -> np.ndarray:
        """Rows of samples (first, one past last) that hold data."""
        return runs(np.isfinite(self.values))

    @cached_property
    def spans(self) -> np.ndarray:
        """Each unit's samples: the paper's epochs, or the frames that pass the activity test."""
        if "chewing.epochs" in self.recipe:
            length = round(self.recipe["chewing.epochs"].number("seconds") * self.rate)
            return epochs.epoch_spans(self.stretches, length)
        parts = [first + self._frame * np.flatnonzero(active) for first, _, active in self._framed]
        starts = np.concatenate([np.empty(0, int), *parts])
        return np.column_stack([starts, starts + self._frame])

    @property
    def _frame(self) -> int:
        return round(self.recipe["chewing.activity"].number("frame") * self.rate)

    @cached_property
    def _framed(self) -> list[tuple[int, np.ndarray, np.ndarray]]:
        """Each section: its first sample, its whole frames, and which of them are active."""
        framed, frame, step = [], self._frame, self.recipe["chewing.activity"]
        for first, last in self.stretches.tolist():
            values = self.values[first : last - (last - first) % frame]
            active, in_section = active_frames(values, self.rate, frame, self.resolution, step)
            for begin, end in runs(in_section).tolist():
                own = values[begin * frame : end * frame]
                framed.append((first + begin * frame, own, active[begin:end]))
        return framed

    def features(self) -> np.ndarray:
        """A row for each of `spans`, a column for each of the recipe's features."""
        names = self.recipe.features
        if "chewing.epochs" in self.recipe:
            return epochs.epoch_features(
                self.values, self.rate, self.spans, names, self.recipe["chewing.epochs"]
            )
        step = self.recipe["chewing.rhythm"]

        def of_block(block: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
            found = rhythm.frame_features(block[0], self.rate, self._frame, step)
            return np.array([found[name][block[1]] for name in names], np.float32)

        result, done = np.empty((len(names), len(self.spans)), np.float32), 0
        blocks = list(self._blocks())  # threads only hinder each other on small ones
        in_order = threads.in_order if len(self.spans) > THREAD_FRAMES * len(blocks) else map
        for part in in_order(of_block, blocks):
            result[:, done : done + part.shape[1]] = part
            done += part.shape[1]
        return result.T

    def _blocks(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Active frames in blocks, each with so much signal around it that no seam shows."""
        frame = self._frame
        context = rhythm.context_frames(self.recipe["chewing.rhythm"], self.rate / frame)
        for _, values, active in self._framed:
            for first, last in joined(runs(active), 2 * context).tolist():
                for start in range(first, last, BLOCK_FRAMES):
                    end, begin = min(start + BLOCK_FRAMES, last), max(start - context, 0)
                    wanted = start - begin + np.flatnonzero(active[start:end])
                    yield values[begin * frame : (end + context) * frame], wanted

    def bouts(self, scores: Mapping[str, np.ndarray], decision: Step) -> np.ndarray:
        """Rows of (start, end), from the scores of `spans`."""
        return self.bouts_and_unclear(scores, decision)[0]

    def bouts_and_unclear(
        self, scores: Mapping[str, np.ndarray], decision: Step
    ) -> tuple[np.ndarray, np.ndarray]:
        """The bouts, and the runs that are as like chewing as not; each as rows of (start, end)."""
        bouts, unclear, done = [np.empty((0, 2))], [np.empty((0, 2))], 0
        if "chewing.epochs" in self.recipe:
            chewing = self.spans[scores["margin"] > decision.number("threshold")]
            return joined(chewing, 1) / self.rate, unclear[0]
        for first, values, active in self._framed:
            both, count = np.zeros((2, len(active))), int(active.sum())
            both[:, active] = [scores[name][done : done + count] for name in ("edges", "character")]
            found, doubted = frame_bouts(both[0], both[1], self.rate, self._frame, decision)
            if decision.version > 1:
                section = Section(values, both[0], both[1], self.rate, self._frame)
                found, doubted = second_look(section, found, doubted, decision)
            bouts.append(first + found)
            unclear.append(first + doubted)
            done += count
        return np.vstack(bouts) / self.rate, np.vstack(unclear) / self.rate

    def without(self, unclear: np.ndarray) -> "Recording":
        """The same, with these rows of (start, end) listed as having no data."""
        spans = np.round(unclear + self.start, 3).tolist()
        more = [{"start": start, "end": end, "cause": "unclear"} for start, end in spans]
        return replace(self, no_data=sorted(self.no_data + more, key=lambda each: each["start"]))

    def chews(self, bouts: np.ndarray) -> list[np.ndarray]:
        """For each bout (start, end), the times of its chews in seconds."""
        return chew_times(self.values, self.rate, bouts, self.recipe["chewing.chews"])

    def aligned(self, coded: Annotations) -> np.ndarray:
        """Coded bouts on this recording's time, or a Refusal if they cannot belong to it."""
        origin = self.start if coded.clock == "elapsed" else 0
        bouts = np.round(coded.on_clock(self.clock).bouts - origin, 4)
        if coded.brief_spans and coded.clock == "elapsed":
            check_extent(bouts, self.seconds)
        outside = (bouts[:, 0] < -OVERHANG) | (bouts[:, 1] > self.seconds + OVERHANG)
        if outside.any():
            start, end = bouts[outside][0] + self.start
            raise Refusal(
                f"the bout from {start:.1f} to {end:.1f} s lies outside the recording "
                f"({self.start:.1f} to {self.start + self.seconds:.1f} s).",
                "Check that the two files belong together and count time from the same moment.",
                code="outside-recording",
            )
        return np.clip(bouts, 0, self.seconds)
