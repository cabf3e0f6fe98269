"""Coverage-guided fuzzing of the loader. Not part of CI.

pip install atheris && mkdir corpus
for round in $(seq 10); do python tests/conformance/fuzz.py corpus -max_total_time=120; done

It goes in rounds because a long run's own memory would grow into the cap of 1 GB.
"""

import random
import sys

import atheris

with atheris.instrument_imports(include=["mepat", "mepat_protocol"]):
    import mutations

    for test in mutations.built_in_tests():
        mutations.pipeline_of(test)


def mutate(data, most_bytes, seed):
    """Blind changes rarely get past the XML parser, so most are made in the tree."""
    rng = random.Random(seed)
    if rng.random() < 0.15:
        return atheris.Mutate(data, most_bytes)
    changes = [mutations.element, mutations.attribute, mutations.model, mutations.trees] * 3
    try:
        root = mutations.etree.fromstring(data)
        rng.choice([*changes, mutations.parameters, mutations.array])(root, rng)
    except Exception:  # too broken to change in this way, or without trees
        return rng.choice(mutations.VALID)
    return mutations.etree.tostring(root)[:most_bytes]


if __name__ == "__main__":
    caps = ["-timeout=10", "-rss_limit_mb=1000", "-max_len=1000000"]
    arguments = [*sys.argv, str(mutations.CONFORMANCE / "valid"), *caps]
    atheris.Setup(arguments, mutations.outcome, custom_mutator=mutate)
    atheris.Fuzz()
