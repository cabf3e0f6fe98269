"""The steps that a chewing bundle may name. spec/chewing.md defines each; times are seconds."""

from dataclasses import replace

from mepat_protocol.vocabulary import Numbers, StepDefinition, Texts

_PERIODS = Numbers(0.2, 3, (0.35, 1.8), count=(2, 2), rising=True)
_OCTAVE_COST = Numbers(0, 1, 0.03)
SELF_TEST_SECONDS = 1200  # of all self-tests together; the ranges below bound the cost of a second
MOST_CHANNELS = 12

DROPOUTS = StepDefinition(
    "chewing.dropouts",
    {
        "neighbours": Numbers(2, 16, 4, whole=True),
        "past_neighbours": Numbers(0, 100, 4),
        "past_all": Numbers(0, 100, 0.25),
        "longest": Numbers(0, 5, 1),
    },
    since="1.1",
)
USABLE = StepDefinition(
    "chewing.usable",
    {
        "slowest_rate": Numbers(10, 1000, 15),
        "shortest": Numbers(5, 600, 10),
        "flat": Numbers(1, 600, 5),
        "clip_window": Numbers(1, 60, 2),
        "clip_share": Numbers(0.1, 1, 0.15),
    },
)
WAVEFORM = StepDefinition(
    "chewing.waveform",
    {"kind": Texts(("movement", "envelope"), "movement"), "contrast": Numbers(0, 1e6, 10)},
    since="1.1",
)
RESAMPLE = StepDefinition("chewing.resample", {"rate": Numbers(20, 100, 20, whole=True)})
BASELINE = StepDefinition(
    "chewing.baseline",
    {"cutoff": Numbers(0.1, 1, 0.56), "reach": Numbers(1, 5, 4)},
    since="1.1",
)
CHANNELS = StepDefinition(
    "chewing.channels",
    {
        "columns": Texts(default="1", count=(1, MOST_CHANNELS)),
        "band": Numbers(0.01, 5, (0.06, 0.25, 3), count=(3, 3), rising=True),
        "window": Numbers(1, 600, 6),
    },
    since="1.1",
)
FIRST_ACTIVITY = StepDefinition(
    "chewing.activity",
    {
        "frame": Numbers(0.25, 2, 0.5),
        "band": Numbers(0.01, 2, (0.04, 0.32), count=(2, 2), rising=True),
        "window": Numbers(0.1, 10, 1),
        "nearby": Numbers(1, 600, 60),
        "ratio": Numbers(0, 1000, 4),
        "margin": Numbers(0, 60, 2),
    },
)
ACTIVITY = replace(
    FIRST_ACTIVITY,
    parameters={
        **FIRST_ACTIVITY.parameters,
        "periods": _PERIODS,
        "windows": Numbers(1, 60, (2.5, 10), count=(2, 2), rising=True),
        "rhythm": Numbers(0, 1, 0.42),
        "evenness": Numbers(0, 1, 0.45),
        "section": Numbers(10, 600, 60),
    },
    version=2,
    since="1.1",
)
FIRST_RHYTHM = StepDefinition(
    "chewing.rhythm",
    {
        "bands": Numbers(0.01, 2, (0.04, 0.08, 0.16, 0.32, 0.64), count=(5, 5), rising=True),
        "gain": Numbers(0.1, 5, 0.5),
        "periods": _PERIODS,
        "octave_cost": _OCTAVE_COST,
        "windows": Numbers(0.25, 20, (1, 2.5, 7), count=(3, 3), rising=True),
        "references": Numbers(1, 60, (6, 25), count=(2, 2), rising=True),
    },
)
RHYTHM = replace(FIRST_RHYTHM, version=2, since="1.1")
EPOCHS = StepDefinition(
    "chewing.epochs",
    {
        "seconds": Numbers(15, 120, 30, whole=True),
        "lag": Numbers(0, 2, 1, whole=True),
        "band": Numbers(0.1, 9, (1.25, 2.5), count=(2, 2), rising=True),
        "order": Numbers(1, 8, 4, whole=True),
        "settling": Numbers(0, 30, 10),
        "bins": Numbers(2, 1024, 32, whole=True),
    },
)
CHEWS = StepDefinition(
    "chewing.chews",
    {
        "band": Numbers(0.01, 2, (0.04, 0.5), count=(2, 2), rising=True),
        "periods": _PERIODS,
        "octave_cost": _OCTAVE_COST,
        "cycle_band": Numbers(0.05, 1, (0.18, 0.5), count=(2, 2), rising=True),
        "apart": Numbers(0.1, 1, 0.55),
        "reach": Numbers(0, 1, 0),
    },
)
EPISODES = StepDefinition("chewing.episodes", {"apart": Numbers(1, 7200, 300)})

FIRST_BOUTS = StepDefinition(
    "chewing.bouts",
    {
        "threshold": Numbers(0, 1, 0.6),
        "veto": Numbers(0, 1, 0.2),
        "veto_window": Numbers(0.1, 60, 2),
        "character": Numbers(0, 1, (0.25, 0.9), count=(2, 2), rising=True),
        "company": Numbers(0, 600, 20),
        "sure_seconds": Numbers(0, 600, 4),
        "shortest_pause": Numbers(0, 10, 0.6),
        "shortest_bout": Numbers(1, 60, 2),
    },
    role="decision",
)
BOUTS = replace(
    FIRST_BOUTS,
    parameters={
        **FIRST_BOUTS.parameters,
        "veto": Numbers(0, 1, 0.1),
        "character": Numbers(0, 1, (0.2, 0.8), count=(2, 2), rising=True),
        "sure_seconds": Numbers(0, 600, 1),
        "plain_seconds": Numbers(0, 600, 3),
        "usual_bout": Numbers(1, 600, 10),
        "ends": Numbers(0, 1, 0.5),
        "unclear": Numbers(0, 1, 0.4),
        "unclear_seconds": Numbers(1, 3600, 40),
        "filling": Numbers(0, 1, 0.75),
        "second_look": Numbers(1, 600, 15),
        "longest_lag": Numbers(0.2, 3, 1.8),
        "unlike": Numbers(0, 2, 0.15),
        "power_ratio": Numbers(1, 1000, 4),
        "swell_periods": Numbers(0.5, 5, (1, 1.75, 2.8), count=(3, 3), rising=True),
        "swell_cutoff": Numbers(0.1, 1, 0.7),
        "swell_share": Numbers(0, 1, 0.015),
        "swell_rhythm": Numbers(0, 1, 0.6),
        "unclear_share": Numbers(0, 100, 0.25),
        "visit": Numbers(0, 86_400, 3600),
        "day_share": Numbers(0, 1, 0.1),
    },
    version=2,
    since="1.1",
)
MARGIN = StepDefinition("chewing.margin", {"threshold": Numbers(-1000, 1000, 0)}, role="decision")

SENSOR = StepDefinition(
    "chewing.sensor",
    {
        "clutter": Numbers(-4, 100, 100),
        "share": Numbers(0, 1, 0.5),
        "rhythm": Numbers(0, 1, 0.5),
        "steadiness": Numbers(0, 1, 0.35),
        "frames": Numbers(1, 10_000, 40, whole=True),
        "steady_share": Numbers(0, 1, 0.03),
    },
    role="domain",
    since="1.1",
)

PREPARING = (DROPOUTS, USABLE, WAVEFORM, RESAMPLE, BASELINE, CHANNELS)  # in their order
VOCABULARY = (
    *PREPARING,
    *(FIRST_ACTIVITY, ACTIVITY, FIRST_RHYTHM, RHYTHM),
    *(EPOCHS, CHEWS, EPISODES, FIRST_BOUTS, BOUTS, MARGIN, SENSOR),
)
