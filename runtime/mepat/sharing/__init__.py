"""Passing bundles between labs and clinics: signing, catalogues, differences and conformance."""
