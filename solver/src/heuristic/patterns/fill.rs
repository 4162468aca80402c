//! Fills a pattern table by breadth-first search, 120 states at a time.
//!
//! At each level every cohort of the level's parity pulls in what its neighbours have reached.
//! Cohorts write only their own words, so threads need no locks.

use rayon::prelude::*;

use super::cohorts::{Cells, Cohorts, place};
use super::orders::{JUMP_COUNT, NO_SHUFFLE, Orders, jump};
use super::shuffle::{self, Shuffler, Word, Work};
use super::words::Words;
use crate::Limit;
use crate::control::Control;

/// Enough words that handing a block to a thread costs little beside its work.
const WORDS_PER_BLOCK: usize = 8192;
const MAX_COHORTS_PER_BLOCK: usize = 1024;

/// For each state, bit 1 of its distance from the first order of the cohort `goal`.
pub(super) fn fill(
    cohorts: &Cohorts,
    orders: &Orders,
    goal: usize,
    control: &Control,
) -> Result<Words, Limit> {
    let (words, even_count) = (orders.words, cohorts.even_count);
    let zeroed = || Words::zeroed(cohorts.count * words).map_err(|_| control.out_of_memory());
    let (mut table, mut reached) = (zeroed()?, zeroed()?);
    let block_len = (WORDS_PER_BLOCK / words).min(MAX_COHORTS_PER_BLOCK);
    let list = cohorts.list();
    let mut blocks = [(0, &list[..even_count]), (1, &list[even_count..])].map(|(parity, list)| {
        let others_start = [even_count, 0][parity];
        let blocks = list.par_chunks(block_len).map(|list| Block::new(cohorts, list, others_start));
        blocks.collect::<Vec<_>>()
    });
    let routes: Vec<Route> = (0..JUMP_COUNT).map(|jump| Route::new(orders, jump)).collect();
    let mut grew = vec![false; cohorts.count];
    (reached.words_mut()[goal * words], grew[goal]) = ([1, 0], true);

    for depth in 1.. {
        let parity = (usize::from(goal >= even_count) + depth) % 2;
        let (bits, _) = halves(table.words_mut(), even_count * words, parity);
        let (ours, theirs) = halves(reached.words_mut(), even_count * words, parity);
        let (we_grew, they_grew) = halves(&mut grew, even_count, parity);
        let level = Level {
            words,
            full_word: orders.full_word(),
            routes: &routes,
            theirs,
            they_grew,
            sets_bit: depth & 2 != 0,
        };
        (
            &mut blocks[parity],
            ours.par_chunks_mut(block_len * words),
            bits.par_chunks_mut(block_len * words),
            we_grew.par_chunks_mut(block_len),
        )
            .into_par_iter()
            .for_each(|(block, reached, bits, grew)| {
                shuffle::with_best(Pull { level: &level, block, reached, bits, grew });
            });
        control.tick(0)?;
        if !we_grew.contains(&true) {
            break;
        }
    }
    Ok(table)
}

/// The half of `items` that has `parity`, and the other half.
fn halves<T>(items: &mut [T], even_count: usize, parity: usize) -> (&mut [T], &[T]) {
    let (even, odd) = items.split_at_mut(even_count);
    if parity == 0 { (even, odd) } else { (odd, even) }
}

/// Some consecutive cohorts and the moves out of them.
struct Block {
    /// The neighbour's number within its half, times `JUMP_COUNT`, plus the jump.
    edges: Vec<u32>,
    /// The cohorts that still lack some order: each one's index in the block, and its edges.
    open: Vec<[u16; 3]>,
}

impl Block {
    fn new(cohorts: &Cohorts, list: &[(Cells, Cells)], others_start: usize) -> Self {
        let mut edges = Vec::with_capacity(8 * list.len());
        let open = list.iter().enumerate().map(|(index, &(occupied, region))| {
            let start = edges.len();
            cohorts.grid.slides(occupied, region).for_each(|(from, to)| {
                let after = occupied ^ (1 << from) ^ (1 << to);
                let neighbour = cohorts.number(after, from) - others_start;
                let jump = jump(place(occupied, from), place(after, to));
                edges.push((neighbour * JUMP_COUNT + jump) as u32);
            });
            [index as u16, start as u16, edges.len() as u16]
        });
        Self { open: open.collect(), edges }
    }
}

/// Where one jump takes each word, with the words that need no shuffle apart.
struct Route {
    is_identity: bool,
    /// (word, word after).
    plain: Vec<[u16; 2]>,
    /// (word, word after, shuffle).
    shuffled: Vec<[u16; 3]>,
}

impl Route {
    fn new(orders: &Orders, jump: usize) -> Self {
        let (mut plain, mut shuffled) = (Vec::new(), Vec::new());
        for word in 0..orders.words {
            match orders.word_after(word, jump) {
                (after, NO_SHUFFLE) => plain.push([word as u16, after as u16]),
                (after, shuffle) => shuffled.push([word as u16, after as u16, shuffle as u16]),
            }
        }
        let is_identity = shuffled.is_empty() && plain.iter().all(|[word, after]| word == after);
        Self { is_identity, plain, shuffled }
    }
}

/// What all the cohorts read at one depth.
struct Level<'a> {
    words: usize,
    full_word: u128,
    routes: &'a [Route],
    theirs: &'a [Word],
    they_grew: &'a [bool],
    sets_bit: bool,
}

/// One block's share of a level.
struct Pull<'a> {
    level: &'a Level<'a>,
    block: &'a mut Block,
    reached: &'a mut [Word],
    bits: &'a mut [Word],
    grew: &'a mut [bool],
}

#[allow(clippy::inline_always, reason = "the loops must be compiled with the shuffler's features")]
impl Work for Pull<'_> {
    type Output = ();

    #[inline(always)]
    fn run(self, shuffler: impl Shuffler) {
        match self.level.words {
            1 => self.pull::<1>(shuffler),
            6 => self.pull::<6>(shuffler),
            42 => self.pull::<42>(shuffler),
            336 => self.pull::<336>(shuffler),
            words => unreachable!("no pattern has {words} words"),
        }
    }
}

#[allow(clippy::inline_always, reason = "the loops must be compiled with the shuffler's features")]
impl Pull<'_> {
    #[inline(always)]
    fn pull<const WORDS: usize>(self, shuffler: impl Shuffler) {
        let Self { level, block, reached, bits, grew } = self;
        let theirs = level.theirs.as_chunks::<WORDS>().0;
        let (reached, bits) = (reached.as_chunks_mut::<WORDS>().0, bits.as_chunks_mut::<WORDS>().0);
        let full_word = [level.full_word as u64, (level.full_word >> 64) as u64];
        grew.fill(false);
        let mut still_open = 0;
        for position in 0..block.open.len() {
            block.open[still_open] = block.open[position];
            let [index, start, end] = block.open[position].map(usize::from);
            still_open += 1;
            let mut news = [0; 32];
            let mut count = 0;
            for &edge in &block.edges[start..end] {
                news[count % 32] = edge as usize;
                count += usize::from(level.they_grew[edge as usize / JUMP_COUNT]);
            }
            if count == 0 {
                continue;
            }

            let mut pulled = reached[index];
            for edge in &news[..count] {
                let (source, route) =
                    (&theirs[edge / JUMP_COUNT], &level.routes[edge % JUMP_COUNT]);
                if WORDS > 1 && route.is_identity {
                    pulled.iter_mut().zip(source).for_each(|(word, more)| merge(word, more));
                    continue;
                }
                for &[word, after] in &route.plain {
                    merge(&mut pulled[usize::from(word)], &source[usize::from(after)]);
                }
                for &[word, after, shuffle] in &route.shuffled {
                    let more = shuffler.gather(shuffle.into(), &source[usize::from(after)]);
                    merge(&mut pulled[usize::from(word)], &more);
                }
            }

            let (mut any_new, mut in_all) = ([0; 2], full_word);
            for (now, before) in pulled.iter().zip(&reached[index]) {
                merge(&mut any_new, &[now[0] ^ before[0], now[1] ^ before[1]]);
                in_all = [in_all[0] & now[0], in_all[1] & now[1]];
            }
            if level.sets_bit {
                for ((bits, now), before) in
                    bits[index].iter_mut().zip(&pulled).zip(&reached[index])
                {
                    merge(bits, &[now[0] ^ before[0], now[1] ^ before[1]]);
                }
            }
            reached[index] = pulled;
            grew[index] = any_new != [0; 2];
            still_open -= usize::from(in_all == full_word);
        }
        block.open.truncate(still_open);
    }
}

#[inline]
fn merge(word: &mut Word, more: &Word) {
    *word = [word[0] | more[0], word[1] | more[1]];
}
