from mepat.clinic.views.outcomes import Outcomes, Quantity

OUTCOMES = Outcomes(
    "Tongue strength",
    (Quantity("pressure", "Tongue pressure", "kPa", "kPa"),),
    lambda bundle: "A line turned the sensor's peak into kPa.",
)
