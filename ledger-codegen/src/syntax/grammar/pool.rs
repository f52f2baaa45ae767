//! A `pool` line.

use super::complaint::left_over;
use super::expr::expr;
use super::input::*;
use crate::syntax::ast::{Follows, Pool, PoolWithCoins};
use crate::syntax::text::{Role, Token, TokenKind};

const CLAUSES: Words = &["min", "max", "whole", "grows", "follows", "keeps", "refill", "carrying"];

/// The first release had only these, so a coin may have the name of any other.
const NEVER_COINS: Words = &["min", "max", "whole", "grows", "keeps", "refill"];

/// What follows a pool's name.
pub fn pool(input: &mut Input) -> Parsed<Pool> {
    let may_be_coin = |pair: &&[Token]| {
        pair[0].kind == TokenKind::Number && matches!(pair[1].text, "follows" | "carrying")
    };
    let (start, tokens) = (input.clone(), input.input.clone());
    let words: Vec<_> = tokens.windows(2).filter(may_be_coin).map(|pair| &pair[1]).collect();
    let with_coins = if words.is_empty() { None } else { whole_line(input, NEVER_COINS).ok() };
    let coins: Vec<_> =
        words.into_iter().filter(|word| word.role.get() == Role::Coin).map(name_of).collect();
    *input = start.clone();
    let Some(pool) = with_coins.filter(|_| !coins.is_empty()) else {
        return whole_line(input, CLAUSES);
    };
    let (plain, mistake) = match whole_line(input, CLAUSES) {
        Err(Failure::Mistake(mistake)) => {
            *input = start;
            (whole_line(input, NEVER_COINS)?, Some(*mistake))
        }
        plain => (plain?, None),
    };
    Ok(Pool { with_coins: Some(PoolWithCoins { coins, pool, mistake }.into()), ..plain })
}

/// `stops` are the keywords that are no coins.
fn whole_line(input: &mut Input, stops: Words) -> Parsed<Pool> {
    let mut pool = Pool::default();
    clauses(input, CLAUSES, |input, clause| {
        input.state.stops = stops;
        match clause {
            "min" => pool.min = Some(expr(input)?),
            "max" => pool.max = Some(expr(input)?),
            "whole" => pool.whole = true,
            "grows" => pool.follows = Some(Follows::Grows),
            "follows" => pool.follows = Some(Follows::UpAndDown),
            "carrying" => pool.carrying = Some(behind(input)),
            "keeps" => pool.follows = Some(need(input, "ratio").map(|_| Follows::KeepsRatio)?),
            _ => {
                input.state.stops = &["every"];
                let amount = expr(input)?;
                need(input, "every")?;
                input.state.stops = stops;
                pool.refill = Some((amount, expr(input)?));
            }
        }
        Ok(())
    })?;
    input.first().map_or(Ok(pool), |found| Err(left_over(input, found).into()))
}
