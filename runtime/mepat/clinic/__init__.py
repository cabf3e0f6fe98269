"""What people read and keep: views, reports, comparisons, exports and the page."""
