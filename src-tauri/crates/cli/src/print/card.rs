//! The card and the chat, for a person to read.

use workings_guide::View;
use workings_guide::analysis::format::{count, figure};
use workings_guide::analysis::{
    Axis, Change, Chart, Confidence, Dashboard, Form, Kpi, ListedBy, Message, Series, Tick, Value,
};

use super::{aside, columns, json, paragraphs, result, section, short};
use crate::failure::Result;
use crate::questions::Question;

/// More points than this are summed up in a line; `results.xlsx` has them all.
const MOST_POINTS: usize = 12;
const BAR_WIDTH: f64 = 24.0;

/// What a run came to. What was guessed is no result, and goes to stderr.
pub fn outcome(view: &View, as_json: bool) -> Result {
    let dashboard = view.dashboard.clone().unwrap_or_default();
    if as_json { json(&dashboard) } else { result(&paragraphs([card(&dashboard), unanswered(view)])) }?;
    for guess in &view.guesses {
        aside(&format!("\nGuessed: {}", Question::check(&guess.check).with_flags()));
    }
    Ok(())
}

pub fn message(message: &Message) -> String {
    let exports = message
        .exports
        .iter()
        .map(|export| vec![format!("exports/{}", export.file), rows_of(export.rows, export.rows_total)]);
    let parts = [
        section("Saved", exports),
        listed("Not verified", message.unverified.iter().map(|number| &number.text)),
        listed("You could ask", &message.suggestions),
    ];
    paragraphs([message.text.clone()].into_iter().chain(message.charts.iter().map(chart)).chain(parts))
}

fn card(dashboard: &Dashboard) -> String {
    let findings = dashboard.findings.iter().map(|finding| {
        let confidence = match finding.confidence {
            Confidence::High => "high",
            Confidence::Medium => "medium",
            Confidence::Low => "low",
        };
        vec![confidence.into(), finding.text.clone()]
    });
    let typed = dashboard.unverified.iter().map(|number| vec![number.text.clone(), format!("in the {}", number.place)]);
    let top = [dashboard.answer.clone(), columns(dashboard.kpis.iter().map(kpi))];
    let bottom = [
        section("Findings, with confidence", findings),
        section("Changes", dashboard.changes.iter().map(change)),
        section("Not verified: typed into the script, not computed", typed),
        listed("Caveats", dashboard.caveats.iter().chain(&dashboard.notes)),
        listed("Assumed", &dashboard.assumptions),
        format!("{} used.", rows_of(dashboard.rows_used, dashboard.rows_total)),
    ];
    paragraphs(top.into_iter().chain(dashboard.charts.iter().map(chart)).chain(bottom))
}

fn unanswered(view: &View) -> String {
    let items = view.plan.iter().flat_map(|plan| &plan.items).filter(|item| item.tick == Tick::Cannot);
    section("The data cannot answer", items.map(|item| vec![item.text.clone(), item.note.clone().unwrap_or_default()]))
}

fn kpi(kpi: &Kpi) -> Vec<String> {
    let before = kpi.previous.as_ref().map(|value| format!("was {}", value.display(kpi.format.as_deref())));
    [kpi.label.clone(), kpi.display()].into_iter().chain(kpi.comparison()).chain(before).collect()
}

fn change(change: &Change) -> Vec<String> {
    let by = match change.listed_by {
        ListedBy::Reader => Some("in reading the file".into()),
        ListedBy::Audit => Some("not listed by the script".into()),
        ListedBy::Script => (change.id != change.step).then(|| format!("id: {}", change.id)),
    };
    let remarks: Vec<_> = change.off.then(|| "switched off".into()).into_iter().chain(by).collect();
    let remarks = if remarks.is_empty() { String::new() } else { format!(" ({})", remarks.join("; ")) };
    vec![count(change.rows, "row"), format!("{}{remarks}", change.step)]
}

fn chart(chart: &Chart) -> String {
    let is_short = chart.series.iter().all(|series| series.points.len() <= MOST_POINTS);
    let lines = match chart.series.as_slice() {
        all if chart.form == Form::Table || (is_short && all.len() > 1 && chart.axis != Some(Axis::Time)) => {
            chart.table()
        }
        [only] if is_short && chart.form != Form::Scatter => bars(chart, only),
        all => all.iter().map(|series| extremes(chart, series)).collect(),
    };
    section(&chart.title, lines)
}

fn bars(chart: &Chart, series: &Series) -> Vec<Vec<String>> {
    let longest = numbers(series).map(|(_, number)| number.abs()).fold(f64::MIN_POSITIVE, f64::max);
    let bar = |(label, number): (&Value, f64)| {
        let length = (number.abs() / longest * BAR_WIDTH).round() as usize;
        let bar = if number < 0.0 { "░" } else { "█" }.repeat(length);
        vec![short(&label.display(None), 40), figure(number, format(chart, series)), bar]
    };
    numbers(series).map(bar).collect()
}

fn extremes(chart: &Chart, series: &Series) -> Vec<String> {
    let by_size = |a: &(&Value, f64), b: &(&Value, f64)| a.1.total_cmp(&b.1);
    let ends = [("lowest", numbers(series).min_by(by_size)), ("highest", numbers(series).max_by(by_size))];
    let ends = ends.into_iter().filter_map(|(name, point)| {
        let (label, number) = point?;
        Some(format!("{name} {} ({})", figure(number, format(chart, series)), short(&label.display(None), 30)))
    });
    [short(&series.name, 30), count(series.points.len(), "point")].into_iter().chain(ends).collect()
}

fn numbers(series: &Series) -> impl Iterator<Item = (&Value, f64)> {
    series.points.iter().filter_map(|(label, value)| match value {
        Some(Value::Number(number)) => Some((label, *number)),
        _ => None,
    })
}

fn format<'a>(chart: &'a Chart, series: &'a Series) -> Option<&'a str> {
    series.format.as_deref().or(chart.format.as_deref())
}

fn listed<'a>(heading: &str, lines: impl IntoIterator<Item = &'a String>) -> String {
    section(heading, lines.into_iter().map(|line| vec![line.clone()]))
}

fn rows_of(rows: usize, total: usize) -> String {
    format!("{} of {}", figure(rows as f64, None), count(total, "row"))
}
