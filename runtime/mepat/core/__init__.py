"""Loading a bundle, its self-tests, and the engine that turns a case into results."""
