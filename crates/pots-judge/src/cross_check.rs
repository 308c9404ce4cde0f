//! Checks our three methods of solving against each other.
//!
//! The checker shares its arithmetic with the solver, so a judge that was built after an edit to
//! that has the very mistake which it should find. The searches use no arithmetic.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pots_core::{Case, Cases, DEFAULT_MAX_STATES, Format, Method};

use crate::files::open;
use crate::suite::Suite;

/// These are many times what a working method takes.
const TIME_A_CASE: Duration = Duration::from_secs(5);
const MICROSECONDS_A_STATE: u64 = 2;

/// [`Method::answer`], or a test's stand-in for it.
type Solver = fn(Method, Format, Case) -> Option<String>;

/// A case that the methods do not answer alike.
pub struct Disagreement {
    /// The case's fixture, as `suite/name`.
    pub fixture: String,
    pub case: Case,
    /// Each method's answer, or why it gave none.
    pub answers: Vec<(Method, String)>,
}

/// Tries every case of the suites that have a format. A bad input is left for the judge to report.
pub fn first_disagreement(suites: &[Suite], solver: Solver) -> Option<Disagreement> {
    for suite in suites {
        let Some(format) = suite.settings.format() else { continue };
        for fixture in &suite.fixtures {
            let Ok(input) = open(&fixture.input) else { continue };
            for case in Cases::new(format, input).map_while(Result::ok) {
                if let Some(answers) = differing_answers(solver, format, case) {
                    let fixture = format!("{}/{}", suite.name, fixture.name);
                    return Some(Disagreement { fixture, case, answers });
                }
            }
        }
    }
    None
}

fn differing_answers(solver: Solver, format: Format, case: Case) -> Option<Vec<(Method, String)>> {
    let (mut answers, mut have_all_returned) = (Vec::new(), true);
    for method in Method::ALL {
        match answer_of(solver, method, format, case) {
            Ok(Some(answer)) => answers.push((method, answer)),
            Ok(None) => {}
            Err(failure) => {
                answers.push((method, failure));
                have_all_returned = false;
            }
        }
    }
    let are_alike = answers.iter().all(|(_, answer)| *answer == answers[0].1);
    if have_all_returned && are_alike { None } else { Some(answers) }
}

/// The method gets a thread of its own, since one that was edited may panic or never return.
fn answer_of(
    solver: Solver,
    method: Method,
    format: Format,
    case: Case,
) -> Result<Option<String>, String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(solver(method, format, case)));
    let states = DEFAULT_MAX_STATES.min(2 * (case.a + case.b));
    let time = TIME_A_CASE + Duration::from_micros(states * MICROSECONDS_A_STATE);
    receiver.recv_timeout(time).map_err(|error| match error {
        RecvTimeoutError::Timeout => format!("no answer after {} s", time.as_secs()),
        RecvTimeoutError::Disconnected => "it panicked".to_owned(),
    })
}
