//! A hash that is computed from a plan.
//!
//! "Unit 7" means some work only under the plan that numbered it. Shards of two plans would do
//! some work twice and some never, and nothing in their results would show it. So every file
//! records a hash of where its plan's units begin and end, and of the rules by which a unit is sliced.

/// A hash of whole numbers, the same on every machine. It guards against mistakes, not forgery.
pub struct Fingerprint(pub(super) u64);

impl Fingerprint {
    pub(crate) fn add(&mut self, numbers: impl IntoIterator<Item = u64>) {
        // The multiplier is 2^64 divided by the golden ratio, as in Fibonacci hashing. The rotation
        // brings the well-mixed high bits down. Stored fingerprints depend on both constants.
        for number in numbers {
            self.0 = (self.0 ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        }
    }

    pub(crate) fn add_name(&mut self, name: &str) {
        self.add(name.bytes().map(u64::from));
    }
}
