"""Reports which lines ran, for `misplay check --cover`."""
