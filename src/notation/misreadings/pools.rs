//! A total where a pool is read, and a keep that has nothing to choose from.

use super::problem::MisreadingKind;
use super::walk::{HowManyDice, PoolFacts};
use super::{Rewrite, Suspects};
use crate::notation::offers::each_die::pool_of_each_die;
use crate::notation::tree::{Expr, ExprKind, InfixOp, PoolSource};

const EACH_DIE: &str = "each die, in one pool";
/// The most dice that people usually keep. A larger number is likelier to be a limit, as in
/// `highest(r, 10)`, where the dice are few.
const MAX_USUAL_KEEP: i64 = 5;
const AS_WRITTEN: &str = "as written";

impl Suspects<'_> {
    /// Adds a total that is read as a pool, such as the `3d6 + 2d8` of `count(3d6 + 2d8, >=5)`.
    /// `operands` is what is known of its operands.
    pub(super) fn add_total_as_pool(&mut self, total: &Expr, operands: &[PoolFacts]) {
        let only_adds = matches!(total.kind, ExprKind::Chain(..))
            && total.operators().all(|operator| operator == InfixOp::Plus);
        let mut rewrites = Vec::new();
        // An operand without dice, such as a bonus, would become a member.
        let is_dice =
            |operand: &PoolFacts| operand.dice != HowManyDice::None && !operand.may_lack_dice;
        if let Some(kept) = self.as_kept_members(total) {
            rewrites.push(Rewrite::of(total, kept, "the dice that are kept"));
        } else if only_adds && operands.iter().all(is_dice) {
            rewrites.push(Rewrite::of(total, self.joined(&total.children()), EACH_DIE));
        } else if let Some(pool) = pool_of_each_die(total).filter(|_| !self.reads_setting(total)) {
            rewrites.push(Rewrite::of(total, pool, "the arithmetic on each die"));
        }
        let as_one_member = format!("repeat(1, {})", self.typed(total));
        rewrites.push(Rewrite::of(total, as_one_member, "only the total"));
        self.add(total, MisreadingKind::TotalAsPool, None, rewrites);
    }

    /// The pool of the kept members, such as `pool(p)kh3` for `highest(p, 3)`.
    fn as_kept_members(&self, total: &Expr) -> Option<String> {
        let call = total.builtin_call()?;
        let keep = if call.keeps_highest()? { "kh" } else { "kl" };
        let [pool, count] = &call.arguments[..] else {
            return None;
        };
        let pool = match pool.pool().filter(|pool| pool.is_plain()) {
            Some(_) => self.typed(pool).to_owned(),
            None => self.joined(&[pool]),
        };
        Some(format!("{pool}{keep}{}", self.typed(count)))
    }

    /// Adds a suspect if a `call` of `highest` or `lowest` has nothing to choose from, and may mean
    /// `max` or `min`. `pool` is what is known of its pool, and `arguments` of any count.
    pub(super) fn check_keeping_call(
        &mut self,
        call: &Expr,
        keeps_highest: bool,
        pool: PoolFacts,
        arguments: &[PoolFacts],
    ) {
        let children = call.children();
        let subject = children[0];
        let (limit, meaning) = match keeps_highest {
            true => ("max", "the higher of the two"),
            false => ("min", "the lower of the two"),
        };
        self.offer_bonus_outside(call, subject);
        let Some(&count) = children.get(1) else {
            return;
        };
        if self.groups_of_totals.contains(&subject.span) {
            return self.check_group(subject, count);
        }
        let has_no_choice = match (pool.members, self.number(count)) {
            // `highest(d6, 1)` is the die either way, but `highest(d4 - 2, 1)` sets a limit.
            (Some(1), Some(1)) => subject.pool().is_none(),
            (Some(1), _) => true,
            // Keeping a few more than there are is usual, where a pool has shrunk.
            (Some(members), Some(kept)) => members > 1 && kept > members.saturating_mul(2),
            (_, kept) => {
                let is_no_count =
                    arguments[0].dice != HowManyDice::None || kept > Some(MAX_USUAL_KEEP);
                pool.dice == HowManyDice::One && is_no_count
            }
        };
        let as_limit = format!("{limit}({}, {})", self.typed(subject), self.typed(count));
        let as_limit = Rewrite::of(call, as_limit, meaning);
        let is_likely_limit = self.number(count) > Some(MAX_USUAL_KEEP);
        if let Some(total) = self.found.get_mut(&(subject.span.start, subject.span.end)) {
            let place = if is_likely_limit {
                0
            } else {
                total.rewrites.len()
            };
            total.rewrites.insert(place, as_limit);
        } else if has_no_choice {
            let rewrites = [as_limit, self.as_written(count)];
            let suspect = self.add(call, MisreadingKind::KeepAsLimit, Some(count), rewrites);
            suspect.is_excused |= pool.reads_setting;
        }
    }

    /// Offers to move the bonus out of a call such as `highest(4d6 + 2, 3)`, whose sum is a suspect
    /// already.
    fn offer_bonus_outside(&mut self, call: &Expr, sum: &Expr) {
        let ExprKind::Chain(pool, rest) = &sum.kind else {
            return;
        };
        let is_bonus = |(operator, term): &(InfixOp, Expr)| {
            matches!(operator, InfixOp::Plus | InfixOp::Minus) && !term.rolls_dice
        };
        let source = &self.roll.source;
        let suspect = self.found.get_mut(&(sum.span.start, sum.span.end));
        if let Some(suspect) =
            suspect.filter(|_| pool.pool().is_some() && rest.iter().all(is_bonus))
        {
            let text = format!(
                "({}{}{})",
                &source[call.span.start..pool.span.end],
                &source[sum.span.end..call.span.end],
                &source[pool.span.end..sum.span.end],
            );
            let is_whole_roll = call.span == self.roll.expr.span;
            let text = if is_whole_roll {
                &text[1..text.len() - 1]
            } else {
                &text
            };
            let rewrite = Rewrite::of(call, text.to_owned(), "the bonus after the dice are chosen");
            suspect.rewrites.insert(0, rewrite);
        }
    }

    /// Records a group that has a member of several dice, such as `{2d6, 2d8}kh2`, and checks its
    /// keeps. `members` is what is known of its members.
    pub(super) fn check_keeps_of_group(&mut self, group: &Expr, members: &[PoolFacts]) {
        if members
            .iter()
            .all(|member| member.dice != HowManyDice::Several)
        {
            return;
        }
        self.groups_of_totals.insert(group.span.clone());
        if let ExprKind::Pool(pool) = &group.kind {
            for (_, count) in &pool.keeps_and_drops {
                self.check_group(group, count);
            }
        }
    }

    /// Adds a suspect if keeping or dropping `count` of the group's totals takes them all.
    fn check_group(&mut self, group: &Expr, count: &Expr) {
        let ExprKind::Pool(pool) = &group.kind else {
            return;
        };
        let PoolSource::Group(members) = &pool.source else {
            return;
        };
        if self.number(count) < Some(members.len() as i64) {
            return;
        }
        // The keeps follow the bracket that closes the list.
        let after_members = members[members.len() - 1].span.end..group.span.end;
        let closing = self.roll.source[after_members.clone()].find('}');
        let each_die = closing.map(|closing| Rewrite {
            span: group.span.start..after_members.start + closing + 1,
            text: self.joined(&Vec::from_iter(members)),
            meaning: EACH_DIE,
        });
        let rewrites = each_die.into_iter().chain([self.as_written(count)]);
        self.add(group, MisreadingKind::GroupOfTotals, Some(count), rewrites);
    }

    /// The text `pool(a, b)`, which has the members of all the `pools`.
    fn joined(&self, pools: &[&Expr]) -> String {
        let pools = Vec::from_iter(pools.iter().map(|pool| self.typed(pool)));
        format!("pool({})", pools.join(", "))
    }

    /// The rewrite that brackets `count`, to say that it is meant as written.
    fn as_written(&self, count: &Expr) -> Rewrite {
        Rewrite::of(count, format!("({})", self.typed(count)), AS_WRITTEN)
    }
}
