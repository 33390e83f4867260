//! Finds where a truth value is compared with a number, which gives another result in each game.
//!
//! Values are followed through variables, arguments and results, in whatever order the code runs.
//! They are not followed through arrays and property lists.

use std::collections::{BTreeMap, BTreeSet};

use crate::problem::Problem;

/// Where a value comes from or goes to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Node {
    Truth,
    Number,
    Variable { function: usize, slot: usize },
    Static(u32),
    Result { function: usize },
}

/// A test for equality, and what to say if its sides can be of the two types.
struct Comparison {
    sides: [Vec<Node>; 2],
    note: Problem,
}

#[derive(Default)]
pub(super) struct DataFlow {
    edges: BTreeMap<Node, BTreeSet<Node>>,
    comparisons: Vec<Comparison>,
}

impl DataFlow {
    pub(super) fn connect(&mut self, sources: Vec<Node>, to: Node) {
        sources.into_iter().for_each(|from| _ = self.edges.entry(from).or_default().insert(to));
    }

    /// Gives `note` back at once if the sides alone show the two types, and otherwise keeps it.
    pub(super) fn compare(&mut self, sides: [Vec<Node>; 2], note: Problem) -> Option<Problem> {
        let comparison = Comparison { sides, note };
        if comparison.mixes(&[Node::Truth].into(), &[Node::Number].into()) {
            return Some(comparison.note);
        }
        self.comparisons.push(comparison);
        None
    }

    /// The notes of the kept comparisons that a truth value and a number can reach.
    pub(super) fn mixed_comparisons(self) -> impl Iterator<Item = Problem> {
        let [truths, numbers] = [Node::Truth, Node::Number].map(|from| self.reached(from));
        let mixed = self.comparisons.into_iter().filter(move |one| one.mixes(&truths, &numbers));
        mixed.map(|comparison| comparison.note)
    }

    fn reached(&self, from: Node) -> BTreeSet<Node> {
        let (mut reached, mut open) = (BTreeSet::from([from]), vec![from]);
        while let Some(node) = open.pop() {
            let next = self.edges.get(&node).into_iter().flatten().copied();
            open.extend(next.filter(|&next| reached.insert(next)));
        }
        reached
    }
}

impl Comparison {
    fn mixes(&self, truths: &BTreeSet<Node>, numbers: &BTreeSet<Node>) -> bool {
        let has = |side: usize, nodes: &BTreeSet<_>| {
            self.sides[side].iter().any(|node| nodes.contains(node))
        };
        has(0, truths) && has(1, numbers) || has(1, truths) && has(0, numbers)
    }
}
