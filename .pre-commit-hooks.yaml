- id: mepat-validate
  name: Validate MEPAT bundles
  description: Makes the checks that `mepat run` makes.
  entry: mepat validate
  language: python
  files: \.mepat\.xml$
