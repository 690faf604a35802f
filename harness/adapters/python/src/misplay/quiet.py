"""Import `misplay.quiet` before an engine that prints while it is being imported."""

from ._stdio import claim_stdio as _claim_stdio

_claim_stdio()
