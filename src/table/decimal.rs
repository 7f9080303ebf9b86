//! Writes ascending numbers as lines of decimal text, quickly.
//!
//! Neighbours such as 1999999927 and 1999999943 share all but their last four digits. So only the
//! first number of each ten thousand is formatted. Each line is two writes. The *prefix* is the shared
//! digits, here 199999. The *ending* is the last four digits, from a table, and the line end.
//!
//! A write of a fixed size is quicker than an exact one, so both writes are padded. The next write
//! overwrites the padding.

/// The four ASCII digits of each number below 10,000, as a little-endian word.
static LAST_DIGITS: [u32; 10_000] = {
    let mut words = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        let digits = [n / 1000, n / 100 % 10, n / 10 % 10, n % 10];
        let digits = [digits[0] as u8, digits[1] as u8, digits[2] as u8, digits[3] as u8];
        words[n] = u32::from_le_bytes(digits) + u32::from_le_bytes([b'0'; 4]);
        n += 1;
    }
    words
};

/// The size of a padded prefix. A 64-bit number has at most 20 digits, and so 16 in its prefix.
const PREFIX_BYTES: usize = 16;
/// The size of a padded ending, of which 5 bytes count.
const ENDING_BYTES: usize = 8;

/// Returns one line for each number of `ascending`. The memory of `text` is reused for the result.
pub(super) fn decimal_lines(ascending: &[u64], mut text: Vec<u8>) -> Vec<u8> {
    let longest_line = ascending.last().map_or(0, |&n| n.max(1).ilog10() as usize + 2);
    text.resize(ascending.len() * longest_line + PREFIX_BYTES + ENDING_BYTES, 0);
    let mut len = 0;
    let mut rest = ascending;
    let mut formatter = itoa::Buffer::new();
    while let [first, others @ ..] = rest {
        let digits = formatter.format(*first).as_bytes();
        if digits.len() < 4 {
            text[len..][..digits.len()].copy_from_slice(digits);
            text[len + digits.len()] = b'\n';
            len += digits.len() + 1;
            rest = others;
            continue;
        }
        // The `min` changes nothing, but it lets the compiler drop a bounds check in the loop.
        let prefix_len = (digits.len() - 4).min(PREFIX_BYTES);
        let mut prefix = [0; PREFIX_BYTES];
        prefix[..prefix_len].copy_from_slice(&digits[..prefix_len]);
        let round_number = first - first % 10_000;
        while let [n, others @ ..] = rest
            && let Some(&last_digits) = LAST_DIGITS.get((n - round_number).min(10_000) as usize)
        {
            let ending = u64::from(last_digits) | u64::from(b'\n') << 32;
            let slot = &mut text[len..len + PREFIX_BYTES + ENDING_BYTES];
            slot[..PREFIX_BYTES].copy_from_slice(&prefix);
            slot[prefix_len..][..ENDING_BYTES].copy_from_slice(&ending.to_le_bytes());
            len += prefix_len + 5;
            rest = others;
        }
    }
    text.truncate(len);
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::plain::{any_size, seeded};

    #[test]
    fn lines_match_plain_formatting() {
        let mut rng = seeded();
        let around_tens = (1..20).flat_map(|power| 10u64.pow(power) - 3..10u64.pow(power) + 3);
        let random = (0..5000).map(|_| any_size(&mut rng));
        let mut numbers: Vec<u64> = around_tens.chain(random).chain([0, u64::MAX]).collect();
        numbers.sort();
        let expected: String = numbers.iter().map(|n| format!("{n}\n")).collect();
        assert_eq!(String::from_utf8(decimal_lines(&numbers, Vec::new())).unwrap(), expected);
        assert_eq!(decimal_lines(&[], vec![1; 99]), b"");
    }
}
