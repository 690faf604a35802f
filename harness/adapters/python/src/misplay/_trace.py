"""What misplay is told of an exception."""

import os


def trace_of(error: BaseException) -> str:
    """The traceback without the library's frames on the way to the engine, which only bury the engine's."""
    import traceback  # Slow to import, and most runs meet no crash.

    trace = traceback.TracebackException.from_exception(error)
    plumbing = (os.path.dirname(__file__), os.path.join(os.path.dirname(traceback.__file__), "asyncio"))
    trace.stack[:-1] = [it for it in trace.stack[:-1] if os.path.dirname(it.filename) not in plumbing]
    return "".join(trace.format())
