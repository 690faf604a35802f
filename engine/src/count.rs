//! Counts that never wrap.

/// The most that a count can be: actions, buys, coins, tokens or a pile's size. A sum stops here.
///
/// It leaves the top bit clear, so a count fits any language's 32-bit integer and one that went below zero
/// would stand out.
pub const MAX_COUNT: u32 = i32::MAX as u32;

#[inline]
pub(crate) fn add(count: &mut u32, more: u32) {
    *count = count.saturating_add(more).min(MAX_COUNT);
}

#[inline]
pub(crate) fn of(len: usize) -> u32 {
    len.min(MAX_COUNT as usize) as u32
}
