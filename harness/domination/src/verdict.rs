//! A check that says what it saw, in the place of an assertion.

/// On failure, what was seen.
pub(crate) type Verdict = Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($seen:tt)+) => {
        if !$holds {
            return Err(format!($($seen)+));
        }
    };
}

pub(crate) use ensure;
