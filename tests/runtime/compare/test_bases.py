import mepat


def meal(subject, visit, rate, source):
    values = {"mass": 3 * rate, "eating_rate": rate, "mass_from": source}
    return {"subject": subject, "visit": visit, "status": "ok", "bundle": "a" * 64, **values}


def test_rates_from_weighed_and_estimated_mass_are_not_mixed():
    lines = [
        meal("a", "before", 50, "weighed"),
        meal("a", "after", 40, "weighed"),
        meal("b", "before", 51, "weighed"),
        meal("b", "after", 90, "estimated"),
    ]
    found = mepat.compare(lines)
    changes = {name: [row["change"] for row in found[name].patients] for name in found.quantities}
    assert changes == {"mass": [-30, 117], "eating_rate": [-10]}
    assert any("an estimated mass are left out" in note for note in found.notes)


def test_the_weighed_mass_wins_a_tie():
    sources = {"a": "estimated", "b": "weighed"}
    lines = [meal(who, f"v{n}", 40 + n, sources[who]) for who in sources for n in (1, 2)]
    assert [row["subject"] for row in mepat.compare(lines)["eating_rate"].patients] == ["b"]
