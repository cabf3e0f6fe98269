"""The bundle format: its objects, reading, writing, rules and signatures."""
