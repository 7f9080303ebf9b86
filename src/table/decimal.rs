//! Ascending numbers as lines of text. Neighbours such as 1999999927 and 1999999943 share all but
//! their last four digits, so a line is one copied prefix and one lookup.

/// The four digits of each number below 10,000.
static ENDINGS: [u32; 10_000] = {
    let mut endings = [0; 10_000];
    let mut n = 0;
    while n < 10_000 {
        let digits = [n / 1000, n / 100 % 10, n / 10 % 10, n % 10];
        let digits = [digits[0] as u8, digits[1] as u8, digits[2] as u8, digits[3] as u8];
        endings[n] = u32::from_le_bytes(digits) + u32::from_le_bytes([b'0'; 4]);
        n += 1;
    }
    endings
};

/// Room for a padded prefix and the longest line.
const ROOM: usize = 24;

/// Returns the lines in `text`, whose memory is reused.
pub(super) fn lines(ascending: &[u64], mut text: Vec<u8>) -> Vec<u8> {
    let longest = ascending.last().map_or(0, |&n| n.max(1).ilog10() as usize + 2);
    text.resize(ascending.len() * longest + ROOM, 0);
    let (mut len, mut rest) = (0, ascending);
    let mut formatter = itoa::Buffer::new();
    while let [first, others @ ..] = rest {
        let digits = formatter.format(*first).as_bytes();
        let mut line = [b'\n'; ROOM];
        line[..digits.len()].copy_from_slice(digits);
        let Some(prefix_len) = digits.len().checked_sub(4).map(|len| len.min(16)) else {
            text[len..len + ROOM].copy_from_slice(&line);
            (len, rest) = (len + digits.len() + 1, others);
            continue;
        };
        let base = first - first % 10_000;
        while let [n, others @ ..] = rest
            && let Some(ending) = ENDINGS.get((n - base).min(10_000) as usize)
        {
            let slot = &mut text[len..len + ROOM];
            slot.copy_from_slice(&line);
            slot[prefix_len..prefix_len + 4].copy_from_slice(&ending.to_le_bytes());
            (len, rest) = (len + prefix_len + 5, others);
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
        assert_eq!(String::from_utf8(lines(&numbers, Vec::new())).unwrap(), expected);
        assert_eq!(lines(&[], vec![1; 99]), b"");
    }
}
