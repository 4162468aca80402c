//! Iterative-deepening A* on the Manhattan distance.

use std::ops::ControlFlow;

use board::Path;

use crate::Limit;
use crate::control::Control;
use crate::problem::Problem;

/// Visits the shortest solutions of a solvable problem in alphabetical order.
pub(crate) fn each_shortest(
    problem: &Problem,
    control: &Control,
    visit: &mut dyn FnMut(&Path) -> ControlFlow<()>,
) -> Result<(), Limit> {
    let tiles = problem.homes.iter().enumerate().filter(|&(cell, _)| cell != problem.blank);
    let distance = tiles.map(|(cell, &home)| problem.shape.distance(cell, home as usize)).sum();
    let mut walk = Walk { at: problem.clone(), path: Path::new(), control, visit, found: false };
    let mut bound = distance;
    while !walk.found {
        if let ControlFlow::Break(Some(limit)) = walk.descend(distance, bound) {
            return Err(limit);
        }
        bound += 2;
    }
    Ok(())
}

struct Walk<'a> {
    at: Problem,
    path: Path,
    control: &'a Control<'a>,
    visit: &'a mut dyn FnMut(&Path) -> ControlFlow<()>,
    found: bool,
}

impl Walk<'_> {
    fn descend(&mut self, distance: usize, left: usize) -> ControlFlow<Option<Limit>> {
        if distance == 0 {
            self.found = true;
            return (self.visit)(&self.path).map_break(|()| None);
        }
        if let Err(limit) = self.control.tick(1) {
            return ControlFlow::Break(Some(limit));
        }
        let (shape, blank) = (self.at.shape, self.at.blank);
        for (step, next) in shape.steps(blank) {
            let home = self.at.homes[next] as usize;
            let distance = distance + shape.distance(blank, home) - shape.distance(next, home);
            if distance < left && self.path.last() != Some(step.opposite()) {
                self.at.homes.swap(blank, next);
                self.at.blank = next;
                self.path.push(step);
                self.descend(distance, left - 1)?;
                self.path.pop();
                self.at.blank = blank;
                self.at.homes.swap(blank, next);
            }
        }
        ControlFlow::Continue(())
    }
}
