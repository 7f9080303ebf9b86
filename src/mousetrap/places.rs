//! The places of a large deck that still hold a card, as an order-statistic tree.
//!
//! A card's *place* is its index in the deck as dealt. Its *position* is the number of cards that
//! are left at earlier places. If only the places 1, 4 and 6 hold cards, place 4 has position 1.
//!
//! The places are the leaves of a tree. Each node has 16 children, and stores the prefix sums of the
//! numbers of cards under them. For a million cards the tree has five levels, so converting between
//! a place and a position takes five steps. The loops over a node compile to vector instructions.

/// The children of a node. With 16 counts of 32 bits, a node is the size of a cache line.
const CHILDREN: usize = 16;

/// For each child, the number of cards under the children before it.
type Node = [u32; CHILDREN];

/// 16 zeros and then 16 ones. Removing a card under child c lowers the prefix sums of the later
/// children by 1. The amounts to subtract are the 16 entries from index 15 - c on. For c = 2 they are
/// 0, 0, 0, 1, ..., 1.
const ZEROS_THEN_ONES: [u32; 2 * CHILDREN] = {
    let mut entries = [0; 2 * CHILDREN];
    let mut index = CHILDREN;
    while index < entries.len() {
        entries[index] = 1;
        index += 1;
    }
    entries
};

pub(super) struct Places {
    /// The nodes of each level. The root's level is first.
    levels: Vec<Vec<Node>>,
    /// The number of cards left.
    len: u32,
}

impl Places {
    /// The set with a card at each place from 0 to `len - 1`.
    pub(super) fn full(len: u32) -> Self {
        let mut levels = Vec::new();
        let mut places_per_child = 1;
        loop {
            let node_from = |first_place: u32| {
                std::array::from_fn(|child| {
                    (child as u32 * places_per_child).min(len - first_place)
                })
            };
            let places_per_node = places_per_child * CHILDREN as u32;
            levels.insert(0, (0..len).step_by(places_per_node as usize).map(node_from).collect());
            if places_per_node >= len {
                return Self { levels, len };
            }
            places_per_child = places_per_node;
        }
    }

    /// The number of cards left.
    #[inline]
    pub(super) fn len(&self) -> u32 {
        self.len
    }

    /// The number of cards at places before `place`.
    #[inline]
    pub(super) fn position_of(&self, place: u32) -> u32 {
        let mut index = place as usize;
        let mut position = 0;
        for level in self.levels.iter().rev() {
            let child = index % CHILDREN;
            index /= CHILDREN;
            position += level[index][child];
        }
        position
    }

    /// Removes the card at `place`.
    ///
    /// This is faster than [`remove_at_position`](Self::remove_at_position). The place gives the
    /// node of every level at once, so no load from memory waits for another.
    #[inline]
    pub(super) fn remove_place(&mut self, place: u32) {
        let mut index = place as usize;
        for level in self.levels.iter_mut().rev() {
            let later = &ZEROS_THEN_ONES[CHILDREN - 1 - index % CHILDREN..][..CHILDREN];
            index /= CHILDREN;
            // Building the new node as a whole lets the compiler use vector subtractions.
            let node = &mut level[index];
            *node = std::array::from_fn(|child| node[child] - later[child]);
        }
        self.len -= 1;
    }

    /// Removes the card at `position`, and returns its place.
    #[inline]
    pub(super) fn remove_at_position(&mut self, mut position: u32) -> u32 {
        let mut index = 0;
        for level in &mut self.levels {
            let node = &mut level[index];
            // The comparisons are signed, since not every processor has unsigned ones for vectors.
            let reached = node.iter().map(|&count| u32::from(count as i32 <= position as i32));
            let child = reached.sum::<u32>() as usize - 1;
            let skipped = node[child];
            *node = node.map(|count| count - u32::from(count as i32 > position as i32));
            index = index * CHILDREN + child;
            position -= skipped;
        }
        self.len -= 1;
        index as u32
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn the_tree_agrees_with_a_plain_list() {
        let mut rng = crate::arith::plain::seeded();
        for len in [1, 15, 16, 17, 256, 257, 5000] {
            let mut places = Places::full(len);
            let mut list = Vec::from_iter(0..len);
            while !list.is_empty() {
                let position = rng.random_range(0..places.len());
                let place = list.remove(position as usize);
                assert_eq!(places.position_of(place), position);
                if rng.random() {
                    places.remove_place(place);
                } else {
                    assert_eq!(places.remove_at_position(position), place);
                }
            }
        }
    }
}
