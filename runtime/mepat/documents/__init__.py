"""Sections, tables, plots and HTML pages, and a bundle described in them."""
