//! Lays a parent's block under a child's, by Ogre's rules for names, order and variables.

use std::collections::BTreeMap;

use super::Node;

/// The `set` line of each variable.
pub(super) type Variables<'a> = BTreeMap<&'a str, &'a Node>;

/// A block while its parents are being worked in.
#[derive(Clone)]
pub(super) struct Block<'a> {
    pub header: &'a Node,
    /// What it is matched by.
    name: &'a str,
    /// Whether the parents in its header are still to come.
    pub awaits_parents: bool,
    pub variables: Variables<'a>,
    /// Lines from its parents, the weakest first. Its own come after them.
    pub inherited: Vec<&'a Node>,
    pub lines: Vec<&'a Node>,
    pub blocks: Vec<Block<'a>>,
}

/// How many more words may be copied. Several parents at each step would double a definition each
/// time.
pub(super) struct Budget(pub usize);

impl Budget {
    /// Takes the cost of copying `words`, and says whether it was there.
    pub(super) fn afford(&mut self, words: &[String]) -> bool {
        self.spend(1 + words.iter().map(|word| 1 + word.len() / 64).sum::<usize>())
    }

    fn spend(&mut self, cost: usize) -> bool {
        self.0 = self.0.saturating_sub(cost);
        self.0 > 0
    }
}

impl<'a> Block<'a> {
    /// As it is written.
    pub(super) fn new(header: &'a Node, budget: &mut Budget) -> Self {
        // The word after `emitter` or `affector` is a type and no name.
        let is_typed = matches!(header.keyword.as_str(), "emitter" | "affector");
        let mut block = Self {
            header,
            name: if is_typed { "" } else { header.strict_name() },
            awaits_parents: true,
            variables: Variables::new(),
            inherited: Vec::new(),
            lines: Vec::new(),
            blocks: Vec::new(),
        };
        for child in header.children() {
            if !budget.afford(&child.args) {
                break;
            }
            match child.block {
                Some(_) => block.blocks.push(Self::new(child, budget)),
                None if child.keyword == "set" => drop(block.variables.insert(child.name(), child)),
                None => block.lines.push(child),
            }
        }
        block
    }

    /// Gives up the parents of it and of all blocks inside, with the lines that some have brought
    /// already, and says whether there were any.
    pub(super) fn drop_parents(&mut self) -> bool {
        self.inherited.clear();
        let had_parents =
            std::mem::take(&mut self.awaits_parents) && !self.header.parents.is_empty();
        self.blocks.iter_mut().fold(had_parents, |any, block| block.drop_parents() | any)
    }

    fn size(&self) -> usize {
        1 + self.lines.len()
            + self.variables.len()
            + self.blocks.iter().map(Self::size).sum::<usize>()
    }

    /// Takes in `parent`. `around` has the variables of the blocks that this one lies in: where one
    /// of those is set, the parent's is not taken.
    pub(super) fn inherit(
        &mut self,
        parent: Self,
        around: &mut Vec<Variables<'a>>,
        budget: &mut Budget,
    ) {
        for (name, line) in parent.variables {
            if !around.iter().any(|scope| scope.contains_key(name)) {
                self.variables.entry(name).or_insert(line);
            }
        }
        self.inherited.extend(parent.lines);
        if !budget.spend(1 + parent.blocks.len() * self.blocks.len() / 8) {
            return;
        }

        let heirs = self.pair_with(&parent.blocks, budget);
        around.push(std::mem::take(&mut self.variables));
        // A block that nothing overrides follows the heir of the one before it.
        let mut followers = vec![Vec::new(); self.blocks.len() + 1];
        let mut after = 0;
        for (block, heir) in parent.blocks.into_iter().zip(heirs) {
            match heir {
                Some(heir) => {
                    self.blocks[heir].inherit(block, around, budget);
                    after = heir + 1;
                }
                None => followers[after].push(block),
            }
        }
        self.variables = around.pop().unwrap_or_default();
        let own =
            std::iter::once(None).chain(std::mem::take(&mut self.blocks).into_iter().map(Some));
        self.blocks =
            own.zip(followers).flat_map(|(own, rest)| own.into_iter().chain(rest)).collect();
    }

    /// For each of a parent's blocks, which of this one's overrides it. A pattern becomes a copy for
    /// each block that it fits.
    fn pair_with(&mut self, bases: &[Self], budget: &mut Budget) -> Vec<Option<usize>> {
        let mut heirs = vec![None; bases.len()];
        // Each block without a name, and the last base that a name before it has claimed.
        let (mut unnamed, mut reached) = (Vec::new(), 0);
        for mut block in std::mem::take(&mut self.blocks) {
            let (keyword, name) = (&block.header.keyword, block.name);
            let mut peers = (0..bases.len()).filter(|&at| bases[at].header.keyword == *keyword);
            if name.contains('*') {
                block.drop_parents();
                for at in peers.filter(|&at| fits(bases[at].name, name)) {
                    if heirs[at].is_none() && budget.spend(block.size()) {
                        (heirs[at], reached) = (Some(self.blocks.len()), reached.max(at));
                        self.blocks.push(Self {
                            header: bases[at].header,
                            name: bases[at].name,
                            ..block.clone()
                        });
                    }
                }
                continue;
            }
            if name.is_empty() {
                unnamed.push((self.blocks.len(), reached));
            } else if let Some(at) = peers.find(|&at| bases[at].name == name)
                && heirs[at].is_none()
            {
                (heirs[at], reached) = (Some(self.blocks.len()), reached.max(at));
            }
            self.blocks.push(block);
        }
        for (own, start) in unnamed {
            let keyword = &self.blocks[own].header.keyword;
            let is_free = |&at: &usize| {
                heirs[at].is_none()
                    && bases[at].name.is_empty()
                    && bases[at].header.keyword == *keyword
            };
            if let Some(at) = (start..bases.len()).find(is_free) {
                heirs[at] = Some(own);
            }
        }
        heirs
    }
}

/// Whether `name` fits a pattern in which `*` stands for anything.
fn fits(name: &str, pattern: &str) -> bool {
    let mut pieces = pattern.split('*');
    let (first, last) = (pieces.next().unwrap_or_default(), pieces.next_back().unwrap_or_default());
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle
        .and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1)))
        .is_some()
}
