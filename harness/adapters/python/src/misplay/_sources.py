"""The reply to `sources`, by which `misplay diff` makes sure that each side runs its own revision's code."""

import os
import sys
from types import ModuleType


def loaded_files() -> list[str]:
    # Past the module's own hooks, since a lazy module would load at the first question.
    modules = [module for module in list(sys.modules.values()) if issubclass(type(module), ModuleType)]
    files = (object.__getattribute__(module, "__dict__").get("__file__") for module in modules)
    return sorted({os.path.abspath(file) for file in files if isinstance(file, str)})
