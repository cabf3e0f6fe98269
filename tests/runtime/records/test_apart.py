"""No sequence of actions puts two patients' files in one result or one table by day."""

import io
import random
from collections import Counter
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import numpy as np
import pytest
import soundfile

from mepat import MepatError, Records
from mepat.clinic.days import Entry, day_totals
from mepat.clinic.records.store import Question

SUITE = Path(__file__).parents[3] / "spec" / "conformance"
PEOPLE = ["Ann", "Bob", "Cy", None]


def sound(seed, seconds=1.5):
    file = io.BytesIO()
    noise = np.random.default_rng(seed).normal(0, 0.01, int(8000 * seconds))
    soundfile.write(file, noise, 8000, format="WAV")
    return file


def coded(seed):
    return io.BytesIO(f"start,end,label\n1,2,bite\n3,{9 + seed},chew\n".encode())


def files(*names):
    made = {"wav": sound, "csv": coded}
    return [(name, made[name[-3:]](sum(name.encode()))) for name in names]


class Clinic:
    """Acts at random, and notes apart from the records whose it said each file was."""

    def __init__(self, records, meal, swallow, seed):
        self.records, self.meal, self.swallow = records, meal, swallow
        self.rng, self.said, self.done = random.Random(seed), {}, Counter()

    def some(self, count, under=None):
        cases = self.records.cases.get(self.records.cases.ids())
        cases = [each for each in cases if not under or (each.under, len(each.files)) == (under, 1)]
        return self.rng.sample(cases, min(count, len(cases)))

    def say(self, cases, patient):
        self.said |= {file.content_id: patient for case in cases for file in case.files}

    def add(self):
        rng, patient = self.rng, self.rng.choice(PEOPLE)
        meals = rng.sample(["lunch.wav", "lunch.csv", "tea.wav", "tea.csv"], rng.randint(1, 3))
        under, names = rng.choice([(self.meal, meals), (self.swallow, ["2026-04-01.wav"])])
        seed = len(self.said) + 1
        new = [(n, (sound if "wav" in n else coded)(seed + at)) for at, n in enumerate(names)]
        self.say(
            self.records.cases.get(self.records.cases.add(under, new, patient=patient)), patient
        )

    def name(self):
        cases, patient = self.some(self.rng.randint(1, 3)), self.rng.choice(PEOPLE)
        self.records.cases.edit([each.id for each in cases], {"patient": patient}, sure=True)
        self.say(cases, patient)

    def pair(self):
        cases, sure = self.some(self.rng.choice([2, 2, 2, 4]), self.meal), self.rng.random() < 0.5
        self.records.pairing.pair([each.id for each in cases], sure=sure)
        for pair in zip(cases[::2], cases[1::2], strict=True):
            named = {self.said[each.files[0].content_id] for each in pair} - {None}
            assert named or sure or pair[0].arrival == pair[1].arrival
            if sure and len(named) == 1:  # the user has said that the other is theirs too
                self.say(pair, named.pop())

    def separate(self):
        for case in self.some(1):
            self.records.pairing.separate(case.id)

    def remove(self):
        self.records.cases.remove([each.id for each in self.some(1)])

    def restore(self):
        self.records.cases.restore(self.records.cases.ids(removed=True)[:1])

    def delete(self):
        for patient in self.records.patients.find()[: self.rng.random() < 0.3]:
            self.records.patients.delete(patient.id)

    def step(self):
        usual = [self.add, self.name, self.pair, self.pair]
        action = self.rng.choice(
            [*usual * 2, self.separate, self.remove, self.restore, self.delete]
        )
        with suppress(MepatError):
            action()
            self.done[action.__name__] += 1

    def check(self):
        ids, recordings = self.records.cases.ids(), Counter()
        for case, _, results in self.records.finished(ids):
            [owner] = {self.said[file.content_id] for file in case.files}
            assert {each.subject for each in results} == {owner}
            recordings[owner] += case.under == self.swallow
        tables = self.records.by_day(ids)
        assert len(tables.left_out) == recordings.pop(None, 0)
        found = {row["subject"]: row["recordings"] + row["refused"] for row in tables.rows}
        assert found == +recordings


@pytest.mark.parametrize("seed", range(4))
def test_random_actions_keep_patients_apart(demos, seed):
    with Records() as records:
        kept = [records.bundles.add(demos(t) / f"{t}.mepat.xml") for t in ("meal", "swallow")]
        clinic = Clinic(records, *kept, seed)
        for _ in range(100):
            clinic.step()
            clinic.check()
        assert min(clinic.done[name] for name in ("add", "name", "pair")) > 1


@pytest.fixture
def meal(records, demos):
    return records.bundles.add(demos("meal") / "meal.mepat.xml")


def test_only_files_of_one_drop_and_folder_pair_by_name(records, meal):
    added = files("ann/lunch.wav", "bob/lunch.csv", "tea.csv", "tea.wav", "lunch.wav")
    ids = records.cases.add(meal, added) + records.cases.add(meal, files("lunch.csv"))
    names = ["ann/lunch.wav", "bob/lunch.csv", "tea.wav + tea.csv", "lunch.wav", "lunch.csv"]
    assert [each.name for each in records.cases.get(ids)] == names
    for pair, why in ((ids[:2], "different folders"), (ids[3:], "at different times")):
        with pytest.raises(Question, match=why):
            records.pairing.pair(pair)


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (["a.wav", "b.wav"], "both are recordings"),
        (["a.csv", "b.csv"], "both are annotations"),
        (["meal5 events.csv", "meal6.wav", "meal6 events.csv", "meal7.wav"], "different meals"),
        (["a.wav", "b.csv", "c.wav"], "odd number"),
    ],
)
def test_some_pairs_are_refused_however_sure_the_user_is(records, meal, names, why):
    ids = records.cases.add(meal, files(*names), patient="Ann")
    with pytest.raises(MepatError, match=why):
        records.pairing.pair(ids, sure=True)
    assert records.cases.ids() == ids


def test_a_name_for_many_rows_takes_no_other_patients_unasked(records, meal):
    ids = records.cases.add(meal, files("a.csv"), patient="Ann")
    ids += records.cases.add(meal, files("b.csv"))
    with pytest.raises(Question, match="belong to Ann"):
        records.cases.edit(ids, {"patient": "Bob"})
    assert [each.patient for each in records.cases.get(ids)] == ["Ann", None]
    records.cases.edit(ids, {"patient": " ann"})
    records.cases.edit(ids, {"patient": "Bob"})
    assert [each.patient for each in records.cases.get(ids)] == ["Bob", "Bob"]


def test_a_row_that_asks_whose_it_is_stays_on_the_worklist(records, meal):
    both = io.BytesIO(b"subject,start,end,label\nAnn,1,2,bite\nBob,1,2,bite\n")
    ids = records.cases.add(meal, [("both.csv", both), *files("a.csv")], patient="Ann")
    records.runner.run()
    assert (records.cases.file_away(), records.cases.ids()) == (1, ids[:1])


def test_dates_are_a_files_own_and_a_table_says_what_it_leaves_out(records, demos):
    swallow = records.bundles.add(demos("swallow") / "swallow.mepat.xml")
    added = files("2026-04-01.wav", "2026/04/02/a.wav", "undated.wav", "06-04-2026.wav")
    ids = records.cases.add(swallow, added, patient="Ann", date="2026-04-03")
    tables = records.by_day(ids)
    assert [(row["day"], row["recordings"]) for row in tables.rows] == [
        (f"2026-04-0{day}", 1) for day in (1, 2, 3)
    ]
    assert ["the day or the month first" in each for each in tables.left_out] == [True]
    with pytest.raises(Question, match="2 different dates"):
        records.cases.edit(ids, {"date": "2026-04-05"})

    added = [(f"2026-04-01_0800{s}.wav", sound(int(s), 70)) for s in ("00", "01")]
    tables = records.by_day(ids[:1] + records.cases.add(swallow, added, patient="Bob"))
    assert [row["subject"] for row in tables.rows] == ["Ann"]
    assert ["Bob: No table by day" in each for each in tables.left_out] == [True]


@pytest.mark.parametrize(
    ("bundle", "column"), [("chewing-default", "chews"), ("meal-default-detector", "wear_seconds")]
)
def test_a_typed_date_places_a_recording_with_no_clock(records, bundle, column):
    under = records.bundles.add(SUITE / "valid" / f"{bundle}.mepat.xml")
    samples, rate = soundfile.read(SUITE / "inputs" / "jaw.wav")
    ids = []
    for cut, patient, day in ((0, "Ann", 1), (1, "Ann", 1), (2, "Ann", 3), (3, "Bob", 1)):
        soundfile.write(file := io.BytesIO(), samples[cut * rate :], rate, "FLOAT", format="WAV")
        ids += (added := records.cases.add(under, [("jaw.wav", file)], patient=patient))
        records.cases.edit(added, {"date": f"2026-04-0{day}"})
    one, two, three, four = (records.by_day([each]).rows[0][column] for each in ids)
    assert [(row["subject"], row["day"], row[column]) for row in records.by_day(ids).rows] == [
        ("Ann", "2026-04-01", pytest.approx(one + two)),
        ("Ann", "2026-04-03", three),
        ("Bob", "2026-04-01", four),
    ]


def test_two_whole_days_do_not_become_one_and_only_an_unset_clock_gives_way():
    def day(name, seconds, started=None):
        return Entry([name], "Ann", {1: {}}, started, seconds).on_date("2026-04-01")

    with pytest.raises(MepatError, match="a and b are dated 2026-04-01, and together last longer"):
        day_totals([day("a", 80_000), day("b", 70_000)])
    assert [*day("a", 9, datetime(1970, 1, 1)).days] == ["2026-04-01"]
    assert [*day("a", 9, datetime(2026, 1, 1)).days] == [1]
