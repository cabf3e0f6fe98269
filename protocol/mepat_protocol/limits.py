"""Every limit on a bundle, each well above real use. Parameters have theirs in the vocabulary."""

BUNDLE_BYTES = 32_000_000
ELEMENTS = 50_000
FEATURES = 2048

MODEL_BYTES = 7_000_000  # as base64 this stays under the 10 MB that XML parsers take in one node
MODEL_NODES = 1000
TENSOR_COLUMNS = 8192
CASCADE_COLUMNS = 100_000  # summed over every tensor that the stages compute
CASCADE_PRODUCTS = 5_000_000  # multiplications in MatMul for one unit
CASCADE_SPLITS = 400_000  # in all the trees of the stages
TREE_DEPTH = 128  # splits from a root to a leaf

SELF_TEST_BYTES = 1_000_000  # the arrays of all self-tests together
SELF_TEST_UNITS = 1000  # the units of all self-tests together
ARRAY_DIMENSIONS = 4
TOLERANCE = 0.05  # a looser self-test would prove nothing
