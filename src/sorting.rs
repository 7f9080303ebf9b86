//! A sort for the callers whose speed does not depend on it.
//!
//! The standard library compiles a whole sort for each type of item and each closure. The sort here
//! moves only keys and indices, so its callers share one copy, which shortens the build.

/// Sorts by ascending key. Items with equal keys keep their order, and `key` is called once for
/// each item.
pub(crate) fn sorted_by_key<T>(items: Vec<T>, key: impl Fn(&T) -> u128) -> Vec<T> {
    let mut order = Vec::with_capacity(items.len());
    let mut slots = Vec::with_capacity(items.len());
    for item in items {
        order.push((key(&item), slots.len()));
        slots.push(Some(item));
    }
    order.sort_unstable();
    let mut sorted = Vec::with_capacity(slots.len());
    for (_, index) in order {
        if let Some(item) = slots[index].take() {
            sorted.push(item);
        }
    }
    sorted
}
