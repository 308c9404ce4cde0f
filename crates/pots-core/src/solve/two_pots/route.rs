//! The moves of a plan, stored so that a cycle takes no memory.

use super::cycle::Cycle;
use crate::model::Move;

/// Some listed moves, and then perhaps a cycle.
#[derive(Clone, Debug)]
pub(crate) struct Route {
    pub opening: Vec<Move>,
    pub cycle: Option<Cycle>,
}

impl From<Vec<Move>> for Route {
    fn from(moves: Vec<Move>) -> Self {
        Self { opening: moves, cycle: None }
    }
}

impl From<Cycle> for Route {
    fn from(cycle: Cycle) -> Self {
        Self { opening: Vec::new(), cycle: Some(cycle) }
    }
}

impl Route {
    #[inline]
    pub fn len(&self) -> u64 {
        self.opening.len() as u64 + self.cycle.map_or(0, |cycle| cycle.len)
    }

    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves_of(&self.opening, 0)
    }

    /// Jumps over as many of the first `most` moves as it can without playing them, and changes
    /// the starting `levels` to match. Returns how many moves that is, and the moves that follow.
    pub fn jump(
        &self,
        most: u64,
        levels: &mut [u64],
    ) -> (u64, impl Iterator<Item = Move> + use<'_>) {
        let opening_len = self.opening.len() as u64;
        let Some(cycle) = self.cycle.filter(|_| most >= opening_len) else {
            return (0, self.moves_of(&self.opening, 0));
        };
        let rounds = (most - opening_len) / 2;
        levels.copy_from_slice(&cycle.levels_after(rounds)[..levels.len()]);
        (opening_len + 2 * rounds, self.moves_of(&[], rounds))
    }

    fn moves_of(&self, opening: &[Move], skipped_rounds: u64) -> impl Iterator<Item = Move> {
        let cycled = self.cycle.map(|cycle| cycle.moves_after(skipped_rounds));
        opening.iter().copied().chain(cycled.into_iter().flatten())
    }
}
