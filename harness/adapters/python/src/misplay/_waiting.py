"""Lets any callback be `async`. asyncio is imported only for one that is, since that is slow."""

import atexit
import contextlib
import functools
import warnings
from collections.abc import AsyncGenerator, AsyncIterable, Awaitable, Iterable
from itertools import islice
from types import GeneratorType
from typing import TYPE_CHECKING, TypeVar, cast

from ._adapter import Items, Unusable

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

T = TypeVar("T")


def wait(result: Awaitable[T] | T) -> T:
    """What a callback returned, awaited if need be.

    The loop runs only meanwhile, so a plain callback may still call `asyncio.run`.
    """
    kind: type = type(result)
    if not _is_awaitable(kind):
        return result  # type: ignore[return-value]
    return _loop().run_until_complete(cast("Awaitable[T]", result))


# Asked of the type, since a state may answer for any attribute.
@functools.lru_cache(maxsize=1024)
def _is_awaitable(kind: type) -> bool:
    return hasattr(kind, "__await__")


def collect(result: Items[T], most: int | None = None) -> list[T]:
    """The items that a callback returned or yields, or the first `most` of them."""
    if type(result) is list:
        return result[:most]
    if type(result) is GeneratorType:
        return list(islice(result, most))
    if hasattr(type(result), "__aiter__") and not hasattr(type(result), "__iter__"):
        return wait(_drain(cast("AsyncIterable[T]", result), most))
    return list(islice(wait(cast("Iterable[T]", result)), most))


async def _drain(items: AsyncIterable[T], most: int | None) -> list[T]:
    drained = []
    async for item in items:
        drained.append(item)
        if len(drained) == most:
            break
    if isinstance(items, AsyncGenerator):
        await items.aclose()
    return drained


@functools.cache
def _loop() -> "AbstractEventLoop":
    import asyncio

    loop = None
    # The engine may have made tasks or futures on the thread's loop already.
    with warnings.catch_warnings(), contextlib.suppress(RuntimeError):
        warnings.simplefilter("ignore", DeprecationWarning)
        loop = asyncio.get_event_loop()
    if loop is None or loop.is_closed():
        loop = asyncio.new_event_loop()
        asyncio.set_event_loop(loop)
    if loop.is_running():
        raise Unusable("`serve` runs `async` callbacks itself, so call it outside any event loop")
    atexit.register(loop.close)
    return loop
