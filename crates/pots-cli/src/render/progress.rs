//! One line that shows how far a long search has come, and is erased when the search ends.

use std::io::Write;
use std::time::Duration;

/// A quicker search shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);

/// The line is only a courtesy, so a failure to write it is ignored.
pub struct Progress<W: Write> {
    terminal: W,
    max_states: u64,
    next_refresh: Duration,
    /// The length of the line on the terminal. It never shrinks, since the count only grows.
    width: usize,
}

impl<W: Write> Progress<W> {
    pub fn new(terminal: W, max_states: u64) -> Self {
        Self { terminal, max_states, next_refresh: DELAY, width: 0 }
    }

    pub fn show(&mut self, states: u64, elapsed: Duration) {
        if elapsed >= self.next_refresh {
            let (max_states, seconds) = (self.max_states, elapsed.as_secs());
            let line = format!("Searching: {states} of at most {max_states} states, {seconds} s");
            (self.next_refresh, self.width) = (elapsed + REFRESH, line.len());
            let _ = self.terminal.write_all(format!("\r{line}").as_bytes());
        }
    }
}

impl<W: Write> Drop for Progress<W> {
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = self.terminal.write_all(format!("\r{}\r", " ".repeat(self.width)).as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(updates: &[(u64, u64)]) -> String {
        let mut terminal = Vec::new();
        let mut progress = Progress::new(&mut terminal, 90);
        for &(states, millis) in updates {
            progress.show(states, Duration::from_millis(millis));
        }
        drop(progress);
        String::from_utf8(terminal).unwrap()
    }

    #[test]
    fn only_a_long_search_shows_a_line_and_it_is_erased() {
        assert_eq!(shown(&[(1, 0), (2, 499)]), "");
        let first = "Searching: 3 of at most 90 states, 0 s";
        let last = "Searching: 50 of at most 90 states, 2 s";
        let blank = " ".repeat(last.len());
        assert_eq!(
            shown(&[(3, 500), (4, 550), (50, 2000)]),
            format!("\r{first}\r{last}\r{blank}\r")
        );
    }
}
