"""Run a calibrated test of chewing or swallowing from its bundle.

    import mepat
    [result] = mepat.load("blue.mepat.xml").run("scan.jpg", strokes=20)

This is research software, not a certified medical device.
"""

import lazy_loader

# The names stand in __init__.pyi. Each is imported when first used, so a command starts quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
