//! A test as data, before it is written in any language: its fixed bases and its table.
//!
//! A hash sends each number to a *bucket*, and each bucket has a base. The table is one string of
//! bits, low bits first, and the base of bucket i is the `width` bits from bit i on. With a width
//! of 3, the bits 1 0 1 1 give bucket 0 the base 5 and bucket 1 the base 6. So a bucket takes only
//! one bit of room.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Every written test divides by these primes first, and the proof rests on no other division. The
/// tuned code divides by more primes, which can only reject more composites.
pub(super) const TRIAL_PRIMES: [u64; 4] = [2, 3, 5, 7];
/// A test whose range ends here or before is *narrow*. Only odd n get a strong test, so n and its
/// residues then fit in 32 bits, and their products in 64.
pub(super) const NARROW_END: u64 = 1 << 32;
/// The written code reads a base by one 4-byte load, so a table ends with 3 bytes of padding.
pub(super) const PADDING_BYTES: usize = 3;
/// A prime near 2^32 divided by the golden ratio, which is the usual multiplier of such a hash.
const GOLDEN_MULTIPLIER: u32 = 0x9e37_79b1;

/// Whether trial division leaves `n` to the strong tests.
#[inline]
pub(super) fn survives_division(n: u64) -> bool {
    TRIAL_PRIMES.iter().all(|&prime| !n.is_multiple_of(prime))
}

/// The bases of a test. The test skips a base that is a multiple of n.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Design {
    /// The fixed bases, which every n is tested to.
    pub(super) bases: Vec<u64>,
    /// The table of one more base, which depends on n.
    pub(super) table: Option<BaseTable>,
}

impl Design {
    /// How many strong tests a prime takes.
    pub(super) fn tests(&self) -> u32 {
        self.bases.len() as u32 + u32::from(self.table.is_some())
    }

    pub(super) fn table_bytes(&self) -> u64 {
        self.table.as_ref().map_or(0, |table| table.bytes.len() as u64)
    }

    /// The fixed bases, and then the base of the bucket of `n`.
    pub(super) fn bases_for(&self, n: u64) -> impl Iterator<Item = u64> {
        let hashed = self.table.as_ref().map(|table| table.base_at(table.hash().bucket(n)));
        self.bases.iter().copied().chain(hashed)
    }
}

/// A multiplicative hash, which sends a number to a bucket by the number's low 32 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct BucketHash {
    pub(super) multiplier: u32,
    pub(super) buckets: usize,
}

impl BucketHash {
    /// The hash for one attempt to fill a table. Attempts count from 0.
    pub(super) fn of_attempt(attempt: u32, buckets: usize) -> Self {
        Self { multiplier: GOLDEN_MULTIPLIER.wrapping_pow(attempt + 1), buckets }
    }

    #[inline]
    pub(super) fn bucket(self, n: u64) -> usize {
        let mixed = (n as u32).wrapping_mul(self.multiplier);
        ((u64::from(mixed) * self.buckets as u64) >> 32) as usize
    }
}

/// The bases of all buckets, as one string of bits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct BaseTable {
    /// The multiplier of the table's [`BucketHash`].
    pub(super) multiplier: u32,
    /// The bits of a base. A base starts up to 7 bits into a 32-bit load, so it has at most 25.
    pub(super) width: u32,
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub(super) bytes: Vec<u8>,
}

/// How many buckets a table of `bytes` has.
pub(super) fn buckets_in(bytes: u64) -> usize {
    8 * (bytes as usize).saturating_sub(PADDING_BYTES)
}

impl BaseTable {
    /// Packs the base of each bucket. Neighbouring bases must agree on the bits that they share.
    pub(super) fn new(hash: BucketHash, width: u32, bases: &[u32]) -> Self {
        let mut bytes = vec![0; hash.buckets / 8 + PADDING_BYTES];
        for (bucket, base) in bases.iter().enumerate() {
            let shifted = (base << (bucket % 8)).to_le_bytes();
            for (byte, bits) in bytes[bucket / 8..].iter_mut().zip(shifted) {
                *byte |= bits;
            }
        }
        Self { multiplier: hash.multiplier, width, bytes }
    }

    pub(super) fn hash(&self) -> BucketHash {
        BucketHash { multiplier: self.multiplier, buckets: buckets_in(self.bytes.len() as u64) }
    }

    /// The base of a bucket. It is read bit by bit, where the written code loads a whole word.
    pub(super) fn base_at(&self, bucket: usize) -> u64 {
        let bit = |index: usize| u64::from(self.bytes[index / 8] >> (index % 8) & 1);
        (0..self.width as usize).map(|offset| bit(bucket + offset) << offset).sum()
    }
}

fn to_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
}

fn from_base64<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)
}
