//! `report.md`: the dashboard as a page to read.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use super::format::{count, figure, signed_percent};
use super::markdown::escape;
use crate::error::Result;
use crate::{Chart, Dashboard, Kpi, Value};

const TEMPLATE: &str = include_str!("../../../../../resources/templates/report.md");

pub fn markdown(name: &str, dashboard: &Dashboard) -> Result<String> {
    let mut templates = Environment::new();
    // Every value is escaped on its way out, so the template cannot forget one.
    templates.set_formatter(|out, _, value| Ok(out.write_str(&escape(&value.to_string()))?));
    templates.add_filter("rows", |rows: usize| count(rows, "row"));
    templates.add_filter("number", |number: f64| figure(number, None));
    let figures: Vec<_> = dashboard.kpis.iter().map(Figure::of).collect();
    let tables: Vec<_> = dashboard.charts.iter().map(Chart::table).collect();
    let values = context! { name, dashboard => Serde(dashboard), figures => Serde(figures), tables => Serde(tables) };
    Ok(templates.render_str(TEMPLATE, values)? + "\n")
}

#[derive(Serialize)]
struct Figure {
    value: String,
    change: Option<String>,
    previous: Option<String>,
}

impl Figure {
    fn of(kpi: &Kpi) -> Self {
        Self {
            value: kpi.display(),
            change: kpi.change.map(signed_percent),
            previous: kpi.previous.as_ref().map(|previous| previous.display(kpi.format.as_deref())),
        }
    }
}

impl Chart {
    /// Its numbers as text: a header, then a row for each label and a column for each series.
    pub fn table(&self) -> Vec<Vec<String>> {
        let mut header = vec![self.x_label.clone().unwrap_or_default()];
        header.extend(self.series.iter().map(|series| series.name.clone()));
        let mut rows: Vec<(&Value, Vec<Option<String>>)> = Vec::new();
        for (column, series) in self.series.iter().enumerate() {
            let format = series.format.as_deref().or(self.format.as_deref());
            for (label, value) in &series.points {
                // A label that a series repeats, as a scatter's may, gets a row each time.
                let free = rows.iter().position(|(known, cells)| *known == label && cells[column].is_none());
                let row = free.unwrap_or_else(|| {
                    rows.push((label, vec![None; self.series.len()]));
                    rows.len() - 1
                });
                rows[row].1[column] = Some(value.as_ref().map(|value| value.display(format)).unwrap_or_default());
            }
        }
        let line = |(label, cells): (&Value, Vec<Option<String>>)| {
            let label = match label {
                // A year takes no separator.
                Value::Number(number) if number.fract() == 0.0 => number.to_string(),
                label => label.display(None),
            };
            std::iter::once(label).chain(cells.into_iter().map(Option::unwrap_or_default)).collect()
        };
        std::iter::once(header).chain(rows.into_iter().map(line)).collect()
    }
}
