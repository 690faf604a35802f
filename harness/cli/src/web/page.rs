//! Assembles a page as one document that loads nothing, so the server and `--report` share all of it.

use std::hash::{BuildHasher, RandomState};

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Map, Value, json};

use crate::built_in;

/// A JavaScript module: the name that others import it by, and its source.
pub(super) type Module = (&'static str, &'static str);

macro_rules! modules {
    ($($path:literal),* $(,)?) => {
        &[$((concat!("#", $path), include_str!(concat!("../../web/src/", $path)))),*]
    };
}

pub(super) struct Page {
    title: &'static str,
    style: &'static str,
    /// The first one starts the page.
    modules: &'static [Module],
    libraries: &'static [Module],
}

pub(super) const VIEWER: Page = Page {
    title: "Cases",
    style: include_str!("../../web/src/viewer/style.css"),
    modules: modules![
        "viewer/main.js",
        "viewer/address.js",
        "viewer/board/cells.js",
        "viewer/board/draw.js",
        "viewer/board/guess.js",
        "viewer/board/shapes.js",
        "viewer/case.js",
        "viewer/chance.js",
        "viewer/compare.js",
        "viewer/counts.js",
        "viewer/coverage.js",
        "viewer/failure.js",
        "viewer/goals.js",
        "viewer/inside.js",
        "viewer/list.js",
        "viewer/meanings.js",
        "viewer/notices.js",
        "viewer/opened.js",
        "viewer/picture.js",
        "viewer/pinned.js",
        "viewer/prose.js",
        "viewer/review.js",
        "viewer/run.js",
        "viewer/skin.js",
        "viewer/spelling.js",
        "viewer/values.js",
    ],
    libraries: &[built_in::viewer::SKIN],
};

pub(super) const LAB: Page = Page {
    title: "Lab",
    style: include_str!("../../web/src/lab/style.css"),
    modules: modules![
        "lab/main.js",
        "lab/bins.js",
        "lab/form.js",
        "lab/memory.js",
        "lab/plots.js",
        "lab/results.js",
        "lab/sheets.js",
        "lab/status.js",
        "lab/tables.js"
    ],
    libraries: &[CHART],
};

pub(super) const CHART: Module = ("chart.js", include_str!("../../web/vendor/chart.umd.min.js"));

const SHARED_MODULES: &[Module] = modules!["shell.js", "dom.js"];
const SHARED_STYLE: &str = include_str!("../../web/src/style.css");
const ESCAPED_IN_DATA_URL: &AsciiSet = &CONTROLS.add(b'%').add(b'#');

impl Page {
    /// `data` is all that the page is told; its script reads it as JSON, so no text in it becomes markup.
    pub(super) fn render(&self, data: &Value) -> String {
        self.render_with(data, &[])
    }

    /// With more libraries, which only this data calls for.
    pub(super) fn render_with(&self, data: &Value, more: &[Module]) -> String {
        let Self { title, style, modules, libraries } = self;
        // An import map of data URLs lets modules import each other within one file, with no bundler.
        let imports =
            [SHARED_MODULES, modules, libraries, more].concat().into_iter().map(|(name, source)| {
                let source = utf8_percent_encode(source, ESCAPED_IN_DATA_URL);
                (name.to_owned(), format!("data:text/javascript;charset=utf-8,{source}").into())
            });
        format!(
            include_str!("../../web/src/page.html"),
            title = title,
            nonce = format_args!("{:016x}", RandomState::new().hash_one(())),
            style = format_args!("{SHARED_STYLE}{style}"),
            data = within_script(data),
            imports = within_script(&json!({"imports": imports.collect::<Map<_, _>>()})),
            main = modules[0].0,
        )
    }
}

/// JSON that cannot end the `<script>` around it.
fn within_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}
