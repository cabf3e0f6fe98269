import numpy as np

from mepat.core.engine import units_of
from mepat.core.pipeline import Pipeline
from mepat.readers.signals import read_signal
from mepat_protocol.bundle import Recipe
from mepat_protocol.errors import Refusal
from mepat_protocol.vocabulary import StepDefinition

PEAK = StepDefinition("tongue.peak", {})
PRESSURE = StepDefinition("tongue.pressure", {}, "decision")
RECIPE = Recipe((PEAK(),), ("peak",))


class TonguePipeline(Pipeline[float]):
    name = "tongue"
    suffixes = frozenset({".csv"})
    vocabulary = (PEAK, PRESSURE)

    def feature_steps(self, recipe):
        return {"peak": PEAK.name}

    def inconsistencies(self, bundle):
        if "pressure" not in bundle.classifier.outputs:
            yield "no stage gives the score pressure."

    def read(self, case, recipe):
        return {"signal": read_signal(case["press"]).values - case.get("resting_level", 0)}

    def units(self, record, recipe):
        return [float(record["signal"].max())]

    def features(self, units, recipe):
        if units <= 0:
            raise Refusal("the bulb was never pressed.", "Check {resting_level}.", code="no-press")
        return np.array([[units]])

    def summarise(self, units, scores, bundle):
        return {"pressure": round(float(scores["pressure"][0]), 2)}

    def measure(self, case):
        return [(peak, {"features": {"peak": peak}}) for peak in units_of(self.name, case, RECIPE)]


PIPELINE = TonguePipeline()
