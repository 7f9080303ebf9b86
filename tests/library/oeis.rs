//! Each OEIS sequence against its published terms, which were read from the repository oeis/oeisdata.

use jimmy::error::{OeisError, ShardedJob};
use jimmy::oeis::{Request, Sequence};
use jimmy::{Error, Run};

/// The A-number, the offset, how many terms the quick test computes, and the first published terms. Those
/// are given as far as the slow test computes them.
#[rustfmt::skip]
const PUBLISHED: [(&str, u64, usize, &[u128]); 37] = [
    ("A001567", 1, 12, &[341, 561, 645, 1105, 1387, 1729, 1905, 2047, 2465, 2701, 2821, 3277]),
    ("A047713", 1, 12, &[561, 1105, 1729, 1905, 2047, 2465, 3277, 4033, 4681, 6601, 8321, 8481]),
    ("A001262", 1, 11, &[2047, 3277, 4033, 4681, 8321, 15841, 29341, 42799, 49141, 52633, 65281]),
    ("A002997", 1, 12, &[561, 1105, 1729, 2465, 2821, 6601, 8911, 10585, 15841, 29341, 41041, 46657]),
    ("A006935", 1, 12, &[
        2, 161038, 215326, 2568226, 3020626, 7866046, 9115426, 49699666, 143742226, 161292286, 196116194,
        209665666, 213388066, 293974066, 336408382, 377994926, 410857426, 665387746, 667363522, 672655726,
        760569694, 1066079026, 1105826338, 1423998226, 1451887438, 1610063326, 2001038066, 2138882626,
        2952654706, 3220041826,
    ]),
    ("A180065", 2, 4, &[2047, 15841, 800605, 293609485, 10761055201, 5478598723585]),
    ("A055550", 1, 8, &[0, 0, 3, 22, 78, 245, 750, 2057, 5597, 14884, 38975, 101629]),
    ("A055551", 1, 8, &[0, 0, 1, 12, 36, 114, 375, 1071, 2939, 7706, 20417, 53332]),
    ("A055552", 1, 8, &[0, 0, 0, 5, 16, 46, 162, 488, 1282, 3291, 8607, 22407]),
    ("A055553", 1, 8, &[0, 0, 1, 7, 16, 43, 105, 255, 646, 1547, 3605, 8241, 19279]),
    ("A132195", 3, 6, &[1, 7, 12, 23, 47, 84, 172, 335, 590, 1000, 1858]),
    ("A005935", 1, 12, &[91, 121, 286, 671, 703, 949, 1105, 1541, 1729, 1891, 2465, 2665]),
    ("A005936", 1, 13, &[4, 124, 217, 561, 781, 1541, 1729, 1891, 2821, 4123, 5461, 5611, 5662]),
    ("A005938", 1, 12, &[6, 25, 325, 561, 703, 817, 1105, 1825, 2101, 2353, 2465, 3277]),
    ("A114245", 1, 8, &[0, 1, 6, 23, 78, 246, 760, 2155, 5804, 15472, 39871, 102839]),
    ("A114246", 1, 8, &[0, 0, 0, 7, 23, 66, 187, 485, 1272, 3270, 8139, 20015]),
    ("A114247", 1, 8, &[1, 1, 5, 20, 73, 248, 745, 1954, 5239, 13837, 36042, 92893]),
    ("A114249", 1, 8, &[1, 2, 6, 16, 73, 234, 659, 1797, 4950, 13070, 33989, 87448]),
    ("A014233", 1, 3, &[
        2047, 1373653, 25326001, 3215031751, 2152302898747, 3474749660383, 341550071728321, 341550071728321,
    ]),
    ("A217120", 1, 12, &[323, 377, 1159, 1829, 3827, 5459, 5777, 9071, 9179, 10877, 11419, 11663]),
    ("A217255", 1, 11, &[5459, 5777, 10877, 16109, 18971, 22499, 24569, 25199, 40309, 58519, 75077]),
    ("A217719", 1, 11, &[989, 3239, 5777, 10877, 27971, 29681, 30739, 31631, 39059, 72389, 73919]),
    ("A081264", 1, 12, &[323, 377, 1891, 3827, 4181, 5777, 6601, 6721, 8149, 10877, 11663, 13201]),
    ("A212424", 1, 11, &[4181, 5777, 6721, 10877, 13201, 15251, 34561, 51841, 64079, 64681, 67861]),
    ("A002326", 0, 21, &[1, 2, 4, 3, 6, 10, 12, 4, 8, 18, 6, 11, 20, 18, 28, 5, 10, 12, 36, 12, 20]),
    ("A001122", 1, 19, &[3, 5, 11, 13, 19, 29, 37, 53, 59, 61, 67, 83, 101, 107, 131, 139, 149, 163, 173]),
    ("A019567", 0, 21, &[1, 2, 3, 6, 4, 6, 10, 14, 5, 18, 10, 12, 21, 26, 9, 30, 6, 22, 9, 30, 27]),
    ("A003558", 0, 22, &[1, 1, 2, 3, 3, 5, 6, 4, 4, 9, 6, 11, 10, 9, 14, 5, 5, 12, 18, 12, 10, 7]),
    ("A007709", 1, 11, &[
        1, 1, 2, 6, 15, 84, 330, 1812, 9978, 65503, 449719, 3674670, 28886593, 266242729, 2527701273,
    ]),
    ("A007710", 1, 14, &[
        1, 0, 2, 6, 31, 180, 1255, 9949, 89162, 886837, 9722814, 116236256, 1507191024, 21042127239,
    ]),
    ("A007711", 1, 11, &[
        0, 1, 4, 18, 105, 636, 4710, 38508, 352902, 3563297, 39467081, 475326930, 6198134207, 86912048471,
    ]),
    ("A007712", 2, 8, &[1, 2, 4, 14, 72, 316, 1730, 9728, 64330, 444890, 3645441, 28758111]),
    ("A055459", 1, 6, &[2, 1, 11, 14, 81, 242, 1142, 4771, 29009, 127876]),
    ("A067950", 6, 4, &[1, 0, 1, 8, 31, 56, 219, 605]),
    ("A127966", 11, 1, &[2, 1, 1, 4]),
    ("A028305", 0, 50, &[
        1, 0, 1, 1, 0, 1, 2, 2, 0, 2, 9, 6, 3, 0, 6, 44, 31, 19, 11, 0, 15, 265, 180, 105, 54, 32, 0, 84,
        1854, 1255, 771, 411, 281, 138, 0, 330, 14833, 9949, 6052, 3583, 2057, 1366, 668, 0, 1812,
        133496, 89162, 55340, 32135, 19026, 12685, 6753, 4305, 0, 9978,
        1334961, 886837, 547922, 331930, 193538, 117323, 79291, 45536, 25959, 0, 65503,
    ]),
    ("A028306", 0, 52, &[
        1, 0, 0, 1, 0, 1, 2, 1, 1, 2, 9, 5, 5, 3, 9, 44, 31, 25, 20, 16, 44, 265, 203, 167, 142, 117, 96, 265,
        1854, 1501, 1267, 1075, 932, 791, 675, 1854, 14833, 12449, 10745, 9311, 8241, 7132, 6205, 5413, 14833,
        133496, 114955, 101005, 88993, 78607, 70340, 62141,
    ]),
];

fn request(id: &str, terms: u64) -> jimmy::Result<Request> {
    Request::new(Sequence::named(id)?, Some(terms))
}

fn values(id: &str, terms: usize) -> Vec<u128> {
    request(id, terms as u64).unwrap().solve(Run::default()).unwrap().values
}

/// The terms, all of which the second method must confirm.
fn confirmed_values(id: &str, terms: usize) -> Vec<u128> {
    let found = request(id, terms as u64).unwrap().confirming().solve(Run::default()).unwrap();
    let confirmation = found.confirmation.unwrap();
    assert_eq!(confirmation.confirmed, terms as u64, "{id}: {confirmation}");
    found.values
}

#[test]
fn both_methods_give_every_sequence_its_published_offset_and_terms() {
    let listed = Vec::from_iter(Sequence::all().iter().map(|it| (it.id, it.offset)));
    assert_eq!(listed, PUBLISHED.map(|(id, offset, ..)| (id, offset)));
    for (id, _, quick, published) in PUBLISHED {
        // The second method takes seconds for the first term of A127966, which is for 11 cards.
        let compute = if id == "A127966" { values } else { confirmed_values };
        assert_eq!(compute(id, quick), published[..quick], "{id}");
    }
}

#[test]
#[ignore = "takes half a minute"]
fn the_later_published_terms_agree_too() {
    for (id, _, _, published) in PUBLISHED {
        assert_eq!(values(id, published.len()), published, "{id}");
    }
    // The OEIS's b-file has this many terms below 2 * 10^15.
    let even = values("A006935", 1320);
    assert_eq!(even.partition_point(|&n| n < 2 * 10u128.pow(15)), 1319);
    // The OEIS's entry gives this count of the terms below 10^13.
    let frobenius = values("A212424", 98_703);
    assert_eq!(frobenius.partition_point(|&n| n < 10u128.pow(13)), 98_702);
}

#[test]
fn a_sequence_of_several_steps_loses_and_repeats_no_term() {
    assert_eq!(confirmed_values("A001567", 2058)[2056..], [99_971_821, 100_017_223]);
    for id in ["A002326", "A019567", "A003558"] {
        confirmed_values(id, 5000);
    }
    confirmed_values("A001122", 1000);
}

#[test]
fn the_decks_with_one_hit_reach_34_cards() {
    let by_rank = values("A028306", 595);
    // The only hit is the 1 if the other 33 cards are a derangement.
    let derangements = (2..=33u128).fold(0, |d, n| if n % 2 == 0 { n * d + 1 } else { n * d - 1 });
    assert_eq!([by_rank[595 - 34], by_rank[594]], [derangements; 2]);
}

#[test]
fn a_term_out_of_reach_is_refused_with_the_last_in_reach() {
    for sequence in Sequence::all() {
        assert!((1..=sequence.reach).contains(&sequence.terms_in_a_minute), "{sequence:?}");
        assert!(request(sequence.id, sequence.reach).is_ok());
        for terms in [sequence.reach + 1, u64::MAX] {
            let refusal = request(sequence.id, terms).unwrap_err();
            let last = format!("up to a({}),", sequence.offset + sequence.reach - 1);
            assert!(refusal.to_string().contains(&last), "{refusal}");
        }
    }
    let sharded_job = |id, terms| match request(id, terms) {
        Err(Error::Oeis(OeisError::OutOfReach { sharded, .. })) => sharded.map(|job| *job),
        other => panic!("{other:?}"),
    };
    assert!(matches!(
        sharded_job("A055459", 30),
        Some(ShardedJob::Decks { cards: 19, by: Some("reforms"), .. })
    ));
    // These are past 2^64, and past 34 cards.
    assert_eq!([sharded_job("A014233", 12), sharded_job("A007710", 35)], [None, None]);
    assert!(request("A001567", 0).is_err() && request("A000045", 1).is_err());
}
