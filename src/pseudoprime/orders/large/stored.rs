//! The stored primes of the small orders of 2.
//!
//! In a search up to X, a large prime of order L is 1 modulo L, and is at most about X / L. So a scan for
//! those primes tries about X / L^2 candidates, and the small orders would take nearly all of the search's
//! time. For base 2 their primes are stored instead. The line `23: 47 178481` says that 2 has order 23
//! modulo those two primes, and modulo no other below 2^64.

/// Made by tools/data/factor-orders.gp, and proved complete by tests/library/record.rs. Frozen: the
/// set of stored orders is part of a fingerprint.
static FACTORED_ORDERS: &str = include_str!("factored_orders.txt");

/// Some of the stored orders, ascending.
#[derive(Default)]
pub(crate) struct StoredOrders(pub(super) Vec<StoredOrder>);

pub(super) struct StoredOrder {
    pub(super) order: u64,
    /// The primes below 2^64 modulo which 2 has this order.
    pub(super) primes: Vec<u64>,
}

impl StoredOrders {
    pub(super) fn up_to(largest_order: u64) -> Self {
        let parse = |line: &str| {
            let (order, primes) = line.split_once(':')?;
            let primes: Result<_, _> = primes.split_ascii_whitespace().map(str::parse).collect();
            Some(StoredOrder { order: order.parse().ok()?, primes: primes.ok()? })
        };
        let all = FACTORED_ORDERS.lines().filter_map(parse);
        Self(all.take_while(|stored| stored.order <= largest_order).collect())
    }

    /// The primes of `order`, if that order is stored.
    pub(crate) fn primes_of(&self, order: u64) -> Option<&[u64]> {
        // A search asks about millions of orders, and nearly all lie beyond the stored ones.
        if order > self.0.last()?.order {
            return None;
        }
        let index = self.0.binary_search_by_key(&order, |stored| stored.order).ok()?;
        Some(&self.0[index].primes)
    }
}
