//! Slices and sizes of a search tree that is far too large to hold.
//!
//! A tree is given as a function that appends a node's children to a list.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use crate::job::Slice;

/// Sampling stops at this many nodes, which no search could visit.
pub(super) const LARGEST_TREE: f64 = 1e18;

/// The nodes whose subtrees together are this slice of those of `nodes`.
///
/// Each level is dealt out like cards, in hands of at least `hand_len` nodes. The slices are
/// shared among the hands, and each hand is followed down until it belongs to one slice. One node
/// may have a million times the work of its neighbour, but large hands come out nearly equal.
pub(super) fn slice<N: Clone>(
    mut nodes: Vec<N>,
    (share, hand_len): (Slice, usize),
    children: &mut impl FnMut(&N, &mut Vec<N>),
) -> Vec<N> {
    if share.is_whole() || nodes.is_empty() {
        return nodes;
    }
    let mut level = Vec::new();
    // A leaf cannot be divided, so the first slice keeps it.
    nodes.retain(|node| {
        let before = level.len();
        children(node, &mut level);
        level.len() == before && share.is_first()
    });
    let hands = (level.len() / hand_len).max(1);
    for (hand, inner) in share.among(hands) {
        // Each round starts at another hand, or one hand would get every node's first child.
        let start = |round: u32| (round.wrapping_mul(0x9e37_79b9) >> 16) as usize;
        let rounds = (0..).zip(level.chunks(hands));
        let dealt = rounds.filter_map(|(round, nodes)| nodes.get((start(round) + hand) % hands));
        nodes.extend(slice(dealt.cloned().collect(), (inner, hand_len), children));
    }
    nodes
}

/// The slices that a fingerprint looks at, to see how units are sliced: some of one unit's 60.
pub(super) fn probes(units: usize) -> impl Iterator<Item = (usize, Slice)> {
    Slice::all(60).step_by(23).filter(move |_| units > 0).map(move |slice| (units / 3, slice))
}

/// About how many nodes there are from `sample` down, and some of the deepest. It follows `width`
/// random nodes of each level, whose mean number of children is the growth to the next.
pub(super) fn size<N: Clone>(
    mut sample: Vec<N>,
    (width, seed): (usize, usize),
    children: &mut impl FnMut(&N, &mut Vec<N>),
) -> (f64, Vec<N>) {
    let (mut rng, mut next) = (Xoshiro256PlusPlus::seed_from_u64(seed as u64), Vec::new());
    let (mut level, mut total) = (sample.len() as f64, 0.0);
    loop {
        total += level;
        next.clear();
        sample.iter().for_each(|node| children(node, &mut next));
        if next.is_empty() || total > LARGEST_TREE {
            return (total, sample);
        }
        level *= next.len() as f64 / sample.len() as f64;
        sample = next.sample(&mut rng, width).cloned().collect();
    }
}

/// The [`size`] of each of `units` subtrees, from a function of the unit and the width, with widths
/// that add up to about `budget`. A few subtrees may hold nearly all the nodes, so those that look
/// large are sampled again, more widely.
pub(super) fn sizes(
    units: usize,
    budget: usize,
    size: impl Fn(usize, usize) -> f64 + Sync,
) -> Vec<f64> {
    let narrow = budget.div_ceil(units.max(1));
    let rough: Vec<f64> = (0..units).into_par_iter().map(|unit| size(unit, narrow)).collect();
    let total: f64 = rough.iter().sum();
    let refined = rough.par_iter().enumerate().map(|(unit, &rough)| {
        let wide = (budget as f64 * rough / total).min(2048.0) as usize;
        // A narrow sample can miss nearly all of a subtree, so none is taken to be tiny.
        (if wide > narrow { size(unit, wide) } else { rough }) + 0.1 * total / units as f64
    });
    refined.collect()
}
