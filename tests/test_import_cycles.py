"""Import-linter checks the layers; this finds a cycle between any modules, inside a layer too."""

from graphlib import TopologicalSorter

import grimp

PACKAGES = ("mepat_schema", "mepat_protocol", "mepat", "mepat_calibrations")


def test_no_module_imports_itself_through_others():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)  # with imports in functions and for types
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 100
