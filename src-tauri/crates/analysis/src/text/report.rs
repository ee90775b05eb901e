//! `report.md`: the dashboard as a page to read.

use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use super::format::count;
use super::markdown::escape;
use crate::error::Result;
use crate::{Chart, Dashboard, Kpi};

const TEMPLATE: &str = include_str!("../../../../../resources/templates/report.md");

pub fn markdown(name: &str, dashboard: &Dashboard) -> Result<String> {
    let mut templates = Environment::new();
    // Every value is escaped on its way out, so the template cannot forget one. So would a macro's markup be.
    templates.set_formatter(|out, _, value| Ok(out.write_str(&escape(&value.to_string()))?));
    templates.add_filter("rows", |rows: usize| count(rows, "row"));
    let figures: Vec<_> = dashboard.kpis.iter().map(Figure::of).collect();
    let tables: Vec<_> = dashboard.charts.iter().map(Chart::table).collect();
    let each = |place, all: usize| Serde((0..all).map(|index| dashboard.warning(place, index)).collect::<Vec<_>>());
    let warnings = context! {
        answer => Serde(dashboard.warning("answer", 0)),
        kpis => each("kpi", figures.len()),
        findings => each("finding", dashboard.findings.len()),
        charts => each("chart", tables.len()),
    };
    let values = context! {
        name,
        warnings,
        basis => dashboard.basis(),
        dashboard => Serde(dashboard),
        figures => Serde(figures),
        tables => Serde(tables),
    };
    Ok(templates.render_str(TEMPLATE, values)? + "\n")
}

#[derive(Serialize)]
struct Figure {
    value: String,
    comparison: Option<String>,
    previous: Option<String>,
}

impl Figure {
    fn of(kpi: &Kpi) -> Self {
        Self {
            value: kpi.display(),
            comparison: kpi.comparison(),
            previous: kpi.previous.as_ref().map(|previous| previous.display(kpi.format.as_deref())),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_report_has_every_part_under_its_heading() {
        let typed = |text, place, index| json!({"text": text, "where": place, "index": index});
        let dashboard = json!({
            "answer": "Up 3.4 times.", "rowsUsed": 4, "rowsTotal": 5,
            "kpis": [{"label": "Sales", "value": 90, "format": "currency:EUR", "change": 0.1, "compare": "last year"}],
            "findings": [{"text": "Quay takes 70%.", "confidence": "high", "rows": 4}],
            "changes": [{"step": "Removed repeats", "rows": 1, "kind": "removed"}],
            "caveats": ["No *costs*", "No May"], "notes": ["One shop is blank"],
            "charts": [{"title": "Quay leads", "note": "n = 4", "series": [{"name": "Sales", "points": [["Quay", 70]]}]}],
            "unverified": [typed("3.4", "answer", 0), typed("90", "kpi", 0), typed("70%", "finding", 0), typed("70", "chart", 0)],
        });
        let expected = r"# Shop

Up 3.4 times. **Unverified: 3.4 was typed, not computed from the data.**

Based on 4 of 5 rows.

## Key figures

- Sales: **€90**, +10% vs last year. **Unverified: 90 was typed, not computed from the data.**

## Findings

- Quay takes 70%. (high confidence, 4 rows) **Unverified: 70% was typed, not computed from the data.**

## Changes to the data

- Removed repeats (1 row removed)

## Caveats

- No \*costs\*
- No May

## Notes

- One shop is blank

## Charts

### Quay leads

**Unverified: 70 was typed, not computed from the data.**

n = 4

|  | Sales |
|---|--:|
| Quay | 70 |
";
        assert_eq!(markdown("Shop", &serde_json::from_value(dashboard).unwrap()).unwrap(), expected);
    }
}
