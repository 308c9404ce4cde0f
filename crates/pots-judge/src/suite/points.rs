//! What each case is worth.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::discover::folders_under;
use super::fixture::{Suite, fixtures_in};
use super::settings::Settings;

/// What one case of each suite is worth. The nearest `suite.toml` that has `points` shares them
/// among all the cases to which it is the nearest, judged or not. Without one, a case is worth 1.
pub fn points_per_fixture(suites: &[Suite]) -> Result<Vec<f64>> {
    let mut shares: HashMap<PathBuf, f64> = HashMap::new();
    let mut worth = Vec::new();
    for suite in suites {
        let Some((owner, points)) = nearest_points(&suite.folder)? else {
            worth.push(1.0);
            continue;
        };
        if !shares.contains_key(&owner) {
            shares.insert(owner.clone(), points / cases_owned_by(&owner)?.max(1) as f64);
        }
        worth.push(shares[&owner]);
    }
    Ok(worth)
}

/// The nearest folder at or above `folder` that sets `points`, and its value.
fn nearest_points(folder: &Path) -> Result<Option<(PathBuf, f64)>> {
    for folder in folder.ancestors() {
        if let Some(points) = Settings::of_folder(folder)?.points {
            return Ok(Some((folder.to_owned(), points)));
        }
    }
    Ok(None)
}

fn cases_owned_by(owner: &Path) -> Result<usize> {
    let mut count = 0;
    for folder in folders_under(owner)? {
        if nearest_points(&folder.canonicalize()?)?.is_some_and(|(nearest, _)| nearest == owner) {
            count += fixtures_in(&folder)?.len();
        }
    }
    Ok(count)
}
