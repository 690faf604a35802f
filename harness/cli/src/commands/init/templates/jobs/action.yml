name: Install misplay
description: Installs misplay and what the game needs, for the workflows misplay and misplay-nightly

{inputs}runs:
  using: composite
  steps:
