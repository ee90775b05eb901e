//! Figures as text, for wherever the user's locale is not known: reports, sentences and the terminal.

use crate::{Kpi, Value};

/// Stands for a figure that could not be computed.
const NO_VALUE: &str = "–";

impl Value {
    /// `format` is as in [`Kpi::format`].
    pub fn display(&self, format: Option<&str>) -> String {
        match self {
            Self::Number(number) => figure(*number, format),
            Self::Text(text) => text.clone(),
        }
    }
}

impl Kpi {
    pub fn display(&self) -> String {
        self.value.as_ref().map_or(NO_VALUE.into(), |value| value.display(self.format.as_deref()))
    }

    /// Its change and what that is against: `+1.9% vs last year`. Scripts write both "last year" and "on last year".
    pub fn comparison(&self) -> Option<String> {
        const LINKS: [&str; 11] =
            ["vs", "versus", "on", "over", "from", "since", "against", "compared", "than", "up", "down"];
        let (Some(change), Some(compare)) = (self.change, &self.compare) else {
            return self.change.map(signed_percent).or(self.compare.clone());
        };
        let first = compare.split([' ', '.']).next().unwrap_or_default().to_lowercase();
        let link = if LINKS.contains(&first.as_str()) { "" } else { "vs " };
        Some(format!("{} {link}{compare}", signed_percent(change)))
    }
}

/// `format` is as in [`Kpi::format`].
pub fn figure(number: f64, format: Option<&str>) -> String {
    let format = format.unwrap_or_default();
    let (kind, detail) = format.split_once(':').unwrap_or((format, ""));
    let decimals = detail.parse::<u8>().ok().map(usize::from);
    let size = number.abs();
    let digits = match kind {
        "integer" => grouped(size, 0),
        "percent" => decimals.map_or_else(|| brief(size * 100.0, 1), |places| grouped(size * 100.0, places)) + "%",
        "currency" => {
            let sign = currency_sign(detail);
            let amount = match size {
                _ if size.fract() == 0.0 || size >= 1e6 => grouped(size, 0),
                // A price of less than a cent must not read as nothing.
                ..0.01 => brief(size, 2),
                _ => grouped(size, 2),
            };
            format!("{sign}{}{amount}", if sign.ends_with(char::is_alphabetic) { " " } else { "" })
        }
        _ => decimals.map_or_else(|| brief(size, 2), |places| grouped(size, places)),
    };
    let is_negative = number < 0.0 && digits.contains(|digit| ('1'..='9').contains(&digit));
    if is_negative { format!("-{digits}") } else { digits }
}

/// A fraction as a change: `+0.1%`.
pub(crate) fn signed_percent(fraction: f64) -> String {
    format!("{}{}", if fraction > 0.0 { "+" } else { "" }, figure(fraction, Some("percent")))
}

/// `1 row`, `1,204 rows`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number as f64, 0), if number == 1 { "" } else { "s" })
}

/// `“a”, “b” and “c”`, cut short if there are many.
pub(crate) fn list(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 8;
    let mut items = items.into_iter();
    let mut quoted: Vec<_> = items.by_ref().take(MOST).map(|item| format!("“{}”", item.as_ref())).collect();
    let last = match items.count() {
        0 => quoted.pop().unwrap_or_else(|| "none".into()),
        more => format!("{} more", grouped(more as f64, 0)),
    };
    if quoted.is_empty() { last } else { format!("{} and {last}", quoted.join(", ")) }
}

/// The sign of a currency that has a well-known one, or else the currency as it is given.
pub(crate) fn currency_sign(currency: &str) -> &str {
    match currency {
        "EUR" => "€",
        "USD" => "$",
        "GBP" => "£",
        "JPY" => "¥",
        "INR" => "₹",
        other => other,
    }
}

/// At most `decimals` places, but as many significant digits for a number below one, which must not read as zero.
fn brief(size: f64, decimals: usize) -> String {
    let leading_zeros = if size > 0.0 && size < 1.0 { (-size.log10()).floor().min(12.0) as usize } else { 0 };
    grouped(size, decimals + leading_zeros).trim_end_matches('0').trim_end_matches('.').into()
}

fn grouped(size: f64, decimals: usize) -> String {
    let mut text = format!("{size:.decimals$}");
    let whole = text.find('.').unwrap_or(text.len());
    for position in (1..whole).rev().skip(2).step_by(3) {
        text.insert(position, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_read_as_people_write_them() {
        let cases = [
            (1048210.7, "currency:EUR", "€1,048,211"),
            (4.5, "currency:$", "$4.50"),
            (0.0042, "currency:USD", "$0.0042"),
            (-1200.0, "currency:CHF", "-CHF 1,200"),
            (1234567.891, "number", "1,234,567.89"),
            (100.0, "number", "100"),
            (0.0, "number", "0"),
            (0.00042, "number", "0.00042"),
            (-0.001, "number:1", "0.0"),
            (999.6, "integer", "1,000"),
            (0.1234, "percent", "12.3%"),
            (0.0004, "percent", "0.04%"),
        ];
        for (number, format, expected) in cases {
            assert_eq!(figure(number, Some(format)), expected);
        }
    }
}
