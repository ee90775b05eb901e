//! Whether each number in a reply matches, at its own precision, something that was computed or asked.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x)
        (?<list>(?m:^)\s*[0-9]{1,2}[.)]\s)
        | (?<word>[A-Za-z_]*) (?<digits>[0-9](?:[0-9.,]*[0-9])?) (?:[eE](?<exponent>[-+]?[0-9]{1,3}))?
          (?<unit>\ ?% | \ ?(?:per\ ?cent(?:age)?|thousand|million|billion|bn|[kKmMB])\b)?";
    Regex::new(pattern).expect("the pattern is valid")
});
static ENGLISH: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([0-9]+|[1-9][0-9]{0,2}(,[0-9]{3})+)(\.[0-9]+)?$").expect("the pattern is valid"));
static CONTINENTAL: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^([0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+)(,[0-9]+)?$").expect("the pattern is valid"));

/// Sizes only: "fell by 5" rests on -5.
#[derive(Default)]
pub struct Known(Vec<f64>);

struct Number {
    text: String,
    value: f64,
    /// Each value that it may stand for, with the size of its last digit. "27.663" has two.
    readings: Vec<(f64, f64)>,
    /// What its unit multiplies it by.
    scale: f64,
    /// Part of a name, such as Q1.
    is_label: bool,
}

impl Known {
    /// Every number in `text` but those that were `typed`.
    pub fn learn(&mut self, text: &str, typed: &[String]) {
        let typed: Vec<_> = typed.iter().flat_map(|text| numbers(text)).map(|number| number.value).collect();
        let computed = numbers(text).into_iter().filter(|number| !typed.contains(&number.value));
        self.0.extend(computed.flat_map(|number| [number.value, number.value * number.scale]));
    }

    pub fn learn_all(&mut self, value: &Value, typed: &[String]) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.learn_all(item, typed)),
            Value::Object(fields) => fields.values().for_each(|field| self.learn_all(field, typed)),
            Value::String(text) => self.learn(text, typed),
            other => self.learn(&other.to_string(), typed),
        }
    }

    /// The numbers in `text` that match nothing, as written.
    pub fn untraced(&self, text: &str) -> Vec<String> {
        let mut untraced = Vec::new();
        for number in numbers(text) {
            let matches = |scale: f64| {
                number.readings.iter().any(|(value, step)| {
                    self.0.iter().any(|known| (known - value * scale).abs() <= step * scale * 0.500_001)
                })
            };
            if !(number.is_label || matches(1.0) || matches(number.scale) || untraced.contains(&number.text)) {
                untraced.push(number.text);
            }
        }
        untraced
    }
}

fn numbers(text: &str) -> Vec<Number> {
    let mut found = Vec::new();
    for parts in NUMBER.captures_iter(text).filter(|parts| parts.name("list").is_none()) {
        let part = |name| parts.name(name).map_or("", |part| part.as_str());
        let (digits, power) = (part("digits"), 10f64.powi(part("exponent").parse().unwrap_or(0)));
        let scale = match part("unit").trim() {
            "" => 1.0,
            "thousand" | "k" | "K" => 1e3,
            "million" | "m" | "M" => 1e6,
            "billion" | "bn" | "B" => 1e9,
            _ => 0.01,
        };
        let is_label = !part("word").is_empty() && !digits.contains(['.', ',']);
        let mut add = |text: &str, plain: &[String]| {
            let read = |plain: &String| (plain.parse().unwrap_or(f64::NAN) * power, step(plain, text) * power);
            let readings: Vec<_> = plain.iter().map(read).collect();
            found.push(Number { text: text.into(), value: readings[0].0, readings, scale, is_label });
        };
        let written = &parts[0][part("word").len()..];
        let english = ENGLISH.is_match(digits).then(|| digits.replace(',', ""));
        let continental = CONTINENTAL.is_match(digits).then(|| digits.replace('.', "").replace(',', "."));
        let plain: Vec<_> = english.into_iter().chain(continental).collect();
        if plain.is_empty() {
            digits.split(['.', ',']).for_each(|piece| add(piece, &[piece.into()]));
        } else {
            add(written, &plain);
        }
    }
    found
}

/// "28,000" may be rounded to thousands, but "3,000" to hundreds at most, and a year such as 2020 not at all.
fn step(plain: &str, written: &str) -> f64 {
    match plain.split_once('.') {
        Some((_, decimals)) => 10f64.powi(-(decimals.len() as i32)),
        None if plain.len() <= 4 && !written.contains(['.', ',']) => 1.0,
        None => 10f64.powi((plain.len() - plain.trim_end_matches('0').len().max(2)) as i32),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_traced_at_its_own_precision() {
        let mut known = Known::default();
        known.learn("total 27662.5\nshare -0.4345\n2025-03  1.2e-05  4321", &["4321".into()]);
        let traced =
            "1. €27,662.50, 27,663, 28,000, 27.7k or 27.662,5 in Q1 2025: 43%, 43.5 percent, 0.43; p = 0.000012";
        assert_eq!(known.untraced(traced), [""; 0]);
        let untraced = "27,660.0 or 30,000; 44%, 2020, 4,321 and EUR1,234";
        assert_eq!(known.untraced(untraced), ["27,660.0", "30,000", "44%", "2020", "4,321", "1,234"]);
    }

    #[test]
    fn a_number_that_reads_two_ways_may_match_in_either() {
        let mut known = Known::default();
        known.learn("27662.5 1.2341 435 9.876", &[]);
        assert_eq!(known.untraced("27.663 € or 28.000 €; 1,234"), [""; 0]);
        assert_eq!(known.untraced("27.664, 0.435 and 9876"), ["27.664", "0.435", "9876"]);
    }
}
