//! A fault of the judge or the machine, as plain data.

use std::error::Error;
use std::io::ErrorKind;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

/// Unlike most errors, it can be cloned and sent from a warden.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trouble {
    pub message: String,
    /// Whether the machine ran out of disk or of processes, which another job may have caused.
    pub is_shortage: bool,
}

impl Trouble {
    pub fn shortage(message: String) -> Self {
        Self { message, is_shortage: true }
    }

    /// Any error, with its causes.
    pub fn of(error: &anyhow::Error) -> Self {
        Self { message: format!("{error:#}"), is_shortage: error.chain().any(is_shortage) }
    }
}

fn is_shortage(cause: &(dyn Error + 'static)) -> bool {
    if let Some(trouble) = cause.downcast_ref::<Trouble>() {
        return trouble.is_shortage;
    }
    // The last is how the system refuses one more process.
    let kinds = [ErrorKind::StorageFull, ErrorKind::QuotaExceeded, ErrorKind::WouldBlock];
    cause.downcast_ref::<io::Error>().is_some_and(|error| kinds.contains(&error.kind()))
}

impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for Trouble {}

#[cfg(test)]
mod tests {
    use anyhow::anyhow;

    use super::*;

    #[test]
    fn a_shortage_is_known_by_its_cause_and_not_by_its_words() {
        let full = anyhow!(io::Error::from_raw_os_error(libc::ENOSPC)).context("cannot copy");
        let passed_on = anyhow!(Trouble::of(&full)).context("cannot build");
        assert!(Trouble::of(&passed_on).is_shortage);
        assert!(!Trouble::of(&anyhow!("{passed_on:#}")).is_shortage);
    }
}
