"""Results and bundles in the forms that other systems and papers take."""
