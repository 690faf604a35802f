//! Memory is counted here because libFuzzer's `-malloc_limit_mb` sees nothing without a sanitizer.

const BYTES_FOR_ANY_INPUT: u64 = 64 << 10;
/// Two bytes of TOML, `a.`, make a table, and one byte on the wire can announce a player.
const BYTES_PER_INPUT_BYTE: u64 = 1024;

/// Calls `read`, and panics if it ever holds more than 64 KiB, plus 1 KiB for each byte of the input.
pub fn in_proportion<I: AsRef<[u8]> + ?Sized, T>(input: &I, read: impl FnOnce(&I) -> T) -> T {
    let mut value = None;
    let peak = allocation_counter::measure(|| value = Some(read(input))).bytes_max;
    let size = input.as_ref().len() as u64;
    let limit = BYTES_FOR_ANY_INPUT + BYTES_PER_INPUT_BYTE * size;
    assert!(peak <= limit, "reading {size} bytes held {peak} bytes, and the limit is {limit}");
    value.expect("`measure` calls its closure")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn believe_the_length(bytes: &[u8]) -> usize {
        std::hint::black_box(Vec::<u8>::with_capacity(1 << bytes[0])).capacity()
    }

    #[test]
    fn a_small_allocation_passes() {
        assert_eq!(in_proportion(&[10][..], believe_the_length), 1024);
    }

    #[test]
    #[should_panic(expected = "reading 1 bytes held 1048576 bytes")]
    fn a_large_allocation_fails_though_it_is_freed_untouched() {
        in_proportion(&[20][..], believe_the_length);
    }
}
