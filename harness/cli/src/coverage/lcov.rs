//! Coverage as an LCOV tracefile.

use std::path::{Component, Path};

use super::{Lines, shown};
use crate::destination;

impl Lines {
    /// Programs say whether a line ran, and not how often, so each count is 0 or 1.
    pub(crate) fn write_lcov(&self, path: &Path) -> anyhow::Result<()> {
        // Readers look for the sources from a folder that holds the tracefile, so others get whole paths.
        let is_below_here = Path::new(&shown(path))
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        let named = |source: &Path| if is_below_here { shown(source) } else { source.display().to_string() };
        let mut text = String::new();
        for (source, file) in &self.files {
            text += &format!("TN:\nSF:{}\n", named(source));
            text.extend(file.lines.iter().map(|(line, ran)| format!("DA:{line},{}\n", u8::from(*ran))));
            let hit = file.lines.values().filter(|ran| **ran).count();
            text += &format!("LF:{}\nLH:{hit}\nend_of_record\n", file.lines.len());
        }
        destination::write(path, &text)
    }
}
