"""A rope that snaps after 60 digs, unless a reload has made it forget its wear."""

from misplay import Adapter, serve

serve(
    Adapter(
        game="rope",
        start=lambda _: {"left": 60},
        play=lambda rope, _: {"left": rope["left"] - 1},
        plays=lambda _: ["dig"],
        view=lambda rope: {"snapped": rope["left"] <= 0},
        reload=lambda _: {"left": 61},
    )
)
