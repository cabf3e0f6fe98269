from dataclasses import replace

from mepat.clinic.days import Entry, day_table

UNDATED = Entry(["a.csv"], None, {1: {"chews": 40}}, seconds=60, events=[(5, 35, 40)])


def rows(*entries):
    return [(row["chews"], row["copies_left_out"]) for row in day_table(entries, dict)]


def test_an_undated_recording_given_twice_is_one_row_that_names_the_copy():
    assert rows(UNDATED, UNDATED) == [(40, "a.csv")]


def test_undated_recordings_of_other_files_or_other_events_stay_apart():
    other_column = replace(UNDATED, days={1: {"chews": 9}}, events=[(5, 12, 9)])
    other_file = replace(UNDATED, inputs=["b.csv"])
    assert rows(UNDATED, other_column, other_file) == [(40, None), (9, None), (40, None)]
