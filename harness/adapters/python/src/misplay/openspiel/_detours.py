"""Undo, reload and copy, by OpenSpiel's own methods."""

import re
from dataclasses import replace

import pyspiel

from .._adapter import Unsupported
from ._errors import is_not_offered
from ._table import Table

# The two checks with which `State::Serialize` begins.
_DEFAULT_CANNOT_HOLD = re.compile(r"!= GameType::(ChanceMode::kSampledStochastic|Dynamics::kMeanField)")


def undo(table: Table) -> Table:
    record = table.record
    if record.before is None:
        raise Unsupported("nothing was played")
    if not record.sealed:
        if record.applied is None:
            raise Unsupported("`undo_action` takes back only one player's action")
        table.call_if_offered("undo_action", *record.applied)
        if "undo_action" in table.lacks:
            raise Unsupported("the game has no `undo_action`")
    return replace(table, record=record.before)


def copy(table: Table) -> Table:
    # The game may go on with this very table, after plays on the clone that might have changed its state.
    table.forget()
    return replace(table, state=table.state.clone())


def reload_state(table: Table) -> Table:
    return replace(table, state=table.game.deserialize_state(table.state.serialize()))


def reload_game_and_state(table: Table) -> Table:
    """As `pickle` does."""
    saved = pyspiel.serialize_game_and_state(table.game, table.state)
    game, state = pyspiel.deserialize_game_and_state(saved)
    return replace(table, game=game, state=state)


def reload_if_offered(table: Table) -> Table:
    """For the games that OpenSpiel's default, a list of actions, cannot hold. They may have no other."""
    try:
        pyspiel.serialize_game_and_state(table.game, table.state)
    except (pyspiel.SpielError, NotImplementedError) as error:
        if is_not_offered(error) or _DEFAULT_CANNOT_HOLD.search(str(error)):
            raise Unsupported("the game cannot be serialized") from None
        raise
    return reload_game_and_state(table)
