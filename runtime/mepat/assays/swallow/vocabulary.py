"""The steps that a swallow bundle may name. spec/swallow.md defines each."""

from dataclasses import fields
from typing import TypeVar

from mepat.assays.swallow.finding import FinderSettings
from mepat.assays.swallow.phases import PhaseSettings
from mepat_protocol.bundle import Step
from mepat_protocol.vocabulary import Numbers, StepDefinition, Texts

RATE = 4000
MOST_LABELS = 12
UNCERTAIN = "uncertain"
DISTANCE = "distance"  # the score that says how unlike the calibration's swallows one is

_LABELS = (2, MOST_LABELS)

SOUND = StepDefinition("swallow.sound", {"rate": Numbers(RATE, RATE, RATE)})
FIND = StepDefinition(
    "swallow.find",
    {
        "above_hz": Numbers(20, 1000, FinderSettings.above_hz),
        "background_seconds": Numbers(1, 30, FinderSettings.background_seconds),
        "edge_db": Numbers(0, 60, FinderSettings.edge_db),
        "loud_db": Numbers(6, 60, FinderSettings.loud_db),
        "loud_seconds": Numbers(0.05, 2, FinderSettings.loud_seconds),
        "depth_db": Numbers(3, 100, FinderSettings.depth_db),
        "gap_seconds": Numbers(0, 1, FinderSettings.gap_seconds),
        "apart_seconds": Numbers(0.3, 10, FinderSettings.apart_seconds),
        "shadow_seconds": Numbers(0, 10, FinderSettings.shadow_seconds),
        "shadow_db": Numbers(0, 100, FinderSettings.shadow_db),
        "longest_seconds": Numbers(0.3, 5, FinderSettings.longest_seconds),
        "voicing": Numbers(0, 2, FinderSettings.voicing),
        "voiced_share": Numbers(0, 1, FinderSettings.voiced_share),
        "chew_seconds": Numbers(0, 3, FinderSettings.chew_seconds),
        "chew_db": Numbers(0, 60, FinderSettings.chew_db),
        "chews": Numbers(2, 20, FinderSettings.chews, whole=True),
    },
)
PHASE = StepDefinition(
    "swallow.phase",
    {
        "frame_seconds": Numbers(0.005, 0.1, PhaseSettings.frame_seconds),
        "shift_seconds": Numbers(0.0001, 0.01, PhaseSettings.shift_seconds),
        "quantile": Numbers(0.5, 1, PhaseSettings.quantile),
        "energy_share": Numbers(0, 1, PhaseSettings.energy_share),
        "envelope_share": Numbers(0, 1, PhaseSettings.envelope_share),
        "shortest_seconds": Numbers(0.1, 1, PhaseSettings.shortest_seconds),
    },
)
WAVELETS = StepDefinition(
    "swallow.wavelets",
    {"wavelet": Texts(("db4",), "db4"), "signal": Texts(("whole", "flow"), "whole")},
)
FLOW = StepDefinition("swallow.flow", {})
DRIFT = StepDefinition(
    "swallow.drift",
    {
        "ratio": Numbers(1e-9, 1e15),
        "log_sd": Numbers(0, 100),
        "swallows": Numbers(1, 1e9, whole=True),
    },
)
LABEL = StepDefinition(
    "swallow.label",
    {
        "labels": Texts(count=_LABELS),
        "scores": Texts(count=_LABELS),
        "least_score": Numbers(0, 1),
        "most_distance": Numbers(0, 100),
        "false_rates": Numbers(0, 1, count=_LABELS),
        "false_rate_bounds": Numbers(0, 1, count=_LABELS),
    },
    role="decision",
)

VOCABULARY = (SOUND, FIND, PHASE, WAVELETS, FLOW, DRIFT, LABEL)

Settings = TypeVar("Settings", FinderSettings, PhaseSettings)


def settings_of(kind: type[Settings], step: Step) -> Settings:
    """A step's parameters as the dataclass `kind`."""
    return kind(**{field.name: step.number(field.name) for field in fields(kind)})
