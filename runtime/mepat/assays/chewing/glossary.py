"""The chewing test's figures of performance, in words."""

from mepat.core.glossary import Definition, Glossary

GLOSSARY = Glossary(
    {
        "count_error": Definition(
            "Average error of the count of chews",
            "%",
            "lower",
            1,
            clause="the count of chews was off by {} on average",
            term="a mean absolute error of the chew count",
        ),
        "count_bias": Definition("Average over- or undercount of chews", "%", "nearer 0", 1),
        "balanced_accuracy": Definition(
            "Chewing and not chewing told apart, where chance is 50%",
            "%",
            "higher",
            1,
            clause="it told chewing from not chewing {} of the time",
            term="a balanced accuracy on 5 s epochs",
        ),
        "false_chews_per_hour": Definition(
            "Chews wrongly counted while not eating",
            "an hour",
            "lower",
            clause="the false chews while nobody ate came to {}",
        ),
        "sensitivity": Definition("Chewing time that was found", "%", "higher", 1),
        "specificity": Definition("Other time rightly left alone", "%", "higher", 1),
        "f1": Definition(
            "Overlap of found and coded chewing, from 0 to 1", "", "higher", 2, term="an F1 score"
        ),
        "edge_error_seconds": Definition("Typical error of a bout's start or end", "s", "lower", 1),
        "balanced_accuracy_30s": Definition(
            "Chewing and not chewing told apart, in half minutes", "%", "higher", 1
        ),
        "paper_accuracy_30s": Definition(
            "Accuracy as the paper reckons it, in half minutes", "%", "higher", 1
        ),
        "paper_accuracy_30s_by_person": Definition(
            "Accuracy as the paper reckons it, averaged over people", "%", "higher", 1
        ),
    },
    ("count_error", "balanced_accuracy", "f1"),
    {},
)
