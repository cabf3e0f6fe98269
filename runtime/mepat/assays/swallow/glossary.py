"""The swallow test's figures of performance, in words."""

from mepat.core.glossary import Definition, Glossary

GLOSSARY = Glossary(
    {
        "accuracy": Definition(
            "Swallows given the right label",
            "%",
            "higher",
            clause="{} of swallows got the right label",
            term="an accuracy",
        ),
        "lowest_class_accuracy": Definition(
            "Swallows of the hardest kind given the right label",
            "%",
            "higher",
            clause="for the hardest kind it was {}",
            term="an accuracy in the worst class",
        ),
        "other_sounds_labelled": Definition(
            "Other sounds wrongly given a swallow's label",
            "%",
            "lower",
            clause="it wrongly gave a swallow's label to {} of other sounds",
        ),
        "answered": Definition('Swallows given a label, and not "uncertain"', "%", "higher"),
        "accuracy_when_answered": Definition("Labels given that were right", "%", "higher"),
        "false_rate": Definition("Other swallows wrongly given this label", "%", "lower", 1),
    },
    ("accuracy",),
    {"ann_alone": "the paper's first network alone", "pnn_alone": "its second network alone"},
)
