"""Import `misplay.quiet` before an engine that reads or prints while it is being imported."""

from ._channel import claim_stdio as _claim_stdio

_claim_stdio()
