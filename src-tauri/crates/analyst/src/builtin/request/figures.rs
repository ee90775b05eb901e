//! Questions about figures: one number, one for each group, a ranking, a comparison, a share or a list of rows.

use super::frame::{End, Frame, Grouping, Picked, Subject};
use super::phrases::Key::{self, *};
use super::{Misread, concepts, dates, measures, parts, refine};
use crate::builtin::roles::{Role, Roles, Word};
use crate::builtin::spec::{Aggregate, Cycle, Group, Item, Measure, Period, Query, Test};

/// With more groups than this, "average sales per customer" is one number and no chart.
pub const MOST_AVERAGED_GROUPS: usize = 24;

pub struct Asking<'a> {
    pub roles: &'a Roles,
    /// "Which", "who", "when" or "list".
    pub wh: Option<Key>,
    /// The filters, and all that is kept from the question before.
    pub base: Query,
    /// The groups are added to those of the question before.
    breaks_down: bool,
}

pub fn items(frame: &mut Frame, earlier: Option<Query>, roles: &Roles) -> Result<Vec<Item>, Misread> {
    let is_sure = frame.has(&[Count, HowMuch]) || !(frame.subjects.is_empty() && frame.hows.is_empty());
    let is_empty = !is_sure && frame.groups.is_empty() && frame.filters.is_empty() && frame.ends.is_empty();
    if is_empty && frame.order.is_none() && !frame.has(&super::parser::VERBS) && !frame.has(&[Share]) {
        return Err(frame.clone().finish().err().unwrap_or(Misread::Empty));
    }
    imply_goods(frame, earlier.as_ref(), roles);
    let subjects = measures::subjects(frame, earlier.as_ref().map(|query| &query.measure), roles)?;
    // In a staff list, "sales by department" is not about the department called Sales.
    let is_own_group = |it: &&Picked| {
        it.filter.choices().len() == 1
            && matches!(it.filter.test, Test::OneOf(_))
            && frame.groups.iter().any(|by| by.group.column() == it.filter.column)
    };
    if let Some(picked) =
        frame.filters.iter().find(is_own_group).filter(|_| subjects[0].is_implied && earlier.is_none())
    {
        return Err(Misread::Misplaced(picked.span.clone()));
    }
    let is_amount = |subject: &Subject| subject.is_implied && subject.column.is_some();
    if frame.filters.iter().any(|picked| picked.is_negative) && subjects.iter().all(is_amount) {
        frame.ends.iter_mut().filter(|end| end.sense != Some(Latest)).for_each(|end| end.top.lowest ^= true);
    }
    let mut base = earlier.unwrap_or_default();
    let sides = parts::sides(frame, &base, subjects.len())?;
    parts::share(frame, &mut base, roles)?;
    base.filters = refine::filters(base.filters, frame.take_filters());
    // "By month" ends a ranking of products, and "what about shops" goes on with it.
    if !frame.groups.is_empty() && !frame.names_things() && !frame.has(&[Break]) {
        base.top = None;
    }
    if let Some((top, span)) = frame.order.take() {
        base.top = Some(top);
        if frame.groups.is_empty() && base.group.is_none() {
            return Err(Misread::Misplaced(span));
        }
    }
    if !frame.groups.is_empty() {
        frame.take(&[Rank]);
    }
    let breaks_down = !frame.groups.is_empty() && frame.take(&[Break]).is_some();
    if !frame.groups.iter().any(|it| matches!(it.group, Group::Time { per: None, .. })) {
        frame.take(&[HowMuch]);
    }
    let asking = Asking { roles, wh: frame.take(&[Which, Who, When, List]), base, breaks_down };

    let mut charts: Vec<Vec<Grouping>> = vec![Vec::new()];
    for grouping in frame.groups.drain(..) {
        match charts.last_mut().filter(|_| !grouping.is_apart) {
            Some(chart) => add(chart, grouping),
            None => charts.push(vec![grouping]),
        }
    }
    let ends: Vec<_> = frame.ends.drain(..).map(Some).collect();
    let ends = if ends.is_empty() { vec![None] } else { ends };
    let mut items = Vec::new();
    for (groups, subject) in charts.iter().flat_map(|groups| subjects.iter().map(move |subject| (groups, subject))) {
        for end in &ends {
            let item = asking.item(subject, groups.clone(), end.as_ref())?;
            items.extend(sides.as_ref().map_or(vec![item.clone()], |sides| parts::compared(item, sides, roles)));
        }
    }
    Ok(items)
}

/// "What sells best" is about products.
fn imply_goods(frame: &mut Frame, earlier: Option<&Query>, roles: &Roles) {
    let is_open = frame.groups.iter().all(|it| it.lead.is_some()) && earlier.is_none() && !frame.has(&[Who, When]);
    let goods = concepts::column(Product, roles).and_then(Result::ok);
    let goods =
        goods.filter(|name| frame.filters.iter().all(|it| it.filter.column != *name && it.filter.choices().len() == 1));
    if let Some(goods) =
        goods.filter(|_| is_open && frame.has(&[Sell]) && frame.ends.iter().any(|end| end.sense == Some(Ranked)))
    {
        frame.groups.push(Grouping { group: Group::Column(goods), lead: None, is_apart: false, span: 0..0 });
    }
}

/// "The monthly trend" is one grouping.
fn add(groups: &mut Vec<Grouping>, new: Grouping) {
    let is_trend = |group: &Group| matches!(group, Group::Time { per: None, .. });
    let is_time = |group: &Group| matches!(group, Group::Time { .. });
    groups.retain(|old| !(is_trend(&old.group) && is_time(&new.group)));
    if !groups.iter().any(|old| old.group == new.group || (is_time(&old.group) && is_trend(&new.group))) {
        groups.push(new);
    }
}

fn adds_up(subject: &Subject, roles: &Roles) -> bool {
    subject.column.as_ref().is_none_or(|name| roles.role(name) == Role::Amount)
}

impl Asking<'_> {
    fn item(&self, subject: &Subject, mut groups: Vec<Grouping>, end: Option<&End>) -> Result<Item, Misread> {
        let roles = self.roles;
        let mut query = self.base.clone();
        let mut how = subject.hows.first().copied();
        if let Some(each) = self.averaged_over(subject, &mut groups) {
            (query.each, how) = (Some(each), Some(Aggregate::Sum));
        } else if !subject.is_implied && (how.is_some() || !adds_up(subject, roles)) {
            query.each = None;
        }
        if how == Some(Aggregate::Median)
            && self
                .averaged_over(&Subject { hows: vec![Aggregate::Mean], ..subject.clone() }, &mut groups.clone())
                .is_some()
        {
            return Err(Misread::Beyond(
                subject.span.clone(),
                "I can give the average of totals, but not their median",
            ));
        }
        groups.extend(self.implied_group(subject, &groups, end)?);
        let is_grouped =
            !groups.is_empty() || (query.group.is_some() && end.is_none_or(|end| end.sense != Some(Latest)));
        if let Some(listing) = self.listing(subject, &groups, is_grouped, end)? {
            return Ok(Item::Listing(listing));
        }
        let mut subject = subject.clone();
        if let Some(end) = end {
            let (aggregate, top) = self.sense(end, &mut subject, &groups, is_grouped)?;
            (how, query.top) = (aggregate.or(how), top);
        }
        query.measure = measures::measure(&subject, how, roles)?;
        let span = groups.last().map_or(subject.span.clone(), |grouping| grouping.span.clone());
        let is_day =
            |it: &Grouping| it.lead.is_none() && matches!(it.group, Group::Time { per: Some(Period::Day), .. });
        let is_one_day = groups.iter().any(is_day) && query.top.is_some_and(|top| top.count.is_none());
        refine::regroup(&mut query, groups, self.breaks_down)?;

        let is_total = matches!(query.measure, Measure::Rows | Measure::Of(Aggregate::Sum, _));
        if (query.share.is_some() || query.each.is_some()) && !is_total {
            return Err(Misread::Beyond(subject.span, "only totals and counts have shares, or averages per period"));
        }
        let is_by_time = matches!(query.group, Some(Group::Time { .. } | Group::Cycle { .. }));
        if query.each.is_some() && (is_by_time || query.share.is_some()) {
            return Err(Misread::Beyond(span, "an average per period can be split by a column, but not by time"));
        }
        if query.share.as_ref().is_some_and(Vec::is_empty) && (query.group.is_none() || query.split.is_some()) {
            return Err(Misread::Beyond(span, "a share needs one value to be of, or one column to go by"));
        }
        match query.group.clone() {
            // "Which day is busiest" may be about dates or about days of the week.
            Some(Group::Time { column, .. }) if is_one_day && !roles.is_series() => {
                let weekdays = Query { group: Some(Group::Cycle { column, cycle: Cycle::Weekday }), ..query.clone() };
                Err(Misread::Either(span, vec![Item::Query(weekdays), Item::Query(query)]))
            }
            _ => Ok(Item::Query(query)),
        }
    }

    /// "Average sales per day" is a total divided by days, and "average price per day" is a figure for each day.
    fn averaged_over(&self, subject: &Subject, groups: &mut Vec<Grouping>) -> Option<Group> {
        let roles = self.roles;
        if subject.hows != [Aggregate::Mean] || !adds_up(subject, roles) || (subject.is_single && !subject.is_implied) {
            return None;
        }
        let is_unit = |grouping: &Grouping| match (&grouping.group, grouping.lead) {
            (_, Some(Row)) => true,
            (Group::Time { per: Some(_), .. }, lead) => lead == Some(Per) || subject.is_counted,
            (Group::Column(name), Some(Per)) => {
                subject.column.is_none() || roles.field(name).is_some_and(|it| it.distinct > MOST_AVERAGED_GROUPS)
            }
            _ => false,
        };
        let place = groups.iter().rposition(is_unit)?;
        Some(groups.remove(place).group)
    }

    /// The grouping that "who" or "when" stands for.
    fn implied_group(
        &self,
        subject: &Subject,
        groups: &[Grouping],
        end: Option<&End>,
    ) -> Result<Option<Grouping>, Misread> {
        let roles = self.roles;
        let adds_up = subject.is_counted || (subject.column.is_some() && adds_up(subject, roles));
        if end.is_some_and(|end| end.sense == Some(Latest)) || !adds_up || groups.iter().any(|it| it.lead.is_none()) {
            return Ok(None);
        }
        let group = match self.wh {
            Some(When) if end.is_some() => Group::Time { column: dates::usual_column(roles)?.into(), per: None },
            Some(Who) if end.is_some() && !super::names::is_of_people(roles) => {
                let payee = roles.statement.as_ref().and_then(|flows| flows.payee.as_ref());
                let mut people = roles.fields.iter().filter(|field| field.is(Word::Being) && field.role != Role::Code);
                let sole = people.next().filter(|_| people.next().is_none()).map(|field| &field.name);
                let unsaid = Misread::Beyond(subject.span.clone(), "“who” does not say which column is meant");
                Group::Column(payee.or(sole).ok_or(unsaid)?.clone())
            }
            _ => return Ok(None),
        };
        Ok(Some(Grouping { group, lead: None, is_apart: false, span: 0..0 }))
    }
}
