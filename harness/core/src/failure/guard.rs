//! Turns a panic in the code under test into a value, without printing it.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::{Failure, Kind, Stop};
use crate::text;

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static PANICKED_AT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs code of a model or an engine, named by `who`. A panic, or trouble with an outside program, comes
/// back as a [`Stop`]. Panics elsewhere are still printed as usual.
#[inline]
pub fn guard<T>(who: &str, work: impl FnOnce() -> T) -> Result<T, Stop> {
    static HOOK: Once = Once::new();
    HOOK.call_once(install_hook);
    let outer = GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.replace(outer);
    result.map_err(|payload| explain(who, payload))
}

/// Runs code that says what the game must do. A panic there is no fault of a side, and comes back as its place and message.
pub(crate) fn trace_of<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    guard("rule", work)
        .map_err(|stop| if let Stop::Failed(panic) = stop { panic.detail } else { stop.to_string() })
}

/// Unwinds to the nearest [`guard`]. A program that dies is to misplay what a panic is, and treating it as
/// one keeps input and output errors out of the traits that games implement.
pub(crate) fn raise(stop: Stop) -> ! {
    panic::resume_unwind(Box::new(stop))
}

fn install_hook() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if GUARDED.get() {
            PANICKED_AT.set(info.location().map(ToString::to_string).unwrap_or_default());
        } else {
            previous(info);
        }
    }));
}

#[cold]
fn explain(who: &str, payload: Box<dyn Any + Send>) -> Stop {
    let payload = match payload.downcast::<Stop>() {
        Ok(stop) => return *stop,
        Err(payload) => payload,
    };
    let message = payload.downcast_ref::<String>().map(String::as_str);
    let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    let place = PANICKED_AT.take();
    let headline = text::shorten(message.lines().next().unwrap_or_default(), 120);
    let file = place.rsplit(['/', '\\']).next().and_then(|name| name.split(':').next()).unwrap_or_default();
    Failure::new(Kind::Crash, format!("the {who} panicked: {headline}"))
        .detail(format!("at {place}\n{message}"))
        .cause(format!("{who} {file}: {}", text::gist(&headline, |_| false)))
        .site(place)
        .into()
}
