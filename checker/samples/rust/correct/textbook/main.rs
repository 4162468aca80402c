//! IDA* after a test of parity. It prints the blank's moves as letters.

struct Puzzle {
    side: usize,
    tiles: Vec<usize>,
}

impl Puzzle {
    fn blank(&self) -> usize {
        self.tiles.iter().position(|&tile| tile == 0).expect("a blank")
    }

    fn distance(&self, from: usize, to: usize) -> usize {
        (from / self.side).abs_diff(to / self.side) + (from % self.side).abs_diff(to % self.side)
    }

    fn manhattan(&self) -> usize {
        let placed = self.tiles.iter().enumerate().filter(|&(_, &tile)| tile != 0);
        placed.map(|(cell, tile)| self.distance(cell, tile - 1)).sum()
    }

    fn is_solvable(&self) -> bool {
        let smaller_after = |(cell, &tile): (usize, &usize)| {
            self.tiles[cell..].iter().filter(|&&later| later != 0 && later < tile).count()
        };
        let inversions: usize = self.tiles.iter().enumerate().map(smaller_after).sum();
        let rows_below = self.side - 1 - self.blank() / self.side;
        (inversions + rows_below * (self.side - 1)).is_multiple_of(2)
    }

    fn search(&mut self, allowed: usize, came_from: usize) -> Option<String> {
        match self.manhattan() {
            0 => return Some(String::new()),
            left if left > allowed => return None,
            _ => {}
        }
        let (blank, side) = (self.blank(), self.side as isize);
        for (letter, offset) in [('u', -side), ('d', side), ('l', -1), ('r', 1)] {
            let cell = blank.wrapping_add_signed(offset);
            if cell < self.tiles.len() && cell != came_from && self.distance(cell, blank) == 1 {
                self.tiles.swap(blank, cell);
                let rest = self.search(allowed - 1, blank);
                self.tiles.swap(blank, cell);
                if let Some(rest) = rest {
                    return Some(format!("{letter}{rest}"));
                }
            }
        }
        None
    }
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).expect("a puzzle");
    let mut numbers = input.split_whitespace().map(|word| word.parse().expect("a number"));
    let mut puzzle = Puzzle { side: numbers.next().expect("a side"), tiles: numbers.collect() };
    if puzzle.is_solvable() {
        let moves = (0..).find_map(|allowed| puzzle.search(allowed, usize::MAX));
        println!("{}", moves.unwrap_or_default());
    } else {
        println!("unsolvable");
    }
}
