"""The meal test: grams and kilocalories from bites, chews, swallows and a jaw sensor."""
