from mepat.core.glossary import Definition, Glossary

ERROR = Definition(
    "Average error", "kPa", "lower", 1, "it was off by {} on average", term="mean absolute error"
)
GLOSSARY = Glossary({"mae": ERROR}, ("mae",), {})
