//! Tables and figures, as the docs show them.

pub(crate) fn table(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: String = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("| {} |\n|{}\n{rows}\n", head.join(" | "), " --- |".repeat(head.len()))
}

/// Three significant digits at most, since no measurement here is better than that.
pub(crate) fn figure(value: f64) -> String {
    let rounded = format!("{value:.2e}").parse::<f64>().unwrap_or(value).to_string();
    if rounded.contains('.') {
        return rounded;
    }
    let groups: Vec<_> = rounded.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

pub(crate) fn time(seconds: f64) -> String {
    if seconds < 1.0 { format!("{} ms", figure(seconds * 1e3)) } else { format!("{} s", figure(seconds)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_keep_three_digits() {
        let figures = [0.012_345, 2.5, 3.0, 999.9, 1_234_567.0].map(figure);
        assert_eq!(figures, ["0.0123", "2.5", "3", "1,000", "1,230,000"]);
        assert_eq!([0.001_5, 12.34].map(time), ["1.5 ms", "12.3 s"]);
    }
}
