//! Answers the input of `jimmy check --problem prime` with one of the tests of `written.rs`. The
//! argument is the test's number.

use written::*;

const TESTS: [fn(u64) -> bool; 10] = [
    isPrime0, isPrime1, isPrime2, isPrime3, isPrime4, isPrime5, isPrime6, isPrime7, isPrime8,
    isPrime9,
];

fn main() {
    let number: usize = std::env::args().nth(1).unwrap().parse().unwrap();
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let answer = |word: &str| if TESTS[number](word.parse().unwrap()) { "Yes\n" } else { "No\n" };
    print!("{}", input.split_whitespace().skip(1).map(answer).collect::<String>());
}
