//! The script's joins. Whatever finds no partner, on either side, is listed in the ledger.

use super::Writer;
use super::python::{keyword, literal};
use crate::builtin::spec::{Item, Join};

impl Writer<'_> {
    pub(super) fn joins(&mut self) {
        for joined in &self.roles.joined {
            let Join { table, key, their_key, multiplies } = &joined.join;
            let place =
                self.lines.iter().position(|line| matches!(&line.item, Item::Join(join) if *join == joined.join));
            let number = place.unwrap_or_default() + 1;
            let comment = match multiplies {
                true => "A row is repeated for each of its matches",
                false => "Each row takes the details of its one match, so none is repeated or lost",
            };
            self.code.numbered_paragraph(number, comment);
            self.code.line(format!("other = w.load({})", literal(table)));
            let names: Vec<_> =
                joined.columns.iter().map(|(from, to)| format!("{}: {}", literal(from), literal(to))).collect();
            let mut arguments = vec!["rows".into(), "other".into(), literal(key), literal(their_key)];
            arguments.push(format!("{{{}}}", names.join(", ")));
            arguments.extend(multiplies.then(|| "repeat=True".into()));
            self.code.call("joined = w.stats.join", &arguments);

            let id = |what: &str| keyword("id", &format!("{what}-{table}"));
            let (step, before) = match multiplies {
                true => (format!("Repeated rows for each of their matches in “{table}”"), "joined.alone"),
                false => (format!("Joined “{table}”"), "rows"),
            };
            let item = format!("item={number}");
            self.code.call("rows = w.change", &[&literal(&step), before, "joined.rows", &id("join"), &item]);
            let step = literal(&format!("Kept rows whose {key} has no match in “{table}”"));
            self.code.call("w.kept", &[&step, "joined.unmatched", &id("unmatched")]);
            let step = literal(&format!("Rows of “{table}” that no row matches, which count for nothing"));
            self.code.call("w.kept", &[&step, "joined.unused", &id("unused")]);
            if !multiplies {
                let step =
                    literal(&format!("Rows of “{table}” that disagree about one {their_key}, so neither is used"));
                self.code.call("w.kept", &[&step, "joined.conflicting", &id("conflicting")]);
            }
            self.code.begin("if not joined.unmatched.empty");
            self.code.call("w.caveat", &[format!("joined.say({})", literal(table))]);
            self.code.end();
        }
    }

    pub(super) fn unused_tables(&mut self, tables: &[&str]) {
        for table in tables {
            self.code
                .call("w.caveat", &[literal(&format!("The table “{table}” is not joined, so no figure uses it."))]);
        }
    }
}
