//! Where the words around one decide what it means.

use super::concepts;
use super::lexicon::{Chunk, Sense, Term};
use super::names::cost;
use super::phrases::Key;
use crate::builtin::roles::{Roles, words};

/// In "grade A" and "status is open", the last word is a value whatever else it could be.
pub fn favour_values_after_their_column(chunks: &mut [Chunk]) {
    let mut named: Vec<Term> = Vec::new();
    for chunk in chunks {
        let is_link = [Key::Is, Key::Not, Key::Equal, Key::Or].into_iter().any(|key| chunk.may_be(key));
        let is_preposition = chunk.may_be(Key::In) || chunk.may_be(Key::By);
        let mut is_value = false;
        for sense in chunk.senses.iter_mut().filter(|sense| sense.cost < cost::MENTION || !(is_link || is_preposition))
        {
            if matches!(&sense.terms[0], Term::Value(column, _) if named.contains(&Term::Column(column.clone()))) {
                (sense.cost, is_value) = (0, true);
            }
        }
        if !is_link && !is_value {
            named = chunk.senses.iter().map(|sense| sense.terms[0].clone()).collect();
        }
    }
}

/// "What does a tea cost" asks for its price, and "what did the trip cost us" for what was spent.
pub fn read_cost_as_a_verb(chunks: &mut [Chunk], text: &str, roles: &Roles) {
    let has = |part: &str, wanted: &[&str]| words(part).iter().any(|word| wanted.contains(&word.as_str()));
    for chunk in chunks.iter_mut().filter(|chunk| has(&text[chunk.span.clone()], &["cost", "costs"])) {
        let (before, after) = (&text[..chunk.span.start], &text[chunk.span.end..]);
        let is_verb =
            has(before, &["do", "does", "did"]) || (has(before, &["which"]) && has(after, &["most", "least"]));
        let is_noun = words(before)
            .last()
            .is_some_and(|last| has(last, &["do", "does", "did", "the", "our", "my", "highest", "lowest"]));
        let meanings = [(!has(after, &["us", "me"])).then_some(Key::Price), Some(Key::Spending)];
        let column = meanings.into_iter().flatten().find_map(|key| concepts::column(key, roles)?.ok());
        if let (Some(column), [sense]) = (column, chunk.senses.as_mut_slice())
            && sense.is_lacking()
            && is_verb
            && !is_noun
        {
            *sense = Sense { terms: vec![Term::Column(column)], cost: cost::PHRASE };
        }
    }
}
