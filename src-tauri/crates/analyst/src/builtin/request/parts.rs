//! Questions that set some rows against others: comparisons and shares.

use super::frame::{Frame, Picked, Zone};
use super::phrases::Key::*;
use super::{Misread, filters, refine};
use crate::builtin::roles::Roles;
use crate::builtin::spec::{Filter, Group, Item, Listing, Query, Test};

/// The condition that holds the things compared, such as "tea or espresso".
/// "Compare it with April" finds its other side in the question before.
pub fn sides(frame: &mut Frame, earlier: &Query, subjects: usize) -> Result<Option<Filter>, Misread> {
    let has_several = |picked: &Picked| picked.filter.choices().len() > 1;
    let picks_one = frame.has(&[Which]) && frame.groups.is_empty() && frame.filters.iter().any(has_several);
    if !(frame.has(&[Compare, More, Versus]) || picks_one && frame.ends.pop().is_some()) {
        return Ok(None);
    }
    if let [Picked { filter, .. }] = frame.filters.as_mut_slice() {
        let is_other = |old: &&Filter| old.column == filter.column && filters::are_choices(&old.test, &filter.test);
        if let Some(old) = earlier.filters.iter().find(is_other).filter(|_| filter.choices().len() == 1) {
            filter.test = filters::either(old.test.clone(), filter.test.clone());
        }
    }
    let Some(place) = frame.filters.iter().position(has_several) else {
        // "Compare the shops", and "compare sales and costs".
        if subjects > 1 || !frame.groups.is_empty() {
            frame.take(&[Compare, More]);
            frame.marks.retain(|(key, _)| *key != Versus || subjects < 2);
        }
        return Ok(None);
    };
    let filter = frame.filters[place].filter.clone();
    if let Some(other) = frame.filters[place + 1..].iter().find(|picked| has_several(picked)) {
        return Err(Misread::Beyond(other.span.clone(), "I can compare the values of one column at a time"));
    }
    frame.take(&[Compare, More, Versus, Which]);
    frame.groups.retain(|it| it.lead.is_some() || it.group.column() != filter.column);
    Ok(Some(filter))
}

/// Turns an item about all the sides together into one that keeps them apart, or else into one for each.
pub fn compared(item: Item, sides: &Filter, roles: &Roles) -> Vec<Item> {
    let column = &sides.column;
    let is_sides = |filter: &Filter| filter.column == *column && filter.choices().len() > 1;
    let all = item.filters().iter().find(|filter| is_sides(filter)).unwrap_or(sides).choices();
    let (by_value, own) = (matches!(sides.test, Test::OneOf(_)), Some(Group::Column(column.clone())));
    if let Item::Query(mut query @ Query { top: None, .. }) = item.clone() {
        let is_plain = query.share.is_none() && query.each.is_none() && roles.unit.as_ref() != Some(column);
        let is_whole = query.group.is_none() || (query.group == own && query.split.is_none());
        match &query.group {
            _ if is_plain && is_whole => {
                query.filters.retain(|filter| !is_sides(filter));
                return vec![Item::Compare { measure: query.measure, sides: all, filters: query.filters }];
            }
            _ if by_value && is_whole => return vec![Item::Query(Query { group: own, ..query })],
            Some(_)
                if by_value
                    && query.share.as_ref().is_none_or(|part| !part.is_empty())
                    && query.split.as_ref().is_none_or(|split| split == column) =>
            {
                return vec![Item::Query(Query { split: Some(column.clone()), ..query })];
            }
            _ => {}
        }
    }
    let for_side = |side: Filter| {
        let mut item = item.clone();
        if let Item::Query(Query { filters, .. }) | Item::Listing(Listing { filters, .. }) = &mut item {
            filters.iter_mut().filter(|filter| is_sides(filter)).for_each(|filter| *filter = side.clone());
        }
        item
    };
    all.into_iter().map(for_side).collect()
}

/// Takes the conditions that mark the part, and leaves those that mark the whole.
pub fn share(frame: &mut Frame, query: &mut Query, roles: &Roles) -> Result<(), Misread> {
    if frame.take(&[Share]).is_none() {
        // "What about cash", after the share of card.
        if let Some(part) = &mut query.share {
            let others = frame.filters.extract_if(.., |it| part.iter().any(|old| old.column == it.filter.column));
            let others = others.map(|picked| picked.filter).collect();
            *part = refine::filters(std::mem::take(part), others);
        }
        return Ok(());
    }
    let is_dated =
        |picked: &Picked| picked.filter.test.is_of_time() || Some(&picked.filter.column) == roles.time.as_ref();
    let has = |zone| frame.filters.iter().any(|picked| picked.zone == zone);
    let zone = [Zone::AfterVerb, Zone::Opening, Zone::AfterShare].into_iter().find(|zone| has(*zone));
    let is_stated = has(Zone::Among);
    let is_grouped = !frame.groups.is_empty() || query.group.is_some();
    let candidates = || frame.filters.iter().enumerate().filter(|(_, picked)| Some(picked.zone) == zone);
    let undated: Vec<_> = candidates().filter(|(_, picked)| is_stated || !is_dated(picked)).map(|(at, _)| at).collect();
    let part = match undated.as_slice() {
        // In "the share of sales by shop in March", March is the whole.
        [] if is_grouped && zone != Some(Zone::AfterVerb) => Vec::new(),
        [] => candidates().map(|(at, _)| at).take(1).collect(),
        [first, .., last] if !is_stated => {
            let span = frame.filters[*first].span.start..frame.filters[*last].span.end;
            return Err(Misread::Beyond(span, "I cannot tell the part from the whole, which “among” would mark"));
        }
        _ => undated,
    };
    let mut part: Vec<_> = part.into_iter().rev().map(|at| frame.filters.remove(at).filter).collect();
    part.reverse();
    query.filters.retain(|old| part.iter().all(|new| new.column != old.column));
    // "What share of it is tea" is one number, however it was grouped.
    if !part.is_empty() && frame.groups.is_empty() {
        (query.group, query.split, query.top) = (None, None, None);
    }
    query.share = Some(part);
    Ok(())
}
