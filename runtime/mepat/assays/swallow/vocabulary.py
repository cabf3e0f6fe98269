"""The steps that a swallow bundle may name. spec/swallow.md defines each, in s, Hz and dB."""

from dataclasses import replace

from mepat_protocol.vocabulary import Numbers, StepDefinition, Texts

RATE = 4000
MOST_LABELS = 12
UNCERTAIN = "uncertain"
UNLIKE = "unlike the calibration"  # a swallow's doubt, and a day's reading
OTHER = "other"  # in a sheet, a sound that is no swallow; in a bundle, the score for being one
DISTANCE = "distance"  # the score that says how unlike the calibration's swallows one is
POINTS = "find.points"  # the feature that says how much it sounds like any swallow

_LABELS = (2, MOST_LABELS)

SOUND = StepDefinition("swallow.sound", {"rate": Numbers(RATE, RATE, RATE)})
FIND_1 = StepDefinition(
    "swallow.find",
    {
        "above_hz": Numbers(20, 1000, 125),
        "background_seconds": Numbers(1, 30, 5),
        "edge_db": Numbers(0, 60, 6),
        "loud_db": Numbers(6, 60, 14),
        "loud_seconds": Numbers(0.05, 2, 0.12),
        "depth_db": Numbers(3, 100, 25),
        "gap_seconds": Numbers(0, 1, 0.15),
        "apart_seconds": Numbers(0.3, 10, 0.8),
        "shadow_seconds": Numbers(0, 10, 1.5),
        "shadow_db": Numbers(0, 100, 6),
        "longest_seconds": Numbers(0.3, 5, 2.5),
        "voicing": Numbers(0, 2, 0.45),
        "voiced_share": Numbers(0, 1, 0.15),
        "chew_seconds": Numbers(0, 3, 1),
        "chew_db": Numbers(0, 60, 8),
        "chews": Numbers(2, 20, 4, whole=True),
    },
)
FIND = StepDefinition(
    "swallow.find",
    {
        **FIND_1.parameters,
        "loud_seconds": Numbers(0.06, 2, 0.12),
        "apart_seconds": Numbers(0.3, 10, 0.6),
        "shadow_db": Numbers(0, 100, 15),
        "longest_seconds": Numbers(0.3, 5, 1.4),
        "chew_mean_seconds": Numbers(0, 3, 0.9),
        "valley_db": Numbers(0, 100, 10),
        "uneven_db": Numbers(0, 100, 2.3),
        "friction_db": Numbers(0, 100, 1.6),
        "friction_share": Numbers(0, 1, 0.1),
        "repetition": Numbers(0, 1, 0.8),
        "rise_seconds": Numbers(0.01, 5, 0.16),
        "brief_seconds": Numbers(0, 5, 0.7),
        "spread_seconds": Numbers(0.01, 100, 0.16),
        "mean_voicing": Numbers(0, 2, 0.2),
        "hiss_db": Numbers(-100, 100, -9),
        "rumble_db": Numbers(-100, 100, -18),
        "least_points": Numbers(-100, 100, -4.25),
        "beside_seconds": Numbers(0, 5, 0.6),
        "beside_db": Numbers(-100, 100, 6),
        "clipped_share": Numbers(0, 1, 0.08),
    },
    version=2,
    since="1.1",
)
PHASE = StepDefinition(
    "swallow.phase",
    {
        "frame_seconds": Numbers(0.005, 0.1, 0.02),
        "shift_seconds": Numbers(0.0001, 0.01, 0.0002),
        "quantile": Numbers(0.5, 1, 0.75),
        "energy_share": Numbers(0, 1, 0.1),
        "envelope_share": Numbers(0, 1, 0.1),
        "shortest_seconds": Numbers(0.1, 1, 0.256),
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
LABEL_1 = StepDefinition(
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
LABEL = StepDefinition(
    "swallow.label",
    {
        **{
            name: replace(kind, count=(1, MOST_LABELS)) if kind.count == _LABELS else kind
            for name, kind in LABEL_1.parameters.items()
        },
        "most_other": Numbers(0, 1, 1),
    },
    role="decision",
    version=2,
    since="1.1",
)

VOCABULARY = (SOUND, FIND_1, FIND, PHASE, WAVELETS, FLOW, DRIFT, LABEL_1, LABEL)
