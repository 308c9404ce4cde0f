//! What each case is worth.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::discover::folders_under;
use super::fixture::{Suite, fixtures_in};
use super::settings::{Settings, folders_above};

/// What one case of each suite is worth. The nearest `suite.toml` that has `points` shares them
/// among all the cases to which it is the nearest, judged or not. Without one, a case is worth 1.
pub fn points_per_fixture(suites: &[Suite]) -> Result<Vec<f64>> {
    let mut shares: HashMap<PathBuf, f64> = HashMap::new();
    let mut worth = Vec::new();
    for suite in suites {
        let Some((owner, points)) = nearest_points(&suite.walked)? else {
            worth.push(1.0);
            continue;
        };
        if !shares.contains_key(&owner) {
            shares.insert(owner.clone(), points / cases_owned_by(&owner, suites)?.max(1) as f64);
        }
        worth.push(shares[&owner]);
    }
    Ok(worth)
}

/// The nearest folder at or above `folder` that sets `points`, and its value.
fn nearest_points(folder: &Path) -> Result<Option<(PathBuf, f64)>> {
    for folder in folders_above(folder)? {
        if let Some(points) = Settings::of_folder(&folder)?.points {
            return Ok(Some((folder, points)));
        }
    }
    Ok(None)
}

/// A folder that can be reached twice counts once, along the path by which it is `judged`.
fn cases_owned_by(owner: &Path, judged: &[Suite]) -> Result<usize> {
    let walks: HashMap<_, _> = judged.iter().map(|suite| (&suite.folder, &suite.walked)).collect();
    let (mut count, mut seen) = (0, HashSet::new());
    for folder in folders_under(owner)? {
        let real = folder.canonicalize()?;
        let walked = walks.get(&real).copied().unwrap_or(&folder);
        if nearest_points(walked)?.is_some_and(|(nearest, _)| nearest == owner) && seen.insert(real)
        {
            count += fixtures_in(&folder)?.len();
        }
    }
    Ok(count)
}
