"""Passing bundles between labs and clinics: keys, signatures, catalogues and differences."""
