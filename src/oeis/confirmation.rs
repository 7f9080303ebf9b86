//! The outcome of computing terms again by a second method.

use std::fmt;

use serde::Serialize;

use crate::json::{Digits, OptionalDigits};

/// What a second method says of a sequence's terms. It displays as one line, such as
/// `confirmed a(1) to a(9) by playing every deck`.
///
/// The second method is slower than the first, so it may confirm only the first terms. It stops at a
/// disagreement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Confirmation {
    /// The second method, in words.
    pub method: &'static str,
    /// The index of the sequence's first term.
    pub offset: u64,
    /// How many terms both methods agree on, from the first.
    pub confirmed: u64,
    /// How many terms follow those.
    pub unconfirmed: u64,
    /// The first term on which the methods differ, if there is one.
    pub disagreement: Option<Disagreement>,
}

/// A term on which two methods differ. One of them is wrong, or a checkpoint held a wrong term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Disagreement {
    /// The term's index.
    pub n: u64,
    /// The term by the first method.
    #[serde(with = "Digits")]
    pub first: u128,
    /// The term by the second method, or `None` if that method found no term up to `first`.
    #[serde(with = "OptionalDigits")]
    pub second: Option<u128>,
}

impl Confirmation {
    /// Compares the next unconfirmed terms with `recounted`, in which the second method should have
    /// found `expected` terms. `terms` holds all the terms of the first method.
    pub(super) fn compare(&mut self, terms: &[u128], recounted: &[u128], expected: usize) {
        let compared = expected.max(recounted.len());
        for (place, &first) in terms[self.confirmed as usize..].iter().take(compared).enumerate() {
            let second = recounted.get(place).copied();
            if second != Some(first) {
                self.disagreement =
                    Some(Disagreement { n: self.offset + self.confirmed, first, second });
                return;
            }
            self.confirmed += 1;
            self.unconfirmed -= 1;
        }
    }
}

/// `a(3)` for one term, and `a(3) to a(5)` for three.
fn span(first: u64, count: u64) -> String {
    if count == 1 {
        format!("a({first})")
    } else {
        format!("a({first}) to a({})", first + count - 1)
    }
}

impl fmt::Display for Confirmation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.confirmed {
            0 => write!(f, "confirmed no term by {}", self.method)?,
            count => write!(f, "confirmed {} by {}", span(self.offset, count), self.method)?,
        }
        if let Some(Disagreement { n, first, second }) = self.disagreement {
            let second = second.map_or("no term up to that".into(), |term| term.to_string());
            write!(f, "; DISAGREEMENT: a({n}) is {first} above, but that method gives {second}")?;
        } else if self.unconfirmed > 0 {
            let rest = span(self.offset + self.confirmed, self.unconfirmed);
            write!(f, "; that method cannot reach {rest}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_term_a_missing_one_and_an_extra_one_all_disagree() {
        let after = |recounted: &[u128]| {
            let mut confirmation = Confirmation {
                method: "M",
                offset: 2,
                confirmed: 1,
                unconfirmed: 3,
                disagreement: None,
            };
            confirmation.compare(&[5, 6, 7, 9], recounted, 2);
            confirmation.to_string()
        };
        assert_eq!(after(&[6, 7]), "confirmed a(2) to a(4) by M; that method cannot reach a(5)");
        assert_eq!(
            after(&[4, 7]),
            "confirmed a(2) by M; DISAGREEMENT: a(3) is 6 above, but that method gives 4"
        );
        assert!(after(&[6]).ends_with("a(4) is 7 above, but that method gives no term up to that"));
        assert!(after(&[6, 7, 8]).ends_with("a(5) is 9 above, but that method gives 8"));
    }
}
