//! A request as a command line. Lists are the short way to write one, but only some names can be in a list.

use serde_json::json;

use super::{Lab, Request, RuleSet};
use crate::built_in::CustomRules;

type Options = Vec<(&'static str, String)>;

/// Whether `--bots` takes this for a file.
pub(crate) fn is_bot_file(bot: &str) -> bool {
    bot.to_ascii_lowercase().ends_with(".toml")
}

impl Lab {
    /// What to type for the table of this request.
    pub(crate) fn command(&self, request: &Request) -> String {
        let bots = request.bots.as_deref().unwrap_or_default();
        let rule_sets = request.rule_sets.as_deref().unwrap_or_default();
        let mut options = self.listed_bots(bots).unwrap_or_else(|| self.whole_bots(bots));
        options.extend(listed_rule_sets(rule_sets).unwrap_or_else(|| whole_rule_sets(rule_sets)));
        let numbers = [
            ("--games", request.games),
            ("--budget", request.budget.map(Into::into)),
            ("--seed", request.seed),
            ("--max-plays", request.max_plays.map(Into::into)),
        ];
        options.extend(numbers.into_iter().filter_map(|(option, it)| Some((option, it?.to_string()))));

        let spelt = |(option, value): (&str, String)| {
            // On its own, such a value would be read as an option.
            if value.starts_with('-') {
                vec![format!("{option}={value}")]
            } else {
                vec![option.into(), value]
            }
        };
        let words: Vec<_> = options.into_iter().flat_map(spelt).collect();
        let words =
            misplay::shell::join(["misplay", "lab"].into_iter().chain(words.iter().map(String::as_str)));
        format!("{words} {}", self.subject.options()).trim_end().to_owned()
    }

    fn listed_bots(&self, bots: &[String]) -> Option<Options> {
        let word = |bot: &String| {
            let file = self.file_of(bot);
            let word = file.map_or(Some(bot.as_str()), |file| file.path.to_str())?;
            (is_bot_file(word) == file.is_some()).then(|| word.to_owned())
        };
        list("--bots", &bots.iter().map(word).collect::<Option<Vec<_>>>()?)
    }

    fn whole_bots(&self, bots: &[String]) -> Options {
        let files = bots.iter().filter_map(|bot| self.file_of(bot));
        let files = files.map(|file| ("--bot-file", file.path.display().to_string()));
        files.chain(bots.iter().map(|bot| ("--bot", bot.clone()))).collect()
    }
}

fn listed_rule_sets(rule_sets: &[RuleSet]) -> Option<Options> {
    let (mut names, mut customs) = (Vec::new(), Vec::new());
    for rule_set in rule_sets {
        match rule_set {
            RuleSet::Named(name) if customs.is_empty() => names.push(name.clone()),
            // The command plays the named ones first.
            RuleSet::Named(_) => return None,
            RuleSet::Custom(custom) => customs.push(custom),
        }
    }
    Some([list("--rules", &names)?, CustomRules::options(&customs)?].concat())
}

fn whole_rule_sets(rule_sets: &[RuleSet]) -> Options {
    let word = |rule_set: &RuleSet| match rule_set {
        RuleSet::Named(name) => name.clone(),
        RuleSet::Custom(custom) => json!(custom).to_string(),
    };
    rule_sets.iter().map(|rule_set| ("--rule-set", word(rule_set))).collect()
}

/// `None` if a word would not come back out of the list as it went in.
fn list(option: &'static str, words: &[String]) -> Option<Options> {
    let survives = |word: &String| !word.is_empty() && !word.contains(',') && word.trim() == word;
    let options = (!words.is_empty()).then(|| (option, words.join(",")));
    words.iter().all(survives).then(|| options.into_iter().collect())
}
