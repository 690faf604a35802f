//! Command lines, as this system's shells write them.

/// `None` if a quote is not closed. On Windows a backslash is part of a path, and only double quotes group.
pub fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { Some(winsplit::split(command)) } else { shlex::split(command) }
}

/// The words as one line, to be typed or given as a program's command.
pub fn join<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    if cfg!(windows) {
        words.into_iter().map(quoted_for_windows).collect::<Vec<_>>().join(" ")
    } else {
        shlex::try_join(words).unwrap_or_default()
    }
}

/// Double quotes, with inner ones doubled, are what `cmd` and PowerShell have in common.
fn quoted_for_windows(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./\\:=+".contains(c)) {
        return word.to_owned();
    }
    // Only before a quote does a backslash escape anything.
    let part = |part: &str| format!("\"{part}{}\"", &part[part.trim_end_matches('\\').len()..]);
    word.split('"').map(part).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = winsplit::split(r#""C:\Program Files\Python312\python.exe" src\a.py C:\O'Neil"#);
        assert_eq!(words, [r"C:\Program Files\Python312\python.exe", r"src\a.py", r"C:\O'Neil"]);
    }

    #[test]
    fn a_word_quoted_for_windows_comes_back_whole() {
        for word in [r"a\b.toml", r"python src\a.py", r#""C:\My Games\" x"#, r"my folder\", "a&b", "a,b"] {
            assert_eq!(winsplit::split(&quoted_for_windows(word)), [word]);
        }
        assert_eq!(quoted_for_windows(r"python src\a.py"), r#""python src\a.py""#);
    }
}
