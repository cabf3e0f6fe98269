"""Chewing: bouts, chews and eating episodes in the recording of a jaw sensor."""
