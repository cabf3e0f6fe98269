from mepat.clinic.views.view import Explanation, Form, PatientView, fields_of
from tongue_test import TongueResult


class TongueView(PatientView[TongueResult]):
    title = "Tongue strength"
    picture_caption = ""

    def describe(self, values):
        if "features" in values:
            return f"a peak of {values['features']['peak']:g}"
        return f"{values['pressure']:.0f} kPa"

    def explain(self, result, bundle):
        return Explanation(self.describe(result.values), "The hardest press of the tongue.")

    def form(self, bundle):
        return Form("presses", "CSV", 10**6, fields_of("tongue", "resting_level"))

    def pictures(self, case, units, values):
        return {}

    def side_files(self, kind, case, found):
        return {f"{case.stem}.txt": f"{peak:g}".encode() for peak, _ in found}


VIEW = TongueView()
