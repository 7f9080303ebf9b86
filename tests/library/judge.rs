//! Judge input as people save it, however it arrives.

use std::io::{self, Read};
use std::ops::ControlFlow::Continue;

use jimmy::error::JudgeError;
use jimmy::primality::{Kind, Test};
use jimmy::table::Table;
use jimmy::{Backend, Error, NumberFault, Run};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{new_table, on_threads, oracle, seeded};

/// The right answers to `numbers`, by the oracle.
fn expected(numbers: &[u64]) -> String {
    let line = |&n: &u64| {
        format!("{n} is {}a Jimmy-number\n", if oracle::is_jimmy(n) { "" } else { "not " })
    };
    numbers.iter().map(line).collect()
}

/// A reader that yields at most `step` bytes at a time.
struct Trickle<'a> {
    text: &'a [u8],
    step: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.step);
        self.text.read(&mut buffer[..len])
    }
}

/// The answers, and the line and the fault of the bad word that ended them, if one did.
type Outcome = (String, Option<(u64, NumberFault)>);

fn judge(table: Option<&Table>, input: impl Read, backend: Backend) -> Outcome {
    outcome(|output| {
        jimmy::judge::answer(table, input, output, Run::default().with_backend(backend))
    })
}

/// Runs `judge` with a buffer for its output. Any error but a bad word fails the test.
fn outcome(judge: impl FnOnce(&mut Vec<u8>) -> jimmy::Result<()>) -> Outcome {
    let mut output = Vec::new();
    let stop = match judge(&mut output) {
        Ok(()) => None,
        Err(Error::Judge(JudgeError::BadNumber { line, fault, .. })) => Some((line, fault)),
        Err(other) => panic!("{other}"),
    };
    (String::from_utf8(output).unwrap(), stop)
}

/// Judges `text`, and checks that the outcome is the same on each back end and in reads of any size.
fn judge_every_way(table: Option<&Table>, text: &[u8]) -> Outcome {
    let outcome = judge(table, text, Backend::PORTABLE);
    for backend in Backend::available() {
        for step in [1, 2, 23, usize::MAX] {
            let found = judge(table, Trickle { text, step }, backend);
            assert_eq!(found, outcome, "{backend}, {step}: {}", text.escape_ascii());
        }
    }
    outcome
}

#[test]
fn untidy_files_give_the_clean_file_s_answers() {
    let (table, _folder) = new_table(1_000_000);
    let mut rng = seeded();
    let gaps = ["\n", "\n", "\n", "\r\n", "\r", " ", "\t", " \n\n", "\n# 12 é -1\n", "\r  #\r"];
    for round in 0..150 {
        let numbers: Vec<u64> =
            (0..30).map(|_| (rng.random::<u64>() >> rng.random_range(0..64)).max(1)).collect();
        // The odd rounds start with a byte-order mark, and two in three of them are in UTF-16.
        let mut text = String::from(["", "\u{feff}"][round % 2]);
        for n in &numbers {
            let prefix =
                ["", "", "", "+", "00", "+0000000000000000000000000"].choose(&mut rng).unwrap();
            text += &format!("{prefix}{n}{}", gaps.choose(&mut rng).unwrap());
        }
        text += ["-1\n", "-1", "", "-1\nanything 0", "# the end"].choose(&mut rng).unwrap();
        let bytes: Vec<u8> = match round % 6 {
            1 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        };
        let table = (round % 5 > 0).then_some(&table);
        assert_eq!(judge_every_way(table, &bytes), (expected(&numbers), None));
    }
    assert_eq!(judge_every_way(None, b"18446744073709551615").0, expected(&[u64::MAX]));
    // The reader pads a first line of two bytes, which must not change the line numbers.
    for (start, line) in [("\r\n", 2), ("7\r\n", 2), ("\r\r\n", 3), ("\n\n", 3)] {
        assert_eq!(
            judge_every_way(None, format!("{start}0").as_bytes()).1,
            Some((line, NumberFault::Zero))
        );
    }
    assert_eq!(judge_every_way(None, b""), (String::new(), None));
}

#[test]
fn a_bad_word_stops_with_its_line_and_cause_after_the_earlier_answers() {
    use NumberFault::*;
    let long = "7".repeat(5000);
    let words = [
        ("seven", NotANumber),
        ("12x", NotANumber),
        ("+", NotANumber),
        ("-", NotANumber),
        ("2e9", NotANumber),
        ("1\0", NotANumber),
        ("5#", NotANumber),
        ("#N/A", NotANumber),
        ("0", Zero),
        ("-0", Zero),
        ("-2", Negative),
        ("-10", Negative),
        ("1.5", DecimalPoint),
        ("1,999", Comma),
        ("1\u{a0}999\u{a0}999\u{a0}973", GroupedBySpaces),
        ("54\u{202f}101", GroupedBySpaces),
        ("\u{a0}+999\u{2009}983\u{a0}", GroupedBySpaces),
        ("\"1\u{a0}999,00\"", GroupedBySpaces),
        ("18446744073709551616", TooLarge),
        (&long, TooLong),
    ];
    for (word, fault) in words {
        for line_end in ["\n", "\r\n", "\r"] {
            let lines = ["7", "", "# note", "341 9", word, "1000003", "1000003", "1000003"];
            let found = judge_every_way(None, lines.join(line_end).as_bytes());
            assert_eq!(found, (expected(&[7, 341, 9]), Some((5, fault))), "{word}");
        }
    }
}

#[test]
fn numbers_between_no_break_spaces_are_read_unless_they_could_be_one_number() {
    let long_list = [101; 100];
    let lists: [&[u64]; 6] =
        [&[54, 7], &[1105, 341], &[101, 341, 1105], &[7, 54, 101], &[1105, 54, 101], &long_list];
    for (list, space) in lists.into_iter().zip(["\u{a0}", "\u{202f}"].into_iter().cycle()) {
        let line = Vec::from_iter(list.iter().map(u64::to_string)).join(space);
        assert_eq!(judge_every_way(None, line.as_bytes()), (expected(list), None));

        // The fast path takes the list's last number. The next line must still be checked.
        let text = format!("{0}{line}\n1{space}999\n{0}", "11\n".repeat(40));
        let answers = expected(&[11; 40]) + &expected(list);
        let fault = Some((42, NumberFault::GroupedBySpaces));
        assert_eq!(judge_every_way(None, text.as_bytes()), (answers, fault));
    }
}

#[test]
fn the_words_of_any_input_do_not_depend_on_the_reads() {
    let text = "\u{feff}54 2e9 # 7 7\r\n,,\n\"\"\r9#note 7\n#N/A 1105\u{a0}341\n1\u{a0}999 5";
    for step in [1, 2, 7, usize::MAX] {
        let mut found = Vec::new();
        let outcome = jimmy::judge::read_words(Trickle { text: text.as_bytes(), step }, |words| {
            found.extend(words.iter().map(|word| format!("{}:{}", word.line, word.text)));
            Ok::<_, Error>(Continue(()))
        });
        assert_eq!(found, ["1:54", "1:2e9", "4:9", "5:#N/A", "5:1105", "5:341"], "{step}");
        let message = outcome.unwrap_err().to_string();
        assert!(message.starts_with("line 6: \"1\\u{a0}999\" has its digits grouped"), "{message}");
    }
    let endless = jimmy::judge::read_words(io::repeat(b'0'), |_| Ok::<_, Error>(Continue(())));
    assert!(endless.unwrap_err().to_string().ends_with("is too long to be a number"));
}

#[test]
fn random_bytes_read_the_same_every_way() {
    let mut rng = seeded();
    let alphabet =
        [&b"11223344556677889900\n\n\n\n\r ".repeat(4)[..], b"+-#.,:/\x00\x8a\xb1\xe0"].concat();
    let answered = (0..300).map(|_| {
        let text: Vec<u8> = (0..80).map(|_| *alphabet.choose(&mut rng).unwrap()).collect();
        judge_every_way(None, &text).0.lines().count()
    });
    assert!(answered.sum::<usize>() > 300);
}

#[test]
fn long_input_keeps_its_order_and_line_numbers_across_threads() {
    let (table, _folder) = new_table(3_000_000);
    let numbers: Vec<u64> = (1..=700_000).collect();
    let lines = String::from_iter(numbers.iter().map(|n| format!("{n}\r\n")));
    let answers = expected(&numbers);
    let endings = [
        (format!("{lines}oops\n{lines}"), Some((700_001, NumberFault::NotANumber))),
        (format!("{lines}-1\n{lines}oops"), None),
    ];
    for backend in Backend::available() {
        for (text, expected_fault) in &endings {
            let (found, fault) = judge(Some(&table), text.as_bytes(), backend);
            assert_eq!(fault, *expected_fault, "{backend}");
            assert!(found == answers, "{backend}");
        }
    }
}

/// A read of one byte never takes the fast path, so it is the oracle for the longer reads.
#[test]
fn numbers_of_every_length_read_the_same_at_every_place() {
    let (table, _folder) = new_table(3_000_000);
    let mut rng = seeded();
    // Each shape is the text before a number, the text after it, and a weight. Most lines are plain,
    // so that the fast path takes many in a row.
    let shapes =
        [("", "\n", 20), ("", "\r\n", 20), ("0", "\n", 1), (" ", "\r", 1), ("", " \n\n", 1)];
    let mut line = |_| {
        let number = (rng.random::<u64>() >> rng.random_range(0..64)).max(1);
        let (before, after, _) =
            shapes.choose_weighted(&mut rng, |&(_, _, weight)| weight).unwrap();
        format!("{before}{number}{after}")
    };
    let text = String::from_iter((0..20_000).map(&mut line)) + &"11\n".repeat(3000) + "x";
    assert_eq!(judge_every_way(Some(&table), text.as_bytes()).0.lines().count(), 23_000);
}

#[test]
fn a_long_file_on_any_number_of_threads_gives_what_a_stream_gives() {
    let (table, folder) = new_table(3_000_000);
    let lines = |end: &str| String::from_iter((1..200_000).map(|n| format!("{}{end}", 17 * n)));
    let plain = lines("\n");
    let comment = format!("# {}\n", "7 ".repeat(300_000));
    let middles = ["", "-1\n", "0\n", &comment, &lines("\r\n"), &lines("\r"), &lines(" ")];
    for (middle, threads) in middles.into_iter().zip([1, 2, 12].into_iter().cycle()) {
        let text = format!("{plain}{middle}{plain}x");
        let path = folder.path().join("input");
        std::fs::write(&path, &text).unwrap();
        let file = std::fs::File::open(path).unwrap();
        let run = Run::default();
        let found = outcome(|out| {
            on_threads(threads, || jimmy::judge::answer_file(Some(&table), &file, out, run))
        });
        assert!(found == judge(Some(&table), text.as_bytes(), Backend::default()), "{middle:.9}");
    }
}

#[test]
fn a_word_of_about_the_longest_length_reads_the_same_at_any_place_in_a_short_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("input");
    for length in [4096, 4097, 9000] {
        for lines_before in (0..12_000).step_by(331) {
            let word = format!("{}341", "0".repeat(length - 3));
            let text = format!("{}{word}\n54\n", "11\n".repeat(lines_before));
            std::fs::write(&path, &text).unwrap();
            let file = std::fs::File::open(&path).unwrap();
            let found = outcome(|out| jimmy::judge::answer_file(None, &file, out, Run::default()));
            let answered = if length == 4096 { lines_before + 2 } else { lines_before };
            assert_eq!(found.0.lines().count(), answered, "{length} {lines_before}");
            assert!(found == judge(None, text.as_bytes(), Backend::default()));
        }
    }
}

#[test]
fn an_endless_word_is_refused_and_a_long_comment_is_not() {
    for byte in [b'9', b'0', b'x', 0] {
        assert_eq!(
            judge(None, io::repeat(byte), Backend::default()).1,
            Some((1, NumberFault::TooLong))
        );
    }
    let comment = b"#".chain(io::repeat(b'x').take(5_000_000)).chain(&b"\n7"[..]);
    assert_eq!(judge(None, comment, Backend::default()), (expected(&[7]), None));
}

#[test]
fn generated_cases_break_each_wrong_solution() {
    let power_in_32_bits = |n: u64| {
        let step = |power: u32, bit: u32| {
            (power.wrapping_mul(power) % n as u32).wrapping_mul(1 + ((n - 1) >> bit) as u32 % 2)
                % n as u32
        };
        (0..32).rev().fold(1, step) == 1
    };
    assert!((54..60_000).all(|n| power_in_32_bits(n) == oracle::is_jimmy(n)));
    let wrong: [&dyn Fn(u64) -> bool; 3] =
        [&oracle::is_prime, &|n| oracle::pow_mod(2, n, n) == 2, &power_in_32_bits];
    for (count, seed) in [(2000, 0), (12, 1), (12, 2)] {
        let cases = jimmy::cases(count, seed).unwrap();
        assert_eq!(cases.len() as u64, count);
        assert!(cases.iter().all(|n| (54..=2_000_000_000).contains(n)));
        assert!([54, 2_000_000_000, 1093 * 1093, 3511 * 3511].iter().all(|n| cases.contains(n)));
        assert!(
            wrong.iter().all(|solution| cases.iter().any(|&n| solution(n) != oracle::is_jimmy(n)))
        );
        let kinds = cases.iter().flat_map(|&n| {
            Kind::all().take(4).filter(move |&kind| Test::of(kind).is_fooled_by(n.into()))
        });
        assert_eq!(kinds.collect::<std::collections::HashSet<_>>().len(), 4);
    }
    assert_eq!(jimmy::cases(50, 3).unwrap(), jimmy::cases(50, 3).unwrap());
    assert_ne!(jimmy::cases(50, 3).unwrap(), jimmy::cases(50, 4).unwrap());
}

#[test]
fn one_end_of_input_is_enough_as_at_a_terminal() {
    /// The reads that a terminal gives. An empty read is Ctrl-D, and a read after it would wait.
    struct Typed(Vec<&'static [u8]>);

    impl Read for Typed {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = self.0.first_mut().expect("it waits for a second Ctrl-D").read(buffer)?;
            if self.0[0].is_empty() {
                self.0.remove(0);
            }
            Ok(count)
        }
    }

    for (typed, numbers) in [(&b""[..], &[][..]), (b"7", &[7]), (b"7\n", &[7]), (b"341\n", &[341])]
    {
        let reads = if typed.is_empty() { vec![typed] } else { vec![typed, b""] };
        assert_eq!(judge(None, Typed(reads), Backend::default()), (expected(numbers), None));
    }
}
