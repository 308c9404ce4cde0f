//! The arguments that judges add to a call.

use std::ffi::{OsStr, OsString};

use clap::{Arg, Command};

// The names that testlib's callers give to a test. Every test is held to the same rules.
#[derive(clap::Args)]
pub struct TestlibLabels {
    #[arg(long, hide = true)]
    testset: Option<OsString>,
    #[arg(long, hide = true)]
    group: Option<OsString>,
}

/// Rewrites the arguments of `command` where a judge spells them in a way that clap cannot parse.
///
/// testlib's `-appes` gets a second dash. An ICPC package may add any arguments of its own, so
/// from the first unknown option after `--protocol icpc`, only the command's own options are kept.
pub fn adapt_arguments(
    command: &Command,
    args: impl IntoIterator<Item = OsString>,
) -> Vec<OsString> {
    let (mut args, mut kept) = (args.into_iter(), Vec::new());
    let mut is_foreign = false;
    while let Some(arg) = args.next() {
        if arg.eq_ignore_ascii_case("-appes") {
            kept.push("--appes".into());
        } else if let Some(option) = command.get_arguments().find(|option| is_named(option, &arg)) {
            let needs_value =
                option.get_action().takes_values() && !arg.as_encoded_bytes().contains(&b'=');
            kept.push(arg);
            kept.extend(args.by_ref().take(needs_value.into()));
        } else {
            is_foreign |= arg.as_encoded_bytes().starts_with(b"-") && arg != "-" && is_icpc(&kept);
            kept.extend((!is_foreign).then_some(arg));
        }
    }
    kept
}

fn is_named(option: &Arg, arg: &OsStr) -> bool {
    let name = arg.to_str().and_then(|arg| arg.split('=').next()).unwrap_or_default();
    option.get_long().is_some_and(|long| name == format!("--{long}"))
        || option.get_short().is_some_and(|short| name == format!("-{short}"))
}

fn is_icpc(args: &[OsString]) -> bool {
    args.iter().any(|arg| arg == "--protocol=icpc")
        || args.windows(2).any(|pair| pair == ["--protocol", "icpc"])
}
