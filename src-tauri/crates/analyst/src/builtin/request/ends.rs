//! What a word such as "highest" or "latest" asks for: single rows, an extreme figure, or one end of a ranking.

use super::figures::Asking;
use super::frame::{End, Grouping, Subject};
use super::phrases::Key::*;
use super::{Misread, dates, measures, names};
use crate::builtin::roles::{Role, Word};
use crate::builtin::spec::{Aggregate, Group, Listing, Top};

impl Asking<'_> {
    /// Single rows: "the 5 largest orders", "who has the highest salary", "list the refunds".
    pub fn listing(
        &self,
        subject: &Subject,
        groups: &[Grouping],
        is_grouped: bool,
        end: Option<&End>,
    ) -> Result<Option<Listing>, Misread> {
        let roles = self.roles;
        let filters = self.base.filters.clone();
        let are_rows = subject.column.is_none() && (!subject.is_counted || subject.is_implied);
        let Some(end) = end else {
            let is_wanted =
                self.wh.is_some() && !is_grouped && subject.hows.is_empty() && (are_rows || self.wh != Some(Which));
            return Ok((is_wanted && self.base.share.is_none()).then_some(Listing {
                by: None,
                top: Top::default(),
                filters,
            }));
        };
        let is_level = subject.column.as_ref().is_some_and(|name| roles.role(name) != Role::Amount);
        let by_name = matches!(groups, [Grouping { group: Group::Column(name), lead: None, .. }] if roles.role(name) == Role::Name && roles.stacked.is_none());
        let is_one = end.top.count.is_none() && (subject.is_single || subject.column.is_some());
        let top = Top {
            count: end.top.count.or((is_one && !by_name && (subject.is_single || !subject.names_rows)).then_some(1)),
            ..end.top
        };
        if end.sense == Some(Latest) {
            let time = dates::usual_column(roles)?;
            let is_date = |it: &Grouping| it.lead.is_none() && matches!(it.group, Group::Time { per: None, .. });
            let is_figure = is_level && !end.top.lowest && end.top.count.is_none() && self.wh.is_none();
            return match groups.iter().all(is_date) && !is_figure {
                true => Ok(Some(Listing { by: Some(time.into()), top, filters })),
                false if is_figure => Ok(None),
                false => Err(Misread::Misplaced(end.span.clone())),
            };
        }
        let names_rows = subject.names_rows || (are_rows && (!subject.is_single || end.sense == Some(Ranked)));
        let is_wanted =
            (!is_grouped && (end.top.count.is_some() || self.wh.is_some() || names_rows)) || (by_name && is_level);
        if !is_wanted || !(subject.hows.is_empty() || subject.is_implied) || (subject.column.is_none() && !are_rows) {
            return Ok(None);
        }
        // "The most orders" are not the largest.
        let is_of_totals = end.sense == Some(Ranked) && !is_level && !names_rows && !names::is_of_people(roles);
        let is_unsaid = subject.is_implied && (end.top.count.is_none() || subject.column.is_none());
        if !is_grouped && (is_unsaid || (is_of_totals && end.top.count.is_none())) {
            return Ok(None);
        }
        Ok(Some(Listing { by: Some(measures::column_of(subject, roles)?), top, filters }))
    }

    /// Whether "highest" asks for a maximum, for the top of a ranking, or for both.
    pub fn sense(
        &self,
        end: &End,
        subject: &mut Subject,
        groups: &[Grouping],
        is_grouped: bool,
    ) -> Result<(Option<Aggregate>, Option<Top>), Misread> {
        let roles = self.roles;
        if end.sense == Some(Latest) {
            return Ok((Some(Aggregate::Last), self.base.top));
        }
        let is_stated = !(subject.hows.is_empty() || subject.is_implied) || subject.is_counted;
        if !is_grouped {
            let is_place = is_stated || self.wh.is_some() || end.sense == Some(Ranked) || end.top.count.is_some();
            let unsaid = Misread::Beyond(end.span.clone(), "it does not say what is to be ranked");
            return if is_place { Err(unsaid) } else { Ok((Some(end.top.aggregate()), None)) };
        }
        // A stock is ranked by its total, as an amount is.
        let role = |name: &String| roles.counted_at(name).map_or(roles.role(name), |_| Role::Amount);
        let role = subject.column.as_ref().map(role);
        let has_thing =
            groups.iter().any(|it| it.lead != Some(By) && (it.lead.is_none() || role == Some(Role::Amount)));
        if subject.is_implied
            && subject.hows.is_empty()
            && end.sense.is_none()
            && role != Some(Role::Amount)
            && roles.noun != "row"
        {
            // "The largest department" has the most rows.
            subject.column = None;
        }
        let is_sales = subject
            .column
            .as_ref()
            .is_some_and(|name| Word::Sales.is_in(name) || roles.is_flow(name) || roles.sales.as_ref() == Some(name));
        let is_extreme = match (end.sense, role) {
            _ if is_stated || end.top.count.is_some() || (subject.is_implied && end.sense != Some(Exact)) => false,
            (Some(Ranked), _) | (_, Some(Role::Flag)) => false,
            (_, None) => subject.is_single,
            (sense, Some(Role::Amount)) => subject.is_single || (!has_thing && (sense == Some(Exact) || !is_sales)),
            _ => true,
        };
        let top = if has_thing || !is_extreme { Some(end.top) } else { self.base.top };
        Ok((is_extreme.then(|| end.top.aggregate()), top))
    }
}
